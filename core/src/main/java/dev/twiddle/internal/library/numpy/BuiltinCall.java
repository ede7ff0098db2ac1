package dev.twiddle.internal.library.numpy;

import dev.twiddle.internal.formula.CallArguments;
import dev.twiddle.internal.formula.Expression;
import dev.twiddle.internal.formula.PrefixOperator;
import dev.twiddle.internal.tensor.Tensor;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * The arguments of a call of a built-in function, as tensors or as the literals that some must be.
 */
final class BuiltinCall {
  private final Evaluation evaluation;
  private final CallArguments given;

  BuiltinCall(Evaluation evaluation, Expression.Call call, List<String> parameters) {
    this.evaluation = evaluation;
    this.given = new CallArguments(evaluation.formula, call, parameters);
  }

  Tensor get(int place) {
    return evaluation.valueOf(given.required(place));
  }

  Optional<Tensor> find(int place) {
    return Optional.ofNullable(evaluation.optional(given.optional(place)));
  }

  /** An argument that must have an axis. */
  Tensor array(int place) {
    return withAxis(get(place), given.required(place));
  }

  /** The items of a tuple or a list. */
  List<Tensor> items(int place) {
    Expression argument = given.required(place);
    if (!(argument instanceof Expression.Sequence sequence) || sequence.items().isEmpty()) {
      throw given.error(argument.position(), "takes its arrays in brackets of their own: ((a, b))");
    }
    return evaluation.itemsOf(sequence);
  }

  /** The argument {@code axis}, counted from the first of so many. It is empty for {@code None}. */
  OptionalInt axis(int rank, OptionalInt byDefault) {
    Expression argument = given.optional("axis");
    if (argument == null || argument instanceof Expression.None) {
      return argument == null ? byDefault : OptionalInt.empty();
    }
    int axis = integer("axis", 0, -rank, rank - 1);
    return OptionalInt.of(axis < 0 ? axis + rank : axis);
  }

  /** The same for a function that needs an axis. */
  int axis(int rank, int byDefault) {
    return Math.floorMod(integer("axis", byDefault, -rank, rank - 1), rank);
  }

  /** An integer that decides the type of the result or its graph, and so is written out. */
  int integer(String name, int byDefault, int least, int most) {
    Expression argument = given.optional(name);
    if (argument == null) {
      return byDefault;
    }
    boolean isNegative =
        argument instanceof Expression.Unary unary && unary.operator() == PrefixOperator.MINUS;
    Expression digits = isNegative ? ((Expression.Unary) argument).operand() : argument;
    if (!(digits instanceof Expression.Number number)
        || number.kind() != Expression.Number.Kind.INTEGER) {
      throw given.error(
          argument.position(), "needs '" + name + "' as an integer that is written out");
    }
    double value = isNegative ? -number.toDouble() : number.toDouble();
    if (value < least || value > most) {
      throw given.error(
          argument.position(),
          least > most
              ? "has no axis in a number"
              : "needs '" + name + "' to be from " + least + " to " + most + " here");
    }
    return (int) value;
  }

  boolean flag(String name) {
    Expression argument = given.optional(name);
    if (argument == null) {
      return false;
    }
    if (!(argument instanceof Expression.Name word)
        || !Set.of("True", "False").contains(word.name())) {
      throw given.error(argument.position(), "needs '" + name + "' as True or False");
    }
    return word.name().equals("True");
  }

  private Tensor withAxis(Tensor x, Expression argument) {
    if (x.rank() == 0) {
      throw given.error(argument.position(), "takes an array, and this is a number");
    }
    return x;
  }
}
