package dev.twiddle.internal.jvm.fft;

import dev.twiddle.internal.jvm.tile.Pages;
import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.ring.Factors;

/**
 * The transforms of a source's lines, of which a row has at most {@code lines}. The choice of
 * algorithm depends on nothing else, so a row's bits do not depend on its batch.
 */
public interface Ffts {
  Pages complex(int sign);

  Pages real();

  /** The squared magnitudes of {@link #real}, for lines of which {@link #givesPower} holds. */
  default Pages power() {
    throw new UnsupportedOperationException("these lines are squared by a formula");
  }

  /** For an even number of points. */
  Pages inverseReal();

  /** Whether such lines have their bins in lanes, where squaring first halves what is moved out. */
  static boolean givesPower(int complexPoints, int lines) {
    return SideBySide.suits(complexPoints, lines);
  }

  /** Whether every transform of such a line goes through it once for each strip of columns. */
  static boolean readsByColumns(int complexPoints) {
    return complexPoints > OneByOne.MOST_HELD && Factors.isSmooth(complexPoints);
  }

  /** For lines that take a complex transform of {@code complexPoints}. */
  static Ffts of(Source source, int points, int complexPoints, int lines, Scratch scratch) {
    return SideBySide.suits(complexPoints, lines)
        ? new SideBySide(source, points, lines, scratch)
        : new OneByOne(source, points, scratch);
  }
}
