package dev.twiddle.testing.interpreter;

import dev.twiddle.internal.graph.IntegerFunction;
import dev.twiddle.internal.graph.Integral;
import dev.twiddle.internal.graph.MathFunction;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.FiniteField;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** The element-wise steps. Each may overwrite its first operand and return it. */
final class Arithmetic {
  /** A sum of squares within these bounds has lost nothing to underflow or overflow. */
  private static final double SMALLEST_SAFE_SQUARE = 0x1p-960;

  private static final double LARGEST_SAFE_SQUARE = 0x1p1000;

  private Arithmetic() {}

  static Values apply(Op op, List<Values> operands) {
    Values first = operands.get(0);
    ElementType type = op.resultType(first.type());
    long[] lastWords = operands.get(operands.size() - 1).words();
    if (op instanceof Integral integral) {
      return Values.of(type, ExactArithmetic.onIntegers(integral, first.words(), lastWords));
    }
    if (op instanceof IntegerFunction function) {
      long[] words = first.words();
      Arrays.setAll(words, i -> MathFunctions.apply(function, words[i], lastWords[i]));
      return Values.of(type, words);
    }
    if (op == Op.Basic.TO_INTEGER) {
      return Values.of(type, Arrays.stream(first.floats()).mapToLong(x -> (long) x).toArray());
    }
    if (op instanceof Op.ToReal) {
      return Values.of(type, Arrays.stream(first.words()).asDoubleStream().toArray());
    }
    if (type instanceof FiniteField field) {
      return Values.of(field, ExactArithmetic.onResidues(op, field, first.words(), lastWords));
    }
    if (op == Op.Basic.CHOOSE) {
      long[] conditions = operands.get(2).words();
      for (int i = 0; i < conditions.length; i++) {
        if (conditions[i] == 0) {
          first.set(i, operands.get(1), i);
        }
      }
      return first;
    }
    if (type == Word.INT) {
      return Values.of(type, compare(op, first, operands.get(1)));
    }
    double[] a = first.floats();
    if (op instanceof Op.Scale scale) {
      double factor = scale.factor().doubleValue();
      for (int i = 0; i < a.length; i++) {
        a[i] *= factor;
      }
      return first;
    }
    double[] b = operands.get(operands.size() - 1).floats();
    if (op instanceof MathFunction function) {
      return Values.of(type, fill(a, i -> MathFunctions.apply(function, a[i], b[i])));
    }
    return Values.of(type, onFloats((Op.Basic) op, a, b, type instanceof Real));
  }

  private static long[] compare(Op op, Values left, Values right) {
    long[] holds = new long[left.length()];
    double[] a = left.floats();
    double[] b = right.floats();
    for (int i = 0; i < holds.length; i++) {
      boolean isLess = left.type().isFloating() ? a[i] < b[i] : left.words()[i] < right.words()[i];
      boolean isEqual =
          left.type().isFloating() ? a[i] == b[i] : left.words()[i] == right.words()[i];
      holds[i] = (isLess && op != Op.Basic.EQUAL) || (isEqual && op != Op.Basic.LESS) ? 1 : 0;
    }
    return holds;
  }

  private static double[] onFloats(Op.Basic op, double[] a, double[] b, boolean real) {
    int pairs = a.length / 2;
    return switch (op) {
      case ADD -> add(a, b, 1);
      case SUBTRACT -> add(a, b, -1);
      case WEIGH, MULTIPLY -> real ? multiplyReals(a, b) : multiply(a, b);
      case DIVIDE -> fill(a, i -> a[i] / b[i]);
      case WIDEN -> a;
      case NARROW -> fill(a, i -> (float) a[i]);
      case SQUARED_MAGNITUDE -> squaredMagnitudes(a);
      case ANGLE -> fill(new double[pairs], i -> StrictMath.atan2(a[2 * i + 1], a[2 * i]));
      case LESS, AT_MOST, EQUAL, TO_INTEGER, CHOOSE ->
          throw new IllegalArgumentException(op + " involves integers");
      case CONJUGATE -> fill(a, i -> i % 2 == 0 ? a[i] : -a[i]);
      case TIMES_I -> fill(new double[a.length], i -> i % 2 == 0 ? -a[i + 1] : a[i - 1]);
      case COMPLEX -> interleave(a, b);
      case FROM_REAL -> interleave(a, new double[a.length]);
      case REAL_PART -> fill(new double[pairs], i -> a[2 * i]);
      case IMAGINARY_PART -> fill(new double[pairs], i -> a[2 * i + 1]);
      case MAGNITUDE -> magnitudes(a);
    };
  }

  private static double[] fill(double[] target, IntToDoubleFunction element) {
    Arrays.setAll(target, element);
    return target;
  }

  private static double[] add(double[] a, double[] b, double sign) {
    for (int i = 0; i < a.length; i++) {
      a[i] += sign * b[i];
    }
    return a;
  }

  private static double[] multiplyReals(double[] a, double[] b) {
    for (int i = 0; i < a.length; i++) {
      a[i] *= b[i];
    }
    return a;
  }

  private static double[] squaredMagnitudes(double[] parts) {
    double[] squares = new double[parts.length / 2];
    for (int i = 0; i < squares.length; i++) {
      squares[i] = parts[2 * i] * parts[2 * i] + parts[2 * i + 1] * parts[2 * i + 1];
    }
    return squares;
  }

  private static double[] multiply(double[] a, double[] b) {
    for (int i = 0; i < a.length; i += 2) {
      double re = a[i] * b[i] - a[i + 1] * b[i + 1];
      a[i + 1] = a[i] * b[i + 1] + a[i + 1] * b[i];
      a[i] = re;
    }
    return a;
  }

  private static double[] interleave(double[] re, double[] im) {
    double[] parts = new double[2 * re.length];
    for (int i = 0; i < re.length; i++) {
      parts[2 * i] = re[i];
      parts[2 * i + 1] = im[i];
    }
    return parts;
  }

  private static double[] magnitudes(double[] parts) {
    double[] magnitudes = new double[parts.length / 2];
    for (int i = 0; i < magnitudes.length; i++) {
      double re = parts[2 * i];
      double im = parts[2 * i + 1];
      double square = re * re + im * im;
      boolean safe = square > SMALLEST_SAFE_SQUARE && square < LARGEST_SAFE_SQUARE;
      magnitudes[i] = safe ? Math.sqrt(square) : Math.hypot(re, im);
    }
    return magnitudes;
  }
}
