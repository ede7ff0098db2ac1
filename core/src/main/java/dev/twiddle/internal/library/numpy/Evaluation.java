package dev.twiddle.internal.library.numpy;

import dev.twiddle.internal.formula.Advice;
import dev.twiddle.internal.formula.Expression;
import dev.twiddle.internal.formula.Formula;
import dev.twiddle.internal.formula.Operator;
import dev.twiddle.internal.tensor.Arithmetic;
import dev.twiddle.internal.tensor.ComplexParts;
import dev.twiddle.internal.tensor.Joining;
import dev.twiddle.internal.tensor.Logic;
import dev.twiddle.internal.tensor.MatrixProduct;
import dev.twiddle.internal.tensor.Scope;
import dev.twiddle.internal.tensor.Tensor;
import dev.twiddle.internal.tensor.TypeMismatchException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the expressions of a formula into tensors, given those of its operands. */
final class Evaluation {
  private static final Map<String, Function<Scope, Tensor>> CONSTANTS =
      Map.of(
          "pi", scope -> scope.real(Math.PI),
          "inf", scope -> scope.real(Double.POSITIVE_INFINITY),
          "nan", scope -> scope.real(Double.NaN),
          "True", scope -> scope.bool(true),
          "False", scope -> scope.bool(false));

  final Formula formula;
  final Scope scope;
  private final Map<String, Tensor> operands = new HashMap<>();

  Evaluation(Formula formula, Scope scope, List<Tensor> operands) {
    this.formula = formula;
    this.scope = scope;
    for (int i = 0; i < operands.size(); i++) {
      this.operands.put(formula.parameters().get(i), operands.get(i));
    }
  }

  Tensor valueOf(Expression expression) {
    if (expression instanceof Expression.Chain chain) {
      Tensor result = valueOf(chain.first());
      for (Expression.Link link : chain.links()) {
        Tensor left = result;
        result = step(link.position(), () -> apply(link.operator(), left, valueOf(link.operand())));
      }
      return result;
    }
    return step(expression.position(), () -> single(expression));
  }

  /** Null for an argument that is left out or is {@code None}. */
  @Nullable Tensor optional(@Nullable Expression expression) {
    return expression == null || expression instanceof Expression.None ? null : valueOf(expression);
  }

  /** The items of a tuple or a list, which must have one count of axes. */
  List<Tensor> itemsOf(Expression.Sequence sequence) {
    List<Tensor> items = sequence.items().stream().map(this::valueOf).toList();
    if (items.stream().map(Tensor::rank).distinct().count() > 1) {
      throw formula.error(
          sequence.position(),
          "These items differ in their count of axes. Make an array of a number with [x].");
    }
    return items;
  }

  static TypeMismatchException tooManyAxes(int axes) {
    return new TypeMismatchException(
        "This has " + axes + " axes, and nothing may have more than two.");
  }

  private Tensor step(int position, Supplier<Tensor> operation) {
    try {
      Tensor result = operation.get();
      if (result.rank() > 2) {
        throw tooManyAxes(result.rank());
      }
      return scope.settle(result);
    } catch (TypeMismatchException mismatch) {
      throw formula.error(position, String.valueOf(mismatch.getMessage()));
    }
  }

  private Tensor single(Expression expression) {
    if (expression instanceof Expression.Number number) {
      return literal(number);
    }
    if (expression instanceof Expression.Name name) {
      return named(name);
    }
    if (expression instanceof Expression.Unary unary) {
      Tensor operand = valueOf(unary.operand());
      return switch (unary.operator()) {
        case MINUS -> Arithmetic.negate(operand);
        case PLUS -> operand;
        case INVERT -> Logic.not(operand);
      };
    }
    if (expression instanceof Expression.Call call) {
      return Builtins.call(this, call);
    }
    if (expression instanceof Expression.Subscript subscript) {
      return Subscripts.apply(this, subscript);
    }
    if (expression instanceof Expression.Sequence list) {
      return list.items().isEmpty() ? Joining.empty(scope) : Joining.stack(itemsOf(list), 0);
    }
    throw formula.error(expression.position(), "None is no value. For a missing one, write nan.");
  }

  private Tensor literal(Expression.Number number) {
    return switch (number.kind()) {
      case INTEGER ->
          number.toBigInteger().bitLength() < Long.SIZE
              ? scope.integer(number.toBigInteger().longValue())
              : scope.real(number.toDouble());
      case REAL -> scope.real(number.toDouble());
      case IMAGINARY -> ComplexParts.join(scope.real(0), scope.real(number.toDouble()));
    };
  }

  private Tensor named(Expression.Name name) {
    Tensor operand = operands.get(name.name());
    if (operand != null) {
      return operand;
    }
    Function<Scope, Tensor> constant = CONSTANTS.get(name.name());
    if (constant != null) {
      return constant.apply(scope);
    }
    List<String> known =
        Stream.concat(formula.parameters().stream(), CONSTANTS.keySet().stream()).toList();
    throw formula.error(
        name.position(),
        "The formula has no operand named '"
            + name.name()
            + "'."
            + Advice.didYouMean(name.name(), known));
  }

  private static Tensor apply(Operator operator, Tensor a, Tensor b) {
    return switch (operator) {
      case LESS -> Logic.asStored(Logic::less, a, b);
      case LESS_OR_EQUAL -> Logic.asStored(Logic::atMost, a, b);
      case GREATER -> Logic.asStored(Logic::less, b, a);
      case GREATER_OR_EQUAL -> Logic.asStored(Logic::atMost, b, a);
      case EQUAL -> Logic.asStored(Logic::equal, a, b);
      case NOT_EQUAL -> Logic.not(Logic.asStored(Logic::equal, a, b));
      case OR -> Logic.or(a, b);
      case AND -> Logic.and(a, b);
      case ADD -> Arithmetic.add(a, b);
      case SUBTRACT -> Arithmetic.subtract(a, b);
      case MULTIPLY -> Arithmetic.multiply(a, b);
      case DIVIDE -> Arithmetic.divide(a, b);
      case FLOOR_DIVIDE -> Arithmetic.floorDivide(a, b);
      case REMAINDER -> Arithmetic.remainder(a, b);
      case MATRIX_MULTIPLY -> MatrixProduct.of(a, b);
      case POWER -> Arithmetic.power(a, b);
    };
  }
}
