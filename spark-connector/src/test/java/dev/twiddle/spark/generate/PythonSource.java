package dev.twiddle.spark.generate;

import static java.util.stream.Collectors.joining;

import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.spark.internal.expression.SqlFunction;
import java.util.List;
import java.util.Objects;

/** Writes {@code twiddle.functions}. */
final class PythonSource {
  private static final int DOCSTRING_COLUMNS = 92;

  @SuppressWarnings("InlineFormatString")
  private static final String FILE =
      """
      \"""Twiddle's SQL functions, under their SQL names.

      A string is a column's name where the argument may differ from row to row, and is itself for an
      option. A complex array is a ``struct<re, im>`` of arrays.

      ``dev/generate`` writes this file from the functions' declarations.
      \"""

      from __future__ import annotations

      from collections.abc import Callable, Sequence
      from typing import Literal, SupportsFloat, SupportsIndex, Union

      from pyspark.sql import Column

      from twiddle import _formulas
      from twiddle._calls import Arguments, constants, decimal, per_row, sql_function, twin
      from twiddle._literals import Array

      __all__ = [%s]

      Operand = Union[Column, str, Sequence[complex], Sequence[Sequence[float]], complex, Array]
      Binary = Union[Column, str, bytes]
      Size = Union[Column, str, SupportsIndex]
      Number = Union[Column, str, SupportsFloat]
      Window = Union[str, tuple[str, float], Sequence[float], Array]
      %s

      %s""";

  private PythonSource() {}

  static String of(List<SqlFunction> functions) {
    return String.format(
        FILE,
        functions.stream().map(each -> '"' + each.name() + '"').sorted().collect(joining(", ")),
        functions.stream()
            .filter(each -> !each.lenient())
            .map(each -> definition(each.declaration()))
            .collect(joining()),
        functions.stream()
            .filter(SqlFunction::lenient)
            .map(each -> each.name() + " = twin(" + each.declaration().name() + ")\n")
            .collect(joining()));
  }

  private static String definition(Declaration<?> function) {
    String details =
        function.details().isEmpty() ? "" : "\n\n" + wrapped(function.details()) + "\n";
    return String.format(
        "\n\n@sql_function\ndef %s(%s) -> Arguments:\n    \"\"\"%s\"\"\"\n    return %s\n",
        function.name(),
        function.parameters().stream().map(PythonSource::parameter).collect(joining(", ")),
        (wrapped(function.summary()) + details).replace("\n", "\n    ").replace("\n    \n", "\n\n"),
        arguments(function.parameters()));
  }

  private static String wrapped(String text) {
    return text.replace("`", "``")
        .replace('\n', ' ')
        .replaceAll("(.{1," + DOCSTRING_COLUMNS + "})( |$)", "$1\n")
        .strip();
  }

  private static String parameter(Parameter parameter) {
    String type = typeOf(parameter);
    Object value = parameter.defaultValue();
    if (parameter instanceof Parameter.Operands) {
      return "*operands: " + type + ", **named: " + type;
    }
    if (parameter.isRequired()) {
      return parameter.name() + ": " + type;
    }
    if (value == null
        || parameter.form() == Parameter.Form.CHOICE
        || parameter.name().equals("top_db")) {
      type += " | None";
    }
    return parameter.name() + ": " + type + " = " + literal(value);
  }

  private static String typeOf(Parameter parameter) {
    return switch (parameter.form()) {
      case SIGNAL -> "Operand";
      case RESIDUES -> "Operand | bytes";
      case BINARY -> "Binary";
      case SPECTRUM, COLUMN -> "Column | str";
      case LENGTH -> "Size";
      case SHAPE -> "Column | str | Sequence[int] | Array";
      case NUMBER, GRAPH_NUMBER, GRAPH_BOUND, LOWER_BOUND, UPPER_BOUND -> "Number";
      case NUMBERS -> "Number | Sequence[float] | Array";
      case MATRIX -> "Column | str | Sequence[Sequence[float]] | Array";
      case INTEGER -> "SupportsIndex";
      case REAL -> "SupportsFloat";
      case REAL_OR_NAME -> "SupportsFloat | str | Callable[..., object]";
      case BIG_INTEGER -> "int | str";
      case MODULUS -> "int | str | Column";
      case FLAG -> "bool";
      case CHOICE ->
          switch (parameter.name()) {
            case "detrend" -> "str | Literal[False]";
            case "dtype" -> "object";
            default -> "str";
          };
      case WINDOW -> "Window";
      case FORMULA -> "str";
    };
  }

  private static String literal(Object value) {
    if (value instanceof Boolean flag) {
      return flag ? "True" : "False";
    }
    if (value instanceof Double number) {
      // The formatter writes an exponent in lower case.
      return number.toString().replace('E', 'e');
    }
    return value instanceof String ? "\"" + value + "\"" : Objects.toString(value, "None");
  }

  /** Such as {@code per_row(x, n) + constants(norm)}. */
  private static String arguments(List<Parameter> parameters) {
    StringBuilder text = new StringBuilder();
    String open = "";
    for (Parameter parameter : parameters) {
      if (parameter instanceof Parameter.Operands) {
        String family = parameter.form() == Parameter.Form.RESIDUES ? "exact" : "formula";
        return text + ") + _formulas." + family + "_operands(*operands, *named.values())";
      }
      String kind = parameter instanceof Parameter.Constant ? "constants" : "per_row";
      text.append(kind.equals(open) ? ", " : (open.isEmpty() ? "" : ") + ") + kind + "(");
      open = kind;
      text.append(
          switch (parameter.form()) {
            case BIG_INTEGER, MODULUS -> "decimal(" + parameter.name() + ")";
            case FORMULA -> "_formulas.formula_text(formula, operands, named)";
            default -> parameter.name();
          });
    }
    return text + ")";
  }
}
