package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Index;

/** Positions that lie a step apart. Most indices map long stretches of one to another. */
record Progression(long first, long step, int count) {
  static Progression range(int from, int to) {
    return new Progression(from, 1, to - from);
  }

  long last() {
    return first + step * (count - 1);
  }

  Progression skip(int positions) {
    return new Progression(first + step * positions, step, count - positions);
  }

  Progression limit(long most) {
    return new Progression(first, step, (int) Math.min(count, most));
  }

  long[] toArray() {
    long[] positions = new long[count];
    for (int i = 0; i < count; i++) {
      positions[i] = first + step * i;
    }
    return positions;
  }

  /** An index's values for as many of the first positions as keep them a step apart. */
  Progression map(Index index) {
    if (!(index instanceof Index.Binary binary)) {
      return index instanceof Index.Literal literal
          ? new Progression(literal.value(), 0, count)
          : this;
    }
    Progression a = map(binary.left());
    Progression b = limit(a.count).map(binary.right());
    long value = binary.operator().apply(a.first, b.first);
    Progression single = new Progression(value, 0, 1);
    Progression excess = new Progression(a.first - b.first, a.step - b.step, b.count);
    return switch (binary.operator()) {
      case PLUS -> new Progression(value, a.step + b.step, b.count);
      case MINUS -> excess;
      case TIMES ->
          a.step != 0 && b.step != 0
              ? single
              : new Progression(value, a.step * b.first + a.first * b.step, b.count);
      case DIVIDED_BY ->
          a.first < 0
              ? single
              : new Progression(value, 0, a.countWithin(value * b.first, (value + 1) * b.first));
      case MODULO ->
          a.first < 0
              ? single
              : new Progression(
                  value, a.step, a.countWithin(a.first - value, a.first - value + b.first));
      case MIN -> (excess.first < 0 ? a : b).limit(excess.countOfOneSign());
      case BELOW -> new Progression(value, 0, excess.countOfOneSign());
      case REVERSED -> single;
    };
  }

  /** How many of the first values are all zero, or all not. */
  int countOfOneTruth() {
    return first > 0
        ? countWithin(1, Long.MAX_VALUE / 2)
        : first < 0 ? countOfOneSign() : countWithin(0, 1);
  }

  private int countOfOneSign() {
    return first < 0 ? countWithin(Long.MIN_VALUE / 2, 0) : countWithin(0, Long.MAX_VALUE / 2);
  }

  /** How many of the first values lie from {@code low} to below {@code end}, as the first does. */
  private int countWithin(long low, long end) {
    return step == 0
        ? count
        : (int) Math.min(count, (step > 0 ? end - 1 - first : low - first) / step + 1);
  }
}
