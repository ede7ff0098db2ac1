package dev.twiddle.internal.function;

import dev.twiddle.internal.ring.Binary;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.ValueType;
import java.util.stream.Stream;

/** What a function's operands may be. */
public enum Domain {
  REAL,
  /** Real operands serve too. */
  COMPLEX,
  INTEGER,
  /** Elements of 32 bytes. */
  WIDE,
  BIG_INTEGER,
  BYTES,
  /** A struct of frequencies and of the real power at each. */
  SPECTRUM,
  /** Scalars and arrays of booleans, integers, reals or complex numbers, each as what it is. */
  ANY;

  /** Whether its functions compute on integers alone, and so share no kernel with the others. */
  public boolean isExact() {
    return this == INTEGER || this == WIDE || this == BIG_INTEGER;
  }

  /** Whether a value can be an operand as it is, with no conversion. */
  public boolean takes(ValueType type) {
    if (this == ANY && type instanceof ValueType.Scalar) {
      return takes(type.withOuterAxis());
    }
    if (!(type instanceof ValueType.Array array)) {
      return this == SPECTRUM
          && Stream.of(Real.values())
              .map(ValueType::spectrum)
              .anyMatch(type.withoutOuterAxis()::equals);
    }
    ElementType element = array.element();
    return switch (this) {
      case REAL -> element instanceof Real;
      case COMPLEX -> element.isFloating();
      case INTEGER ->
          !element.isFloating()
              && !Binary.holds(element)
              && element != Word.BOOLEAN
              && !array.isMatrix();
      case WIDE -> element.words() > 1;
      case BYTES -> element == Word.BYTE;
      case BIG_INTEGER -> element == Word.LIMB;
      case SPECTRUM -> false;
      case ANY -> element.isFloating() || (element instanceof Word && !Binary.holds(element));
    };
  }
}
