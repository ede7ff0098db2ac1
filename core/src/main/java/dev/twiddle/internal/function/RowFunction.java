package dev.twiddle.internal.function;

import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.value.ValueType;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A batched function, with its constant options. It is written for operands of one signal each, and
 * is applied to each line of a matrix for it.
 */
public interface RowFunction extends Serializable {
  /** The name in SQL. */
  String sqlName();

  Domain domain();

  /** The constant options, as SQL. Those that have their defaults may be left out. */
  default List<String> options() {
    return List.of();
  }

  /** The type of its result for one signal, given the elements of each operand. */
  ValueType type(List<ElementType> operands);

  /**
   * Describes its result in terms of the graph.
   *
   * @throws BadRowException with the bare cause, if the function cannot take these lengths
   */
  Lowered lower(Invocation call);

  /** Whether it can be lowered with this operand along a ragged axis. */
  default Raggedness raggedness(int operand) {
    return Raggedness.NEEDS_THE_LENGTH;
  }

  /** Whether an operand may be a matrix. */
  default boolean takesMatrices() {
    return true;
  }

  /** Whether an operand may be empty. If not, an empty one makes a bad row. */
  default boolean takesEmptyArrays() {
    return false;
  }

  /** Whether an integer past 2^53 may be read as the nearest double. If not, it is a bad row. */
  default boolean mayRoundIntegers() {
    return true;
  }

  /** Whether the host makes its result, which no other function in the graph can then take. */
  default boolean finishesOnHost() {
    return false;
  }

  /** The name of a user's kernel that only a device can run. */
  default Optional<String> stepWithoutJvmForm() {
    return Optional.empty();
  }

  /**
   * Checks the values of an operand that comes from the user.
   *
   * @throws BadRowException with the bare cause, if the function cannot take one of them
   */
  default void checkValues(ElementType type, ByteBuffer operand) {}

  /** An option for {@link #options}, or none if it has its default. */
  static <E extends Enum<E>> List<String> choice(String name, E value, E defaultValue) {
    return value == defaultValue
        ? List.of()
        : List.of(name + " => '" + value.name().toLowerCase(Locale.ROOT) + "'");
  }
}
