package dev.twiddle.internal.function;

import dev.twiddle.internal.answer.Answer;
import dev.twiddle.internal.answer.Readout;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.ring.Binary;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Word;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** A function of one row, with its constant options. */
public interface RowFunction extends Serializable {
  enum Domain {
    REAL,
    /** Real operands serve too. */
    COMPLEX,
    INTEGER,
    /** Elements of 32 bytes. */
    WIDE,
    BIG_INTEGER,
    BYTES,
    /** Its graph is the power, and its readout has the frequencies. */
    SPECTRUM;

    /** Whether another function's elements are of the same kind, and need no conversion. */
    public boolean takes(ElementType type) {
      return switch (this) {
        case REAL, COMPLEX, SPECTRUM -> type.isFloating();
        case INTEGER -> !type.isFloating() && !Binary.holds(type);
        case WIDE -> type.words() > 1;
        case BYTES -> type == Word.BYTE;
        case BIG_INTEGER -> type == Word.LIMB;
      };
    }
  }

  /** The name in SQL. */
  String sqlName();

  /** What its operands may be. */
  Domain domain();

  /** The constant options, as SQL. Those that have their defaults may be left out. */
  default List<String> options() {
    return List.of();
  }

  default Answer.Form form() {
    return Answer.Form.ARRAY;
  }

  /** Whether its result must come back to the host before another function can take it. */
  default boolean endsChain() {
    return false;
  }

  /** The elements of its graph or, for integers, others of their width. */
  ElementType resultType(List<ElementType> operands);

  /**
   * The graph of this function over the graphs of its operands.
   *
   * @param sizes one row's {@link RowOptions#sizes}
   * @throws BadRowException with the bare cause, if the function cannot take these lengths
   */
  Node lower(List<Node> operands, List<Long> sizes);

  /**
   * Checks the values of an operand that comes from the user.
   *
   * @throws BadRowException with the bare cause, if the function cannot take one of them
   */
  default void checkValues(ElementType type, ByteBuffer operand) {}

  /**
   * The host's part of one row.
   *
   * @param operand the readout that its operand would have had
   * @param scalars the row's {@link RowOptions#scalars}
   * @param extraInput the row's place in an input that this function's graph adds, to be filled
   * @throws BadRowException with the bare cause, if the function cannot take these scalars
   */
  default Readout prepare(Readout operand, List<Double> scalars, Supplier<ByteBuffer> extraInput) {
    return Readout.PLAIN;
  }

  /** An option for {@link #options}, or none if it has its default. */
  static <E extends Enum<E>> List<String> choice(String name, E value, E defaultValue) {
    return value == defaultValue
        ? List.of()
        : List.of(name + " => '" + value.name().toLowerCase(Locale.ROOT) + "'");
  }
}
