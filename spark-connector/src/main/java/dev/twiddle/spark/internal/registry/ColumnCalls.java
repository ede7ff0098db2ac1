package dev.twiddle.spark.internal.registry;

import static dev.twiddle.internal.Preconditions.checkNotNull;
import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.lit;

import dev.twiddle.internal.array.Facade;
import dev.twiddle.internal.function.Constants;
import dev.twiddle.internal.function.Parameter;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.jspecify.annotations.Nullable;

/** Makes the calls of the {@code Column} methods. */
public final class ColumnCalls {
  private ColumnCalls() {}

  /** A null column is SQL's NULL, as a null string is. */
  public static Column call(String name, Column... arguments) {
    return call_function(name, Stream.of(arguments).map(each -> lit(each)).toArray(Column[]::new));
  }

  /** A call of a function that has a formula, whose operands come last. */
  public static Column callWithOperands(String name, Column[] operands, Column... leading) {
    checkNotNull(operands, "operands");
    return call(
        name, Stream.concat(Stream.of(leading), Stream.of(operands)).toArray(Column[]::new));
  }

  /** A call whose parameters after the leading ones take their values from the options. */
  public static Column callWithOptions(String name, Facade<Constants> options, Column... leading) {
    checkNotNull(options, "options");
    List<Parameter> parameters =
        Catalog.FUNCTIONS.stream()
            .filter(function -> function.name().equals(name))
            .findFirst()
            .orElseThrow()
            .declaration()
            .parameters();
    Constants given = Facade.insideOf(options);
    given.checkTakenBy(name, parameters);
    Stream<Column> rest =
        parameters.stream()
            .skip(leading.length)
            .map(each -> literal(given.given().get(each.name())));
    return call(name, Stream.concat(Stream.of(leading), rest).toArray(Column[]::new));
  }

  /** Spark has no literal for a choice, or for an integer of over 38 digits. */
  private static Column literal(@Nullable Object value) {
    return lit(value instanceof Enum || value instanceof BigInteger ? value.toString() : value);
  }
}
