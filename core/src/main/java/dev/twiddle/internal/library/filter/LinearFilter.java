package dev.twiddle.internal.library.filter;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;

import dev.twiddle.BadRowException;
import dev.twiddle.Initial;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Recursion;
import dev.twiddle.internal.library.filter.design.SteadyState;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Transfer functions of one order, each of which feeds the next. */
final class LinearFilter {
  /** A work-item keeps the whole state of a recursive filter. */
  private static final int LARGEST_RECURSIVE_ORDER = 1000;

  /** Each is a numerator and then a denominator that is as long, and that starts with 1. */
  private final double[][] sections;

  private final int order;

  /**
   * Whether it runs with a state. One transfer function with no feedback is a plain convolution.
   */
  private final boolean isRecursive;

  private LinearFilter(double[][] sections, int order, boolean isRecursive) {
    this.sections = sections;
    this.order = order;
    this.isRecursive = isRecursive;
    if (isRecursive && order > LARGEST_RECURSIVE_ORDER) {
      throw new BadRowException(
          "a recursive filter's order must be at most "
              + LARGEST_RECURSIVE_ORDER
              + ", but is "
              + order);
    }
  }

  static LinearFilter ofSections(double[][] sos) {
    if (sos.length == 0) {
      throw new BadRowException("sos has no sections");
    }
    for (int i = 0; i < sos.length; i++) {
      if (sos[i].length != 6) {
        throw new BadRowException(
            "section "
                + i
                + " of sos has "
                + sos[i].length
                + " coefficients, but needs six: b0, b1, b2, 1, a1, a2");
      }
      if (sos[i][3] != 1) {
        throw new BadRowException(
            "a0 must be 1, but in section " + i + " of sos it is " + sos[i][3]);
      }
    }
    // The design of an odd order leaves one pole and one zero at the origin.
    long unused = Math.min(countZeros(sos, 2), countZeros(sos, 5));
    return new LinearFilter(sos, 2 * sos.length - (int) unused, /* isRecursive= */ true);
  }

  static LinearFilter of(double[] b, double[] a) {
    if (b.length == 0 || a.length == 0) {
      throw new BadRowException((b.length == 0 ? "b" : "a") + " is empty");
    }
    if (a[0] == 0) {
      throw new BadRowException("the first coefficient of a must not be zero");
    }
    int length = Math.max(b.length, a.length);
    double[] section = new double[2 * length];
    for (int k = 0; k < length; k++) {
      section[k] = k < b.length ? b[k] / a[0] : 0;
      section[length + k] = k < a.length ? a[k] / a[0] : 0;
    }
    boolean hasFeedback = Arrays.stream(a).skip(1).anyMatch(feedback -> feedback != 0);
    return new LinearFilter(new double[][] {section}, length - 1, hasFeedback);
  }

  /** The samples that a pass in each direction adds at each end, by default. */
  int padlen() {
    return 3 * (order + 1);
  }

  Node apply(Node x, Initial initial) {
    return isRecursive
        ? new Node.Recurrence(x, cascade(initial))
        : Precision.inDouble(x, wide -> convolve(wide, initial));
  }

  private Recursion.Cascade cascade(Initial initial) {
    double[][] states =
        initial == Initial.STEADY
            ? SteadyState.sosfiltZi(sections)
            : new double[sections.length][numerator(0).length - 1];
    return Recursion.Cascade.of(
        IntStream.range(0, sections.length)
            .mapToObj(i -> new Recursion.Cascade.Section(numerator(i), denominator(i), states[i]))
            .toList());
  }

  private Node convolve(Node x, Initial initial) {
    double[] taps = numerator(0);
    int past = taps.length - 1;
    double[] weights = new double[past + 1];
    Arrays.setAll(weights, k -> taps[past - k]);
    SignalLength signal = SignalLength.of(x);
    if (initial == Initial.ZERO) {
      return Polyphase.correlate(x, weights, -past, signal);
    }
    Node held = signal.plus(past).gather(x, POSITION.minus(POSITION.min(Index.of(past))));
    return Polyphase.correlate(held, weights, 0, signal);
  }

  private static long countZeros(double[][] sos, int column) {
    return Arrays.stream(sos).filter(section -> section[column] == 0).count();
  }

  private double[] numerator(int section) {
    return Arrays.copyOf(sections[section], sections[section].length / 2);
  }

  private double[] denominator(int section) {
    return Arrays.copyOfRange(
        sections[section], sections[section].length / 2, sections[section].length);
  }
}
