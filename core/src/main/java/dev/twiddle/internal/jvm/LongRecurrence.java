package dev.twiddle.internal.jvm;

import static java.util.Objects.requireNonNull;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.settings.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A recursion along one long line, whose pages are computed in order as far as they are read. If it
 * is read only once, it drops the pages that its reader has left behind, whichever way that moves.
 * So a filter that runs backward over this one's result grows as that result shrinks.
 */
final class LongRecurrence extends PageReader {
  private static final int PAGE_LENGTH = 1 << 14;

  private final Node.Recurrence node;
  private final Source source;
  private final RecursionState state;
  private final List<Source> spent;
  private final CurrentRow row;
  private final Scratch scratch;

  /** All that have been computed in this row, with null for those that were dropped. */
  private final List<@Nullable Tile> pages = new ArrayList<>();

  private boolean dropsPages;
  private @Nullable Tile spare;
  private long serial = -1;

  /** The last two pages that were read. Segments that overlap go back and forth between them. */
  private int current = -1;

  private int previous = -1;

  /** Those that are {@code spent} have no other reader, and are freed after the last page. */
  LongRecurrence(
      Node.Recurrence node,
      Source source,
      boolean isReadOnce,
      List<Source> spent,
      CurrentRow row,
      Scratch scratch) {
    super(PAGE_LENGTH);
    this.node = node;
    this.source = source;
    this.dropsPages = isReadOnce;
    this.spent = spent;
    this.row = row;
    this.scratch = scratch;
    state = new RecursionState(node.recursion());
  }

  @Override
  Tile page(int number) {
    if (serial != row.serial()) {
      free();
      serial = row.serial();
    }
    if (number < pages.size() && pages.get(number) == null) {
      // The reader has come back after all, so the line starts again and is kept from now on.
      free();
      dropsPages = false;
    }
    if (number != current) {
      if (dropsPages && previous >= 0 && previous != number) {
        drop(previous);
      }
      previous = current;
      current = number;
    }
    while (pages.size() <= number) {
      computeNext();
    }
    return requireNonNull(pages.get(number));
  }

  @Override
  public void free() {
    IntStream.range(0, pages.size()).forEach(this::drop);
    pages.clear();
    current = -1;
    previous = -1;
  }

  private void computeNext() {
    Cancellation.check();
    Tile page = spare == null ? scratch.tile(node.type(), PAGE_LENGTH) : spare;
    spare = null;
    int first = pages.size() * PAGE_LENGTH;
    int left = row.lengthOf(node) - first;
    int count = Math.min(PAGE_LENGTH, left);
    source.read(first, count, page);
    if (first == 0) {
      state.startLine(page.re[0]);
    }
    state.run(page.re, 0, count);
    pages.add(page);
    if (count == left) {
      spent.forEach(Source::free);
    }
  }

  private void drop(int number) {
    Tile page = pages.set(number, null);
    if (spare == null) {
      spare = page;
    } else if (page != null) {
      scratch.count(-page.bytes());
    }
  }
}
