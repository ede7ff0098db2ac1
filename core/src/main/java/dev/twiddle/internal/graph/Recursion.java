package dev.twiddle.internal.graph;

import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** What a {@link Node.Recurrence} does at each sample. Its state is double in any precision. */
public sealed interface Recursion {
  /** The sum of the samples so far, with rounding errors carried along. */
  record RunningSum() implements Recursion {}

  /**
   * Filters of one order in transposed direct form II, each of which feeds the next.
   *
   * @param table for each section its numerator, its denominator and its initial state
   * @param startsAtRest whether every state starts at zero. If not, it starts at its initial value
   *     times the line's first sample.
   */
  record Cascade(int order, LiteralTable table, boolean startsAtRest) implements Recursion {
    /**
     * One filter of the cascade: a numerator b of at least two coefficients, a denominator a that
     * is as long and starts with 1, and the initial state for a first sample of 1, which is one
     * shorter.
     */
    public static final class Section {
      private final double[] b;
      private final double[] a;
      private final double[] initial;

      public Section(double[] b, double[] a, double[] initial) {
        if (b.length < 2 || a.length != b.length || a[0] != 1 || initial.length != b.length - 1) {
          throw new IllegalArgumentException("the section is not normalised");
        }
        this.b = b;
        this.a = a;
        this.initial = initial;
      }
    }

    /** Of sections that have one order. */
    public static Cascade of(List<Section> sections) {
      double[] numbers =
          sections.stream()
              .flatMap(section -> Stream.of(section.b, section.a, section.initial))
              .flatMapToDouble(Arrays::stream)
              .toArray();
      return new Cascade(
          sections.get(0).initial.length,
          LiteralTable.of(Values.of(Real.DOUBLE, numbers)),
          sections.stream()
              .flatMapToDouble(each -> Arrays.stream(each.initial))
              .allMatch(z -> z == 0));
    }

    public int sections() {
      return table.length() / pitch();
    }

    /** The distance in the table from one section to the next. */
    public int pitch() {
      return 3 * order + 2;
    }

    /** Where a section's denominator starts, counted from its numerator. */
    public int denominator() {
      return order + 1;
    }

    /** Where a section's initial state starts, counted from its numerator. */
    public int initialState() {
      return 2 * (order + 1);
    }
  }
}
