package dev.twiddle.internal.jvm;

import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Tile;

/** A source whose elements lie in pages of one length. */
abstract class PageReader implements Source {
  final int pageLength;

  PageReader(int pageLength) {
    this.pageLength = pageLength;
  }

  /** The page that has a number, which stays valid until another is asked for. */
  abstract Tile page(int number);

  @Override
  public void read(int first, int step, int count, Tile to, int at) {
    for (int done = 0; done < count; ) {
      int position = first + done * step;
      int number = position / pageLength;
      int offset = position - number * pageLength;
      int ahead = step < 0 ? offset : pageLength - 1 - offset;
      int some =
          Math.min(count - done, 1 + (step == 1 ? ahead : ahead / Math.max(1, Math.abs(step))));
      to.copy(at + done, page(number), offset, step, some);
      done += some;
    }
  }

  @Override
  public void pick(int[] positions, int count, Tile to, int at) {
    for (int i = 0; i < count; ) {
      int number = positions[i] / pageLength;
      int start = number * pageLength;
      Tile page = page(number);
      do {
        to.set(at + i, page, positions[i] - start);
        i++;
      } while (i < count && positions[i] >= start && positions[i] - start < pageLength);
    }
  }
}
