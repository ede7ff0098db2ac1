package dev.twiddle.internal.tensor;

import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Word;

/** What a tensor's elements are. Each kind holds the values of those before it. */
public enum Kind {
  /** Its node has ints that are 0 or 1. */
  BOOLEAN,
  /** Its node has longs, and a result must fit an int. */
  INT,
  LONG,
  REAL,
  COMPLEX;

  static Kind of(ElementType type) {
    if (type.isFloating()) {
      return type instanceof Real ? REAL : COMPLEX;
    }
    return type == Word.BOOLEAN ? BOOLEAN : type == Word.INT ? INT : LONG;
  }

  public boolean isFloating() {
    return this == REAL || this == COMPLEX;
  }

  public boolean isInteger() {
    return this == INT || this == LONG;
  }

  /** The narrowest kind that holds both. */
  Kind with(Kind other) {
    return compareTo(other) < 0 ? other : this;
  }
}
