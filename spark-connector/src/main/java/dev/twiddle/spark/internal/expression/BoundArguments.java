package dev.twiddle.spark.internal.expression;

import static java.util.Objects.requireNonNull;

import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.function.Size;
import dev.twiddle.spark.internal.codec.OperandReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedArgumentExpression;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.types.IntegralType;
import org.jspecify.annotations.Nullable;

/**
 * A call's arguments, by parameter. Spark hands named arguments to a function unchecked, so they
 * are bound here. Mistakes are {@link IllegalArgumentException}s.
 */
public final class BoundArguments {
  private final String operand;
  private final Map<String, Expression> byName = new HashMap<>();
  private final List<Expression> sizes = new ArrayList<>();

  BoundArguments(List<String> parameters, int required, List<Expression> arguments) {
    operand = parameters.get(0);
    if (arguments.size() > parameters.size()) {
      throw new IllegalArgumentException(arguments.size() + " arguments are too many");
    }
    boolean named = false;
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i) instanceof NamedArgumentExpression argument) {
        named = true;
        bind(parameters, argument.key().toLowerCase(Locale.ROOT), argument.value());
      } else if (named) {
        throw new IllegalArgumentException("an argument by position follows one by name");
      } else {
        bind(parameters, parameters.get(i), arguments.get(i));
      }
    }
    for (String parameter : parameters.subList(0, required)) {
      if (!byName.containsKey(parameter)) {
        throw new IllegalArgumentException(parameter + " is missing");
      }
    }
  }

  /** A length that may differ from row to row. */
  Size size(String name) {
    Expression size = option(name).orElse(null);
    if (size == null) {
      return new Size.Default();
    }
    if (!(size.dataType() instanceof IntegralType)) {
      throw wrongType(name, "an integer", size);
    }
    sizes.add(size);
    return new Size.PerRow(sizes.size() - 1);
  }

  /** A constant string that names one of an enum's values, in any letter case. */
  <E extends Enum<E>> E choice(String name, E defaultValue) {
    String text = option(name).map(option -> constant(name, option)).orElse(defaultValue.name());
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

  /** A required constant, as text. */
  String integerOrName(String name) {
    return constant(
        name, option(name).orElseThrow(() -> new IllegalArgumentException(name + " is NULL")));
  }

  /** What is evaluated for each row: the operand, then the sizes. */
  List<Expression> children(RowFunction.Domain domain) {
    Expression array = requireNonNull(byName.get(operand));
    if (OperandReader.of(array.dataType(), domain, OperandReader.realField(array.dataType()))
        .isEmpty()) {
      throw wrongType(operand, OperandReader.describe(domain), array);
    }
    return Stream.concat(Stream.of(array), sizes.stream()).toList();
  }

  private void bind(List<String> parameters, String name, Expression value) {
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

  private static String constant(String name, Expression option) {
    if (!option.foldable()) {
      throw new IllegalArgumentException(name + " must be a constant, but is " + option.sql());
    }
    return String.valueOf(valueOf(option));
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
