package dev.twiddle.internal.function;

import dev.twiddle.internal.formula.Formula;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A parameter of a function: an operand, an option of each row, or a constant of the query. */
public sealed interface Parameter {
  String name();

  Form form();

  boolean isRequired();

  /** What a call that leaves it out gets, or null if that depends on the other arguments. */
  @Nullable Object defaultValue();

  /** What an argument looks like, from which each language's type for it follows. */
  enum Form {
    SIGNAL,
    SPECTRUM,
    /** Integers, or the bytes of wide ones. */
    RESIDUES,
    BINARY,
    /** A column that the function checks for itself. */
    COLUMN,
    LENGTH,
    SHAPE,
    NUMBER,
    /** A number that the graph is built for, where a {@link #NUMBER} stays on the host. */
    GRAPH_NUMBER,
    /** The same, for which NULL in a column takes the default. */
    GRAPH_BOUND,
    /** A number or an array of them, which the graph is built for. */
    NUMBERS,
    /** An array of arrays of numbers, which the graph is built for. */
    MATRIX,
    /** A number for which NULL is no bound. */
    LOWER_BOUND,
    UPPER_BOUND,
    INTEGER,
    /** A constant number. */
    REAL,
    /** A constant number, or a string that stands for one. */
    REAL_OR_NAME,
    /** A number that may be a decimal string, or the name of a field. */
    BIG_INTEGER,
    /** The same as a constant. A column of integers is taken too, and is then the first size. */
    MODULUS,
    FLAG,
    CHOICE,
    WINDOW,
    FORMULA
  }

  /** The formula of a {@link FormulaFunction}. */
  Constant<Formula> FORMULA =
      Constant.of("formula", Form.FORMULA, null, (name, given) -> Formula.parse(given.toString()))
          .required();

  static Operand signal(String name) {
    return new Operand(name, Form.SIGNAL);
  }

  static RowOption number(String name, double defaultValue) {
    return new RowOption(name, Form.NUMBER, /* isRequired= */ false, defaultValue);
  }

  static RowOption optional(String name, Form form) {
    return new RowOption(name, form, /* isRequired= */ false, null);
  }

  static RowOption required(String name, Form form) {
    return new RowOption(name, form, /* isRequired= */ true, null);
  }

  /** A constant that fits an int. */
  static Constant<Integer> integer(String name, @Nullable Integer defaultValue) {
    return Constant.of(name, Form.INTEGER, defaultValue, Parameter::toInt);
  }

  /** A constant double. */
  static Constant<Double> real(String name, @Nullable Double defaultValue) {
    return Constant.of(name, Form.REAL, defaultValue, (ignored, given) -> (Double) given);
  }

  /** A constant integer of any size. */
  static Constant<BigInteger> bigInteger(String name, @Nullable Integer defaultValue) {
    return Constant.of(name, Form.BIG_INTEGER, defaultValue, Parameter::toBigInteger);
  }

  /** A constant that is false by default. */
  static Constant<Boolean> flag(String name) {
    return Constant.of(name, Form.FLAG, false, (ignored, given) -> (Boolean) given);
  }

  /** A constant string that names one of an enum's values, in any letter case. */
  static <E extends Enum<E>> Constant<E> choice(String name, E defaultValue) {
    E[] choices = defaultValue.getDeclaringClass().getEnumConstants();
    return Constant.of(
        name,
        Form.CHOICE,
        defaultValue.name().toLowerCase(Locale.ROOT),
        (ignored, given) -> choose(name, choices, given.toString()));
  }

  /** An array, a struct or a binary that each row brings. */
  record Operand(String name, Form form) implements Parameter {
    @Override
    public boolean isRequired() {
      return true;
    }

    @Override
    public @Nullable Object defaultValue() {
      return null;
    }
  }

  /** The operands of a formula, one for each name before its arrow. It is the last parameter. */
  record Operands(Form form) implements Parameter {
    @Override
    public String name() {
      return "operands";
    }

    @Override
    public boolean isRequired() {
      return true;
    }

    @Override
    public @Nullable Object defaultValue() {
      return null;
    }
  }

  /** A number, a shape or coefficients that may differ from row to row. */
  record RowOption(String name, Form form, boolean isRequired, @Nullable Double defaultValue)
      implements Parameter {}

  /**
   * An option that is settled when the query is analysed.
   *
   * @param parser from its name and a string, a number, a boolean or a {@code double[]}
   * @param javaGroup the class of options that holds it for a {@code Column} method, or nothing
   */
  record Constant<T>(
      String name,
      Form form,
      boolean isRequired,
      @Nullable Object defaultValue,
      BiFunction<String, Object, T> parser,
      String javaGroup)
      implements Parameter {
    public static <T> Constant<T> of(
        String name,
        Form form,
        @Nullable Object defaultValue,
        BiFunction<String, Object, T> parser) {
      return new Constant<>(name, form, /* isRequired= */ false, defaultValue, parser, "");
    }

    public Constant<T> required() {
      return new Constant<>(name, form, /* isRequired= */ true, null, parser, javaGroup);
    }

    public Constant<T> withDefault(@Nullable Object value) {
      return new Constant<>(name, form, isRequired, value, parser, javaGroup);
    }

    public Constant<T> in(String optionsClass) {
      return new Constant<>(name, form, isRequired, defaultValue, parser, optionsClass);
    }
  }

  private static Integer toInt(String name, Object given) {
    long value = ((Number) given).longValue();
    if (value != (int) value) {
      throw new IllegalArgumentException(
          name + " is " + value + ", which is past the limit of 2^31 - 1");
    }
    return (int) value;
  }

  private static BigInteger toBigInteger(String name, Object given) {
    if (!given.toString().matches("[+-]?[0-9]+")) {
      throw new IllegalArgumentException(
          name + " must be an integer or a decimal string, but is '" + given + "'");
    }
    return new BigInteger(given.toString());
  }

  private static <E extends Enum<E>> E choose(String name, E[] choices, String text) {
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
}
