package dev.twiddle.internal.library.filter;

import dev.twiddle.BadRowException;
import java.io.Serializable;
import java.math.BigInteger;

/** The factor by which a sample rate changes, in lowest terms. */
public record Ratio(int up, int down) implements Serializable {
  /** Any two rates up to this have a ratio within it. The filter then has 4 million taps. */
  private static final int LARGEST_TERM = 200_000;

  /** The ideal response is cut after this many of its zeros on each side. */
  private static final int ZEROS = 10;

  /** Reduces two positive terms. Throws {@link BadRowException} if one is then too large. */
  public static Ratio of(int up, int down) {
    int divisor = BigInteger.valueOf(up).gcd(BigInteger.valueOf(down)).intValue();
    Ratio ratio = new Ratio(up / divisor, down / divisor);
    if (Math.max(ratio.up, ratio.down) > LARGEST_TERM) {
      throw new BadRowException(
          "in lowest terms, up and down must be at most "
              + LARGEST_TERM
              + ", but are "
              + ratio.up
              + " and "
              + ratio.down);
    }
    return ratio;
  }

  /** The taps on each side of the middle one, in the filter that is designed for this ratio. */
  public int halfLength() {
    return ZEROS * Math.max(up, down);
  }
}
