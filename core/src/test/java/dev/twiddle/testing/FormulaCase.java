package dev.twiddle.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twiddle.internal.formula.Formula;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.library.numpy.ArrayEval;
import dev.twiddle.internal.library.statistics.Frame;
import dev.twiddle.internal.program.Arguments;
import dev.twiddle.internal.program.Term;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.Operand;
import dev.twiddle.internal.value.Value;
import dev.twiddle.internal.value.ValueType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A formula and numpy's result for each of three rows, as {@code dev/formula_cases.py} wrote them.
 *
 * @param results null for a bad row
 */
public record FormulaCase(Formula formula, Map<String, List<Array>> operands, List<Array> results) {
  /** The script keeps the formulas whose results move by under 3e-6 for an ulp of float. */
  private static final double MOST_ULPS = 200;

  /** A numpy array. Its kind is numpy's letter: b, i, f or c. */
  public record Array(char kind, List<Integer> shape, List<Double> numbers) {
    static Array parse(String text) {
      if (text.equals("bad")) {
        return null;
      }
      String[] parts = text.split(":", -1);
      return new Array(
          parts[0].charAt(0),
          new Scanner(parts[1]).tokens().map(Integer::valueOf).toList(),
          new Scanner(parts[2]).tokens().map(Double::valueOf).toList());
    }

    ValueType type(Real precision) {
      ElementType element = kind == 'i' ? Word.LONG : kind == 'c' ? precision.complex() : precision;
      return shape.isEmpty()
          ? new ValueType.Scalar(kind == 'f' ? Real.DOUBLE : element)
          : new ValueType.Array(element, shape.size() == 2);
    }

    Operand operand(ElementType type) {
      Values values =
          kind == 'i'
              ? Values.of(type, numbers.stream().mapToLong(Double::longValue).toArray())
              : Values.of(type, numbers.stream().mapToDouble(Double::doubleValue).toArray());
      return Operand.of(() -> shape.size() == 2 ? shape.get(0) : 1, values::length, values::write);
    }
  }

  public static List<FormulaCase> all() {
    Map<String, List<Array>> operands = new HashMap<>();
    List<FormulaCase> cases = new ArrayList<>();
    for (Scanner lines =
            new Scanner(
                FormulaCase.class.getResourceAsStream("formula-cases.txt"), StandardCharsets.UTF_8);
        lines.hasNextLine(); ) {
      List<String> fields = List.of(lines.nextLine().split(";"));
      List<Array> arrays = fields.stream().skip(1).map(Array::parse).toList();
      if (fields.get(0).contains("->")) {
        cases.add(new FormulaCase(Formula.parse(fields.get(0)), operands, arrays));
      } else {
        operands.put(fields.get(0), arrays);
      }
    }
    return cases;
  }

  /** With {@code framed}, the matrix is cut from a signal, and so has a ragged count of lines. */
  public void check(Harness harness, Real precision, boolean framed) {
    List<List<Array>> given = formula.parameters().stream().map(operands::get).toList();
    ArrayEval function =
        ArrayEval.of(formula, given.stream().map(rows -> rows.get(0).type(precision)).toList());
    List<Term> terms = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      ValueType type = function.operands().get(i);
      if (framed && type.hasOuterAxis()) {
        terms.add(new Term.Call(new Frame(3, 3), List.of(new Term.Column(i, precision)), 1, false));
      } else if (function.asOption(i).isEmpty()) {
        terms.add(new Term.Column(i, type));
      }
    }
    List<Arguments> rows =
        IntStream.range(0, results.size())
            .mapToObj(
                row -> arguments(function, given.stream().map(each -> each.get(row)).toList()))
            .toList();
    Iterator<Array> expected = results.iterator();
    harness.forEachRow(
        List.of(new Term.Call(function, terms, 0, /* lenient= */ true)),
        rows,
        values -> compare(values.get(0), function.type(), expected.next(), precision));
  }

  @Override
  public String toString() {
    return formula.text();
  }

  private static Arguments arguments(ArrayEval function, List<Array> given) {
    List<Operand> operands = new ArrayList<>();
    List<Long> sizes = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      operands.add(given.get(i).operand(function.operands().get(i).element()));
      if (function.asOption(i).isPresent()) {
        sizes.add(given.get(i).numbers().get(0).longValue());
      }
    }
    return new Arguments(operands, List.of(RowOptions.ofSizes(sizes), RowOptions.NONE));
  }

  private void compare(Value value, ValueType type, Array expected, Real precision) {
    assertThat(value == null).as("%s gives a bad row", this).isEqualTo(expected == null);
    if (expected == null) {
      return;
    }
    Array actual = arrayOf(value, type);
    assertThat(actual.kind()).as("the kind of %s", this).isEqualTo(expected.kind());
    assertThat(actual.shape()).as("the shape of %s", this).isEqualTo(expected.shape());
    double scale =
        expected.numbers().stream().filter(Double::isFinite).mapToDouble(Math::abs).max().orElse(0);
    double bound =
        "bi".indexOf(expected.kind()) >= 0
            ? 0
            : scale * MOST_ULPS * (precision == Real.FLOAT ? Math.ulp(1f) : Math.ulp(1.0));
    assertThat(actual.numbers())
        .as("%s in %s", this, precision)
        .usingElementComparator((a, b) -> a.equals(b) || Math.abs(a - b) <= bound ? 0 : 1)
        .isEqualTo(expected.numbers());
  }

  private static Array arrayOf(Value value, ValueType type) {
    ElementType element = type.element();
    char kind =
        element instanceof Real
            ? 'f'
            : element.isFloating() ? 'c' : element == Word.BOOLEAN ? 'b' : 'i';
    if (type instanceof ValueType.Scalar) {
      List<Value> parts = value instanceof Value.Struct complex ? complex.fields() : List.of(value);
      return new Array(kind, List.of(), parts.stream().map(FormulaCase::numberOf).toList());
    }
    ArrayValue array =
        value instanceof Value.Matrix matrix ? matrix.elements() : (ArrayValue) value;
    assertThat(array.type()).isEqualTo(element);
    Values values = Values.read(element, array.row());
    return new Array(
        kind,
        value instanceof Value.Matrix matrix
            ? List.of(matrix.lines(), array.length() / matrix.lines())
            : List.of(array.length()),
        DoubleStream.concat(
                Arrays.stream(values.floats()), Arrays.stream(values.words()).asDoubleStream())
            .boxed()
            .toList());
  }

  private static double numberOf(Value scalar) {
    return scalar instanceof Value.Flag flag
        ? (flag.isTrue() ? 1 : 0)
        : ((Value.Scalar) scalar).number().doubleValue();
  }
}
