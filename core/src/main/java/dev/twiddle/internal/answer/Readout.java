package dev.twiddle.internal.answer;

import dev.twiddle.internal.ring.Real;

/** Makes one row's answer from what its graph gave, which it may overwrite. */
@FunctionalInterface
public interface Readout {
  Readout PLAIN = result -> result;

  /** Throws {@link dev.twiddle.BadRowException} with the bare cause if the result shows one. */
  Answer of(Result result);

  /**
   * For a graph that gives a spectrum's power, but for a factor.
   *
   * @param unit that factor, which is positive
   */
  record Spectral(Frequencies frequencies, double unit) implements Readout {
    @Override
    public Answer.Spectrum of(Result power) {
      power.multiplyBy(unit);
      return new Answer.Spectrum(
          Result.tabulate(Real.DOUBLE, frequencies.bins(), frequencies::at), power);
    }
  }
}
