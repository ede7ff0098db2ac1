package dev.twiddle.examples.spectrum;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** A one-sided spectrum. */
final class Amplitudes {
  private final double binWidth;
  private final double[] values;

  Amplitudes(double binWidth, double[] values) {
    this.binWidth = binWidth;
    this.values = values;
  }

  /** The median of each bin. */
  static Amplitudes median(Collection<Amplitudes> spectra) {
    return spectra
        .iterator()
        .next()
        .map(
            bin ->
                spectra.stream()
                    .mapToDouble(spectrum -> spectrum.at(bin))
                    .sorted()
                    .toArray()[spectra.size() / 2]);
  }

  /** By how much each bin passes a baseline. */
  Amplitudes above(Amplitudes baseline) {
    return map(bin -> Math.max(0, at(bin) - baseline.at(bin)));
  }

  double at(int bin) {
    return values[bin];
  }

  double frequency(int bin) {
    return bin * binWidth;
  }

  double highest() {
    return Arrays.stream(values).max().orElseThrow();
  }

  /** The bins of a band, but for the one at zero. */
  IntStream band(double fmin, double fmax) {
    return IntStream.range(1, values.length)
        .filter(bin -> frequency(bin) >= fmin && frequency(bin) <= fmax);
  }

  /** The highest bins of a band that stand above their neighbours. */
  List<Integer> peaks(double fmin, double fmax, int most) {
    return band(fmin, fmax)
        .filter(bin -> at(bin) > at(bin - 1) && at(bin) >= at(Math.min(bin + 1, values.length - 1)))
        .boxed()
        .sorted(Comparator.comparingDouble(this::at).reversed())
        .limit(most)
        .toList();
  }

  private Amplitudes map(IntToDoubleFunction ofBin) {
    return new Amplitudes(binWidth, IntStream.range(0, values.length).mapToDouble(ofBin).toArray());
  }
}
