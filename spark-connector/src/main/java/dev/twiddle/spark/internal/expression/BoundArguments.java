package dev.twiddle.spark.internal.expression;

import static java.util.Objects.requireNonNull;

import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.function.Window;
import dev.twiddle.spark.internal.Seqs;
import dev.twiddle.spark.internal.codec.OperandReader;
import dev.twiddle.spark.internal.codec.OptionReader;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedArgumentExpression;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NumericType;
import org.jspecify.annotations.Nullable;

/**
 * A call's arguments, by parameter. Spark hands named arguments to a function unchecked, so they
 * are bound here. Mistakes are {@link IllegalArgumentException}s.
 */
public final class BoundArguments {
  private final List<String> parameters;
  private final int required;
  private final Map<String, Expression> byName = new HashMap<>();

  /**
   * What was asked for so far that is evaluated for each row, but for a batched call's operands.
   */
  private final List<Expression> values = new ArrayList<>();

  private final List<OptionReader> readers = new ArrayList<>();

  BoundArguments(List<String> parameters, int required, List<Expression> arguments) {
    this.parameters = parameters;
    this.required = required;
    if (arguments.size() > parameters.size()) {
      throw new IllegalArgumentException(arguments.size() + " arguments are too many");
    }
    boolean named = false;
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i) instanceof NamedArgumentExpression argument) {
        named = true;
        bind(argument.key().toLowerCase(Locale.ROOT), argument.value());
      } else if (named) {
        throw new IllegalArgumentException("an argument by position follows one by name");
      } else {
        bind(parameters.get(i), arguments.get(i));
      }
    }
    for (String parameter : parameters.subList(0, required)) {
      if (!byName.containsKey(parameter)) {
        throw new IllegalArgumentException(parameter + " is missing");
      }
    }
  }

  boolean has(String name) {
    return option(name).isPresent();
  }

  /** Takes a required argument that is evaluated for each row. */
  void value(String name, String wanted, Predicate<DataType> takes) {
    Expression value = requireNonNull(byName.get(name));
    if (!takes.test(value.dataType())) {
      throw wrongType(name, wanted, value);
    }
    values.add(value);
  }

  /** Takes an option that may differ from row to row, if it is given or required. */
  void perRow(String name, OptionReader.Kind kind) {
    if (has(name) || parameters.indexOf(name) < required) {
      value(name, kind.wanted, kind::takes);
      readers.add(new OptionReader(name, kind));
    }
  }

  void perRow(String name, OptionReader.Kind kind, double defaultValue) {
    byName.put(name, option(name).orElse(new Literal(defaultValue, DataTypes.DoubleType)));
    perRow(name, kind);
  }

  List<Expression> values() {
    return values;
  }

  /** A constant that fits an int. */
  Optional<Integer> integer(String name) {
    return option(name)
        .map(
            option -> {
              if (!(option.dataType() instanceof IntegralType)) {
                throw wrongType(name, "an integer", option);
              }
              long value = ((Number) constant(name, option)).longValue();
              if (value != (int) value) {
                throw new IllegalArgumentException(
                    name + " is " + value + ", which is past the limit of 2^31 - 1");
              }
              return (int) value;
            });
  }

  /** The constant {@code window}: a name or an array. */
  Optional<Window> window() {
    return option("window")
        .map(
            option -> {
              Object value = constant("window", option);
              if (!(option.dataType() instanceof ArrayType array)) {
                return Window.parse(value.toString());
              }
              if (!(array.elementType() instanceof NumericType)) {
                throw wrongType("window", "a name or an array of numbers", option);
              }
              return Window.Given.of(
                  Arrays.stream(((ArrayData) value).toObjectArray(array.elementType()))
                      .mapToDouble(
                          weight -> weight == null ? Double.NaN : OptionReader.toDouble(weight))
                      .toArray());
            });
  }

  /** A constant string that names one of an enum's values, in any letter case. */
  <E extends Enum<E>> E choice(String name, E defaultValue) {
    String text = text(name).orElse(defaultValue.name());
    E[] choices = defaultValue.getDeclaringClass().getEnumConstants();
    for (E choice : choices) {
      if (choice.name().equalsIgnoreCase(text)) {
        return choice;
      }
    }
    throw new IllegalArgumentException(
        name
            + " must be one of "
            + Arrays.toString(choices).toLowerCase(Locale.ROOT)
            + ", but is '"
            + text
            + "'");
  }

  /** A constant, as text. */
  Optional<String> text(String name) {
    return option(name).map(option -> constant(name, option).toString());
  }

  /** A constant integer of any size, which may be a decimal string. */
  Optional<BigInteger> bigInteger(String name) {
    return text(name)
        .map(
            text -> {
              if (!text.matches("[+-]?[0-9]+")) {
                throw new IllegalArgumentException(
                    name + " must be an integer or a decimal string, but is '" + text + "'");
              }
              return new BigInteger(text);
            });
  }

  /** A constant that is false by default. */
  boolean flag(String name) {
    return option(name)
        .map(
            option -> {
              if (!(constant(name, option) instanceof Boolean flag)) {
                throw wrongType(name, "true or false", option);
              }
              return flag;
            })
        .orElse(false);
  }

  /** The call of a function whose first parameters are its operands. */
  TwiddleCall call(RowFunction function, int operands, boolean lenient) {
    List<Expression> children = new ArrayList<>();
    List<Integer> firstFields = new ArrayList<>();
    for (String name : parameters.subList(0, operands)) {
      Expression operand = requireNonNull(byName.get(name));
      int firstField = OperandReader.firstField(operand.dataType(), function.domain());
      if (OperandReader.of(operand.dataType(), function.domain(), firstField).isEmpty()) {
        throw wrongType(name, OperandReader.describe(function.domain()), operand);
      }
      children.add(operand);
      firstFields.add(firstField);
    }
    children.addAll(values);
    return new TwiddleCall(
        new Callee(function, lenient, firstFields, readers), Seqs.of(children), "");
  }

  private void bind(String name, Expression value) {
    if (!parameters.contains(name)) {
      throw new IllegalArgumentException("there is no parameter named " + name);
    }
    if (byName.put(name, value) != null) {
      throw new IllegalArgumentException(name + " is given twice");
    }
  }

  /** An option that is left out, or is a constant NULL, takes its default. */
  private Optional<Expression> option(String name) {
    return Optional.ofNullable(byName.get(name))
        .filter(option -> !option.foldable() || valueOf(option) != null);
  }

  private static Object constant(String name, Expression option) {
    if (!option.foldable()) {
      throw new IllegalArgumentException(name + " must be a constant, but is " + option.sql());
    }
    return requireNonNull(valueOf(option));
  }

  /** Functions such as nvl are placeholders until the optimizer has replaced them. */
  private static @Nullable Object valueOf(Expression constant) {
    return replaced(constant).eval(null);
  }

  private static Expression replaced(Expression expression) {
    return expression instanceof RuntimeReplaceable placeholder
        ? replaced(placeholder.replacement())
        : expression.mapChildren(BoundArguments::replaced);
  }

  private static IllegalArgumentException wrongType(String name, String wanted, Expression given) {
    return new IllegalArgumentException(
        name
            + " must be "
            + wanted
            + ", but "
            + given.sql()
            + " is "
            + given.dataType().simpleString());
  }
}
