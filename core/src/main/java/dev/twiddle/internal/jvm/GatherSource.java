package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Tile;

/** A gather holds nothing. It turns the positions that it is asked for into its source's. */
final class GatherSource extends IndexedSource {
  private final Source source;
  private final CompiledIndex from;
  private final CompiledIndex when;
  private final Stretches stretches;
  private int[] wanted = {};

  GatherSource(Node.Gather node, Source source, CurrentRow row) {
    this.source = source;
    from = CompiledIndex.of(node.from(), row);
    when = CompiledIndex.of(node.when(), row);
    stretches = new Stretches(node, from, when, row);
  }

  @Override
  int readStretch(int first, int step, int count, Tile to, int at) {
    Stretches.Stretch stretch = stretches.firstOf(first, step, count);
    if (stretch.isZero()) {
      to.zero(at, stretch.length());
    } else if (stretch.sourceStep() == 0) {
      source.read(stretch.sourceFirst(), 1, 1, to, at);
      to.repeat(at, stretch.length());
    } else {
      source.read(stretch.sourceFirst(), stretch.sourceStep(), stretch.length(), to, at);
    }
    return stretch.length();
  }

  @Override
  public void pick(int[] positions, int count, Tile to, int at) {
    if (wanted.length < count) {
      wanted = new int[count];
    }
    long[] places = from.at(positions, count);
    long[] conditions = when.at(positions, count);
    int found = 0;
    for (int i = 0; i < count; i++) {
      wanted[found] = (int) places[i];
      found += conditions[i] == 0 ? 0 : 1;
    }
    if (found > 0) {
      source.pick(wanted, found, to, at);
    }
    // From the end, each element moves up to its own place, until none is left that must.
    for (int i = count - 1; i >= found; i--) {
      if (conditions[i] == 0) {
        to.zero(at + i, 1);
      } else {
        to.set(at + i, to, at + --found);
      }
    }
  }
}
