package dev.twiddle.spark.internal.expression;

import static java.util.Objects.requireNonNull;

import dev.twiddle.internal.function.Constants;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.function.FormulaFunction;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.PlainFunction;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.value.ValueType;
import dev.twiddle.spark.internal.Seqs;
import dev.twiddle.spark.internal.SparkSettings;
import dev.twiddle.spark.internal.codec.OperandReader;
import dev.twiddle.spark.internal.codec.OptionReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedArgumentExpression;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;

/**
 * A call's arguments, by parameter. Spark hands named arguments to a function unchecked, so they
 * are bound here. Mistakes are {@link IllegalArgumentException}s.
 */
public final class BoundArguments {
  private final List<Parameter> parameters;
  private final Map<String, Expression> byName = new HashMap<>();

  /** The arguments that no parameter takes, if the function has a formula that names them. */
  private final List<Expression> formulaOperands = new ArrayList<>();

  BoundArguments(List<Parameter> parameters, List<Expression> arguments) {
    this.parameters =
        parameters.stream().filter(each -> !(each instanceof Parameter.Operands)).toList();
    boolean isVariadic = this.parameters.size() < parameters.size();
    if (arguments.size() > parameters.size() && !isVariadic) {
      throw new IllegalArgumentException(arguments.size() + " arguments are too many");
    }
    if (arguments.stream().anyMatch(LambdaFunction.class::isInstance)) {
      throw new IllegalArgumentException(
          isVariadic
              ? "the formula is a string, so it needs quotes, as in 'x -> 2 * x'"
              : "no argument can be a lambda");
    }
    boolean named = false;
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i) instanceof NamedArgumentExpression argument) {
        named = true;
        String name = argument.key().toLowerCase(Locale.ROOT);
        if (isVariadic && !isDeclared(name)) {
          formulaOperands.add(argument);
        } else {
          bind(name, argument.value());
        }
      } else if (named) {
        throw new IllegalArgumentException("an argument by position follows one by name");
      } else if (i >= this.parameters.size()) {
        formulaOperands.add(arguments.get(i));
      } else {
        bind(parameters.get(i).name(), arguments.get(i));
      }
    }
    for (Parameter parameter : this.parameters) {
      if (parameter.isRequired() && !byName.containsKey(parameter.name())) {
        throw new IllegalArgumentException(parameter.name() + " is missing");
      }
    }
  }

  /** A required argument, whose type must pass a test. */
  public Expression required(String name, String wanted, Predicate<DataType> takes) {
    return checked(name, requireNonNull(byName.get(name)), wanted, takes);
  }

  /** The per-row options that the call has, given or by default, in their order. */
  public Map<OptionReader, Expression> rowOptions() {
    List<Parameter.RowOption> declared =
        Stream.concat(
                parameters.stream()
                    .filter(this::isModulusByRow)
                    .map(each -> Parameter.required(each.name(), Parameter.Form.LENGTH)),
                declared(Parameter.RowOption.class).stream())
            .toList();
    boolean hasBound =
        declared.stream()
            .anyMatch(each -> readerOf(each).noBound().isPresent() && option(each).isPresent());
    Map<OptionReader, Expression> options = new LinkedHashMap<>();
    for (Parameter.RowOption parameter : declared) {
      OptionReader reader = readerOf(parameter);
      // A call has both of its bounds or neither.
      Optional<Double> fallback =
          reader
              .noBound()
              .filter(any -> hasBound)
              .or(() -> Optional.ofNullable(parameter.defaultValue()));
      (parameter.isRequired()
              ? Optional.ofNullable(byName.get(parameter.name()))
              : option(parameter))
          .or(() -> fallback.map(number -> new Literal(number, DataTypes.DoubleType)))
          .ifPresent(
              value ->
                  options.put(
                      reader, checked(reader.name(), value, reader.wanted(), reader::takes)));
    }
    return options;
  }

  Constants constants() {
    Constants given = Constants.NONE;
    for (Parameter.Constant<?> parameter : declared(Parameter.Constant.class)) {
      Optional<Expression> option = option(parameter);
      if (isModulusByRow(parameter)) {
        given = given.withByRow(parameter);
      } else if (option.isPresent()) {
        given = given.with(parameter, constant(parameter, option.get()));
      }
    }
    return given;
  }

  TwiddleCall call(RowFunction function, boolean lenient) {
    Domain domain = function.domain();
    List<Expression> children = new ArrayList<>();
    for (Parameter operand : declared(Parameter.Operand.class)) {
      children.add(
          required(operand.name(), OperandReader.describe(domain), type -> takes(function, type)));
    }
    return call(function, lenient, children, rowOptions());
  }

  TwiddleCall call(FormulaFunction.Untyped untyped, boolean lenient) {
    List<String> names = untyped.formula().parameters();
    List<Expression> given = FormulaOperands.inOrder(names, formulaOperands);
    List<ValueType> types = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      types.add(FormulaOperands.typeOf(names.get(i), given.get(i), untyped.domain()));
    }
    FormulaFunction function = untyped.typing().over(types);
    List<Expression> operands = new ArrayList<>();
    Map<OptionReader, Expression> options = rowOptions();
    for (int i = 0; i < names.size(); i++) {
      Optional<Parameter.Form> form = function.asOption(i);
      if (form.isPresent()) {
        OptionReader reader = new OptionReader("operand " + names.get(i), form.get(), false);
        options.put(reader, checked(reader.name(), given.get(i), reader.wanted(), reader::takes));
      } else {
        operands.add(given.get(i));
      }
    }
    return call(function, lenient, operands, options);
  }

  private static TwiddleCall call(
      RowFunction function,
      boolean lenient,
      List<Expression> operands,
      Map<OptionReader, Expression> options) {
    List<Integer> firstFields =
        operands.stream()
            .map(operand -> OperandReader.firstField(operand.dataType(), function.domain()))
            .toList();
    List<Expression> children = new ArrayList<>(operands);
    children.addAll(options.values());
    TwiddleCall call =
        new TwiddleCall(
            new Callee(function, lenient, firstFields, List.copyOf(options.keySet())),
            Seqs.of(children),
            "",
            /* hasExactType= */ !SparkSettings.nullableFields());
    // A function may refuse the types of its operands together, which must fail the analysis too.
    call.dataType();
    return call;
  }

  /** The operands of a plain function are binary, or real signals or matrices. */
  PlainCall call(PlainFunction function, boolean lenient) {
    List<Expression> children = new ArrayList<>();
    for (Parameter operand : declared(Parameter.Operand.class)) {
      Domain domain = operand.form() == Parameter.Form.BINARY ? Domain.BYTES : Domain.REAL;
      children.add(
          required(
              operand.name(),
              OperandReader.describe(domain),
              type -> OperandReader.of(type, domain, -1).isPresent()));
    }
    children.addAll(rowOptions().values());
    return new PlainCall(
        function, lenient, Seqs.of(children), /* hasExactType= */ !SparkSettings.nullableFields());
  }

  /** The expression with each placeholder, such as nvl, replaced, so that it can be evaluated. */
  public static Expression replaced(Expression expression) {
    return expression instanceof RuntimeReplaceable placeholder
        ? replaced(placeholder.replacement())
        : expression.mapChildren(BoundArguments::replaced);
  }

  private static boolean takes(RowFunction function, DataType type) {
    return OperandReader.of(
            type, function.domain(), OperandReader.firstField(type, function.domain()))
        .filter(reader -> function.takesMatrices() || !reader.type().hasOuterAxis())
        .isPresent();
  }

  private boolean isModulusByRow(Parameter parameter) {
    return parameter.form() == Parameter.Form.MODULUS
        && option(parameter)
            .filter(given -> !given.foldable() && given.dataType() instanceof IntegralType)
            .isPresent();
  }

  private boolean isDeclared(String name) {
    return parameters.stream().map(Parameter::name).anyMatch(name::equals);
  }

  private void bind(String name, Expression value) {
    if (!isDeclared(name)) {
      throw new IllegalArgumentException("there is no parameter named " + name);
    }
    if (byName.put(name, value) != null) {
      throw new IllegalArgumentException(name + " is given twice");
    }
  }

  private <P extends Parameter> List<P> declared(Class<P> kind) {
    return parameters.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  private OptionReader readerOf(Parameter parameter) {
    boolean isLeading =
        parameters.stream()
            .dropWhile(each -> !each.name().equals(parameter.name()))
            .anyMatch(Parameter.Operand.class::isInstance);
    return new OptionReader(parameter.name(), parameter.form(), isLeading);
  }

  /** An option that is left out, or is a constant NULL, takes its default. */
  private Optional<Expression> option(Parameter parameter) {
    return Optional.ofNullable(byName.get(parameter.name()))
        .filter(option -> !option.foldable() || replaced(option).eval(null) != null);
  }

  /** A constant as one of the Java types that {@link Constants} holds. */
  private static Object constant(Parameter parameter, Expression option) {
    String name = parameter.name();
    if (parameter.form() == Parameter.Form.INTEGER) {
      checked(name, option, "an integer", IntegralType.class::isInstance);
    }
    if (parameter.form() == Parameter.Form.REAL) {
      checked(name, option, "a number", NumericType.class::isInstance);
    }
    if (parameter.form() == Parameter.Form.FORMULA) {
      checked(name, option, "a string", StringType.class::isInstance);
    }
    if (!option.foldable()) {
      String wanted =
          parameter.form() == Parameter.Form.MODULUS
              ? "a constant or a column of integers"
              : "a constant";
      throw new IllegalArgumentException(name + " must be " + wanted + ", but is " + option.sql());
    }
    Object value = replaced(option).eval(null);
    if (parameter.form() == Parameter.Form.FLAG) {
      checked(name, option, "true or false", BooleanType.class::isInstance);
    } else if (parameter.form() == Parameter.Form.REAL
        || (parameter.form() == Parameter.Form.REAL_OR_NAME
            && option.dataType() instanceof NumericType)) {
      return OptionReader.toDouble(value);
    } else if (parameter.form() == Parameter.Form.WINDOW
        && option.dataType() instanceof ArrayType array) {
      checked(
          name,
          option,
          "a name or an array of numbers",
          any -> array.elementType() instanceof NumericType);
      return Arrays.stream(((ArrayData) value).toObjectArray(array.elementType()))
          .mapToDouble(weight -> weight == null ? Double.NaN : OptionReader.toDouble(weight))
          .toArray();
    }
    return value instanceof Number || value instanceof Boolean ? value : value.toString();
  }

  static Expression checked(
      String name, Expression given, String wanted, Predicate<DataType> takes) {
    if (!takes.test(given.dataType())) {
      throw new IllegalArgumentException(
          name
              + " must be "
              + wanted
              + ", but "
              + given.sql()
              + " is "
              + given.dataType().simpleString());
    }
    return given;
  }
}
