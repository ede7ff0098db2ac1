package dev.twiddle.internal.jvm;

import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.ring.Word;

/** The elements of a source at the positions that another gives. */
final class TakeSource implements Source {
  private final Source source;
  private final Source positions;
  private final Tile given;
  private final int[] wanted = new int[Tile.LENGTH];

  TakeSource(Source source, Source positions, Scratch scratch) {
    this.source = source;
    this.positions = positions;
    given = scratch.tile(Word.LONG, Tile.LENGTH);
  }

  @Override
  public void read(int first, int step, int count, Tile to, int at) {
    for (int done = 0; done < count; done += Tile.LENGTH) {
      int some = Math.min(Tile.LENGTH, count - done);
      positions.read(first + done * step, step, some, given, 0);
      takeGiven(some, to, at + done);
    }
  }

  @Override
  public void pick(int[] places, int count, Tile to, int at) {
    positions.pick(places, count, given, 0);
    takeGiven(count, to, at);
  }

  private void takeGiven(int count, Tile to, int at) {
    for (int i = 0; i < count; i++) {
      wanted[i] = (int) given.words[i];
    }
    source.pick(wanted, count, to, at);
  }
}
