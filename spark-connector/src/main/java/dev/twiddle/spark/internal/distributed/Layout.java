package dev.twiddle.spark.internal.distributed;

import dev.twiddle.internal.ring.Factors;
import java.io.Serializable;

/**
 * A signal as a row-major matrix, of which each partition holds a strip of neighbouring columns.
 * The last strip is padded with zeros. With a height of one, the strips are plain ranges.
 */
public record Layout(int height, long width, int stripWidth) implements Serializable {
  public int strips() {
    return Factors.ceilDiv(width, stripWidth);
  }

  public int stripElements() {
    return height * stripWidth;
  }

  long firstColumn(int strip) {
    return (long) strip * stripWidth;
  }

  /** The columns of a strip that are not padding. */
  int columnsIn(int strip) {
    return (int) Math.min(stripWidth, width - firstColumn(strip));
  }

  long positionOf(int strip, int element) {
    return element / stripWidth * width + firstColumn(strip) + element % stripWidth;
  }

  /** The same strips once each is transposed, which makes it a range of the transposed matrix. */
  Layout transposed() {
    return new Layout(1, height * width, stripElements());
  }
}
