package dev.twiddle.internal.library.numpy;

import dev.twiddle.internal.formula.Formula;
import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.function.FormulaFunction;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.Raggedness;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.tensor.Checks;
import dev.twiddle.internal.tensor.Kind;
import dev.twiddle.internal.tensor.Scope;
import dev.twiddle.internal.tensor.Tensor;
import dev.twiddle.internal.value.RowLimit;
import dev.twiddle.internal.value.Value;
import dev.twiddle.internal.value.ValueType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * A formula in numpy's notation. It is part of the graph unless one of its shapes depends on a
 * row's values, as that of {@code x[x > 0]} does. The host then builds a graph for each row.
 *
 * @param operands the type of each of the formula's parameters
 * @param hasSizes whether the integers among them shape the graph, as the bounds of a slice do
 */
public record ArrayEval(
    Formula formula,
    List<ValueType> operands,
    ValueType type,
    boolean hasSizes,
    boolean finishesOnHost)
    implements FormulaFunction {
  public static final Declaration<Untyped> ARRAY_EVAL =
      Declaration.of("array_eval", Parameter.FORMULA, new Parameter.Operands(Parameter.Form.SIGNAL))
          .summary("Computes a formula in numpy's notation over numbers, arrays and matrices.")
          .details(
              """
              The formula names its operands before an arrow. It has numpy's operators, broadcasting, slices
              and indices, and [some sixty of its functions](formulas.md). Shapes that do not broadcast and an
              index out of range make a bad row.
              """)
          .example("array_eval('(x, k) -> x[1:] - k * x[:-1]', array(2, 4, 8), 0.5)", "[3.0, 6.0]")
          .implementedBy(
              given -> {
                Formula formula = given.get(Parameter.FORMULA);
                return new Untyped(formula, Domain.ANY, operands -> of(formula, operands));
              });

  /** Throws {@link dev.twiddle.internal.formula.FormulaException} at a mistake in the formula. */
  public static ArrayEval of(Formula formula, List<ValueType> operands) {
    TypingScope plain = new TypingScope();
    Tensor result = evaluate(formula, plain, operands, (i, type) -> plain.operand(type));
    ValueType type = typeOf(result, precisionOf(operands));
    if (!plain.readsValues()) {
      return new ArrayEval(formula, List.copyOf(operands), type, false, !plain.fitsOneGraph());
    }
    TypingScope sized = new TypingScope();
    evaluate(
        formula,
        sized,
        operands,
        (i, each) -> isInteger(each) ? sized.integer(1, each.element()) : sized.operand(each));
    return new ArrayEval(
        formula, List.copyOf(operands), type, sized.fitsOneGraph(), !sized.fitsOneGraph());
  }

  @Override
  public String sqlName() {
    return ARRAY_EVAL.name();
  }

  @Override
  public Domain domain() {
    return Domain.ANY;
  }

  @Override
  public Optional<Parameter.Form> asOption(int operand) {
    return hasSizes && isInteger(operands.get(operand))
        ? Optional.of(Parameter.Form.LENGTH)
        : Optional.empty();
  }

  @Override
  public Raggedness raggedness(int operand) {
    return finishesOnHost || type instanceof ValueType.Scalar
        ? Raggedness.FIXED_RESULT
        : Raggedness.RAGGED_RESULT;
  }

  @Override
  public boolean takesEmptyArrays() {
    return true;
  }

  @Override
  public Lowered lower(Invocation call) {
    if (!finishesOnHost) {
      return lower(Scope.of(call), call.operands(), call.sizes());
    }
    return new Lowered.Derived(
        new Lowered.Struct(List.copyOf(call.operands())),
        (row, values) -> {
          RowScope scope = new RowScope(row);
          List<Value> given = ((Value.Struct) values).fields();
          return scope.valueOf(
              lower(scope, given.stream().map(scope::operand).toList(), List.of()));
        });
  }

  private Lowered.Array lower(Scope scope, List<Lowered.Array> arrays, List<Long> sizes) {
    Iterator<Lowered.Array> nextArray = arrays.iterator();
    Iterator<Long> nextSize = sizes.iterator();
    Real precision = precisionOf(operands);
    Tensor result =
        evaluate(
            formula,
            scope,
            operands,
            (i, each) ->
                asOption(i).isPresent()
                    ? scope.integer(nextSize.next(), each.element())
                    : inPrecision(Tensor.of(scope, nextArray.next(), each), precision));
    Lowered.Array array =
        (result.kind() == Kind.INT
                ? result.with(Checks.asInts(result))
                : result.rank() == 0 ? result : inPrecision(result, precision))
            .lowered();
    if (array.node().axis() == null) {
      RowLimit.checkMatrix(array.node().type(), array.lines().orElse(1), array.width());
    }
    return array;
  }

  private static Tensor evaluate(
      Formula formula,
      Scope scope,
      List<ValueType> types,
      BiFunction<Integer, ValueType, Tensor> operand) {
    List<Tensor> tensors = new ArrayList<>();
    types.forEach(type -> tensors.add(operand.apply(tensors.size(), type)));
    return new Evaluation(formula, scope, tensors).valueOf(formula.body());
  }

  /** A floating array in the formula's precision, and a floating number in double. */
  private static Tensor inPrecision(Tensor x, Real precision) {
    return x.kind().isFloating() ? x.in(x.rank() == 0 ? Real.DOUBLE : precision) : x;
  }

  /** Float if there are floating arrays, and all of them are float. */
  private static Real precisionOf(List<ValueType> operands) {
    List<ElementType> floating =
        operands.stream()
            .filter(ValueType.Array.class::isInstance)
            .map(ValueType::element)
            .filter(ElementType::isFloating)
            .toList();
    return floating.isEmpty() ? Real.DOUBLE : Real.widest(floating);
  }

  private static ValueType typeOf(Tensor result, Real ofArrays) {
    Real precision = result.rank() == 0 ? Real.DOUBLE : ofArrays;
    ElementType element =
        switch (result.kind()) {
          case BOOLEAN -> Word.BOOLEAN;
          case INT -> Word.INT;
          case LONG -> Word.LONG;
          case REAL -> precision;
          case COMPLEX -> precision.complex();
        };
    return result.rank() == 0
        ? new ValueType.Scalar(element)
        : new ValueType.Array(element, result.rank() == 2);
  }

  private static boolean isInteger(ValueType type) {
    return type instanceof ValueType.Scalar
        && (type.element() == Word.INT || type.element() == Word.LONG);
  }
}
