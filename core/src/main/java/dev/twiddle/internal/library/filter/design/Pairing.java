package dev.twiddle.internal.library.filter.design;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/**
 * Groups poles and zeros into second-order sections, by the rule that scipy calls {@code nearest}.
 * The pole nearest to the unit circle rings the most, so it gets the nearest zeros and comes last.
 */
final class Pairing {
  /** Distances that differ by less are taken as equal, and the leftmost root is then chosen. */
  private static final double ROUNDING = 1e-15;

  private Pairing() {}

  /**
   * The sections, with the gain in the first. There must be as many zeros as poles, and the zeros
   * must be all real, or else all complex with an even count of poles.
   */
  static double[][] sections(
      List<ComplexNumber> allZeros, List<ComplexNumber> allPoles, double gain) {
    List<ComplexNumber> zeros = upperHalf(allZeros);
    List<ComplexNumber> poles = upperHalf(allPoles);
    double[][] sections = new double[(allPoles.size() + 1) / 2][];
    ToDoubleFunction<ComplexNumber> fromCircle = pole -> Math.abs(1 - pole.abs());
    for (int i = sections.length - 1; i >= 0; i--) {
      List<ComplexNumber> ownPoles = takePair(poles, fromCircle);
      List<ComplexNumber> ownZeros = takePair(zeros, zero -> zero.minus(ownPoles.get(0)).abs());
      sections[i] =
          DoubleStream.concat(quadratic(ownZeros, i == 0 ? gain : 1), quadratic(ownPoles, 1))
              .toArray();
    }
    return sections;
  }

  /** One root of each conjugate pair and every real one. An odd count gains one at the origin. */
  private static List<ComplexNumber> upperHalf(List<ComplexNumber> roots) {
    List<ComplexNumber> kept = new ArrayList<>(roots);
    if (roots.size() % 2 == 1) {
      kept.add(ComplexNumber.real(0));
    }
    kept.removeIf(root -> root.im() < 0);
    kept.sort(Comparator.comparingDouble(ComplexNumber::re));
    return kept;
  }

  /** Removes the nearest root, and gives it with its conjugate or with the next real one. */
  private static List<ComplexNumber> takePair(
      List<ComplexNumber> roots, ToDoubleFunction<ComplexNumber> distance) {
    ComplexNumber first = takeNearest(roots, any -> true, distance);
    return List.of(
        first,
        first.isReal() ? takeNearest(roots, ComplexNumber::isReal, distance) : first.conjugate());
  }

  private static ComplexNumber takeNearest(
      List<ComplexNumber> roots,
      Predicate<ComplexNumber> eligible,
      ToDoubleFunction<ComplexNumber> distance) {
    ComplexNumber nearest =
        roots.stream()
            .filter(eligible)
            .reduce(
                (best, next) ->
                    distance.applyAsDouble(next) < distance.applyAsDouble(best) - ROUNDING
                        ? next
                        : best)
            .orElseThrow();
    roots.remove(nearest);
    return nearest;
  }

  /** The polynomial with these two roots. Adding zero turns -0.0 into 0.0. */
  private static DoubleStream quadratic(List<ComplexNumber> roots, double leading) {
    ComplexNumber a = roots.get(0);
    ComplexNumber b = roots.get(1);
    return DoubleStream.of(1, -a.plus(b).re(), a.times(b).re()).map(c -> c * leading + 0.0);
  }
}
