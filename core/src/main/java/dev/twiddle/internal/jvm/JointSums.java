package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.jvm.tile.Pages;
import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Tile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** One of the {@link SumGroups}. Its members take turns, a line of their matrices at a time. */
final class JointSums {
  private final List<Member> members = new ArrayList<>();
  private final CurrentRow row;
  private long serial = -1;

  private record Member(ColumnSums columns, Tile sums) {}

  JointSums(
      List<Node.Reduction> group, Function<Node, Source> sources, CurrentRow row, Scratch scratch) {
    this.row = row;
    for (Node.Reduction node : group) {
      ColumnSums columns = new ColumnSums(node, sources.apply(node.source()), row, scratch);
      members.add(new Member(columns, scratch.tile(node.type(), node.length())));
    }
  }

  /** The one page of the member that has this place in the group. */
  Pages pagesOf(int member) {
    Tile sums = members.get(member).sums;
    return Pages.of(
        sums.length(),
        (first, count, page) -> {
          if (serial != row.serial()) {
            sumAll();
            serial = row.serial();
          }
          page.copy(0, sums, 0, count);
        });
  }

  private void sumAll() {
    members.forEach(member -> member.columns.start(member.sums));
    int height = members.get(0).columns.height();
    for (int line = 0; line < height; line++) {
      for (Member member : members) {
        member.columns.addLine(line, member.sums);
      }
    }
    members.forEach(member -> member.columns.finish(member.sums));
  }
}
