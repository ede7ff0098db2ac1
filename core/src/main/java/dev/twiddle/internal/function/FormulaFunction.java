package dev.twiddle.internal.function;

import dev.twiddle.internal.formula.Formula;
import dev.twiddle.internal.value.ValueType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * A function that computes a formula over operands whose types it knows.
 *
 * <p>In the graph, a scalar is an array of one element, and a boolean is an int that is 0 or 1. The
 * function lowers its result in the same way, and {@link ValueType#fromGraph} finishes it.
 */
public interface FormulaFunction extends MatrixFunction {
  /** What a declaration builds from a call's constants, before the operands have been seen. */
  record Untyped(Formula formula, Domain domain, Typing typing) {}

  /** Makes the function for the operands of one call. */
  @FunctionalInterface
  interface Typing {
    /**
     * Throws {@link dev.twiddle.internal.formula.FormulaException} if the formula does not suit
     * these types, of which there is one for each of its parameters.
     */
    FormulaFunction over(List<ValueType> operands);
  }

  Formula formula();

  /** The type of its whole result. */
  ValueType type();

  /**
   * The form of an operand that is a scalar and stays on the host, by its place among the formula's
   * parameters. Such an operand is not among {@link Invocation#operands}, and follows the declared
   * options of the call: a {@code LENGTH}, such as the bound of a slice, is among its {@link
   * Invocation#sizes}, a {@code BIG_INTEGER} is an {@link Invocation#integer}, and any other is a
   * {@link Invocation#scalar}.
   */
  default Optional<Parameter.Form> asOption(int operand) {
    return Optional.empty();
  }

  @Override
  default ValueType resultType(List<ValueType> operands) {
    return type();
  }

  /**
   * The arguments of a call as SQL, given its operands in the graph and its options of each row.
   */
  default List<String> asSql(List<String> operands, List<String> rowOptions) {
    Deque<String> inGraph = new ArrayDeque<>(operands);
    Deque<String> onHost = new ArrayDeque<>(rowOptions);
    List<String> arguments = new ArrayList<>(List.of("'" + formula().text() + "'"));
    arguments.addAll(options());
    while (inGraph.size() + onHost.size() > formula().parameters().size()) {
      arguments.add(onHost.remove());
    }
    for (int i = 0; i < formula().parameters().size(); i++) {
      arguments.add((asOption(i).isPresent() ? onHost : inGraph).remove());
    }
    return arguments;
  }
}
