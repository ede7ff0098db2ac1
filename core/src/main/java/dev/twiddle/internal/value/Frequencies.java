package dev.twiddle.internal.value;

/** The frequency of each bin of one row's spectrum. */
public sealed interface Frequencies {
  int bins();

  double at(int bin);

  record Grid(int bins, double spacing) implements Frequencies {
    /** The one-sided grid, rounded as scipy rounds it, so that a band takes the same bins. */
    public static Grid of(int nfft, double fs) {
      return new Grid(nfft / 2 + 1, 1 / (nfft * (1 / fs)));
    }

    @Override
    public double at(int bin) {
      return bin * spacing;
    }

    /** The count of bins whose frequency is below this one. */
    public int binsBelow(double frequency) {
      return frequency > 0 ? binsUpTo(Math.nextDown(frequency)) : 0;
    }

    /** The count of bins whose frequency is at most this one. */
    public int binsUpTo(double frequency) {
      // The quotient is rounded otherwise than the bins are, so it is only a first guess.
      int count = (int) Math.max(0, Math.min(bins, frequency / spacing + 1));
      while (count < bins && at(count) <= frequency) {
        count++;
      }
      while (count > 0 && !(at(count - 1) <= frequency)) {
        count--;
      }
      return count;
    }
  }

  /** A stored spectrum's own, in any order. */
  record Listed(ArrayValue values) implements Frequencies {
    @Override
    public int bins() {
      return values.length();
    }

    @Override
    public double at(int bin) {
      return values.real(bin);
    }
  }
}
