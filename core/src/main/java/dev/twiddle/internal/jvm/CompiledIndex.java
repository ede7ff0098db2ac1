package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Index;
import java.util.Arrays;
import java.util.function.LongSupplier;

/**
 * Evaluates an index with no allocation. Most indices map long stretches of evenly spaced positions
 * to evenly spaced values, so one evaluation serves a whole stretch.
 */
abstract class CompiledIndex {
  /** The stretch that {@link #map} found: {@code count} values that lie a step apart. */
  long first;

  long step;
  int count;

  private long[] values = {};

  static CompiledIndex of(Index index, CurrentRow row) {
    if (index instanceof Index.Binary binary) {
      return new Binary(binary.operator(), of(binary.left(), row), of(binary.right(), row));
    }
    if (index instanceof Index.Length length) {
      return new Fixed(() -> row.operandLength(length.operand()));
    }
    if (index instanceof Index.Literal literal) {
      return new Fixed(literal::value);
    }
    if (index != Index.Variable.POSITION) {
      throw new IllegalArgumentException("only a device's pass has a value for " + index);
    }
    return new Position();
  }

  /** Finds the values for as many of the first positions as keep them a step apart. */
  abstract void map(int firstPosition, int positionStep, int positions);

  /** The values at any positions, in an array that the next call overwrites. */
  final long[] at(int[] positions, int length) {
    if (values.length < length) {
      values = new long[length];
    }
    evaluate(positions, length, values);
    return values;
  }

  abstract void evaluate(int[] positions, int length, long[] to);

  /** How many of the stretch's first values are all zero, or all not. */
  final int countOfOneTruth() {
    return first > 0
        ? countWithin(1, Long.MAX_VALUE / 2)
        : first < 0 ? countOfOneSign() : countWithin(0, 1);
  }

  final int countOfOneSign() {
    return first < 0 ? countWithin(Long.MIN_VALUE / 2, 0) : countWithin(0, Long.MAX_VALUE / 2);
  }

  /** How many of the first values lie from {@code low} to below {@code end}, as the first does. */
  final int countWithin(long low, long end) {
    if (step == 0) {
      return count;
    }
    long room = step > 0 ? end - 1 - first : low - first;
    return (int) Math.min(count, (step == 1 ? room : room / step) + 1);
  }

  final void set(long newFirst, long newStep, int newCount) {
    first = newFirst;
    step = newStep;
    count = newCount;
  }

  private static final class Position extends CompiledIndex {
    @Override
    void map(int firstPosition, int positionStep, int positions) {
      set(firstPosition, positionStep, positions);
    }

    @Override
    void evaluate(int[] positions, int length, long[] to) {
      for (int i = 0; i < length; i++) {
        to[i] = positions[i];
      }
    }
  }

  /** A value that is the same at every position of a row. */
  private static final class Fixed extends CompiledIndex {
    private final LongSupplier value;

    Fixed(LongSupplier value) {
      this.value = value;
    }

    @Override
    void map(int firstPosition, int positionStep, int positions) {
      set(value.getAsLong(), 0, positions);
    }

    @Override
    void evaluate(int[] positions, int length, long[] to) {
      Arrays.fill(to, 0, length, value.getAsLong());
    }
  }

  private static final class Binary extends CompiledIndex {
    private final Index.Operator operator;
    private final CompiledIndex a;
    private final CompiledIndex b;

    Binary(Index.Operator operator, CompiledIndex a, CompiledIndex b) {
      this.operator = operator;
      this.a = a;
      this.b = b;
    }

    @Override
    void map(int firstPosition, int positionStep, int positions) {
      a.map(firstPosition, positionStep, positions);
      b.map(firstPosition, positionStep, a.count);
      long value = operator.apply(a.first, b.first);
      switch (operator) {
        case PLUS -> set(value, a.step + b.step, b.count);
        case MINUS -> set(value, a.step - b.step, b.count);
        case TIMES ->
            set(
                value,
                a.step * b.first + a.first * b.step,
                a.step == 0 || b.step == 0 ? b.count : 1);
        case DIVIDED_BY -> set(value, 0, countOfOneQuotient(value * b.first));
        case MODULO -> set(value, a.step, countOfOneQuotient(a.first - value));
        case MIN -> set(value, a.first < b.first ? a.step : b.step, countOfOneOrder());
        case BELOW -> set(value, 0, countOfOneOrder());
        case REVERSED -> set(value, 0, 1);
      }
    }

    /** The multiple is the divisor's greatest that is not above the first dividend. */
    private int countOfOneQuotient(long multiple) {
      return a.first < 0 ? 1 : a.countWithin(multiple, multiple + b.first);
    }

    /** For how many positions the same operand stays the smaller. It overwrites the stretch. */
    private int countOfOneOrder() {
      set(a.first - b.first, a.step - b.step, b.count);
      return countOfOneSign();
    }

    @Override
    void evaluate(int[] positions, int length, long[] to) {
      long[] left = a.at(positions, length);
      long[] right = b.at(positions, length);
      for (int i = 0; i < length; i++) {
        to[i] = operator.apply(left[i], right[i]);
      }
    }
  }
}
