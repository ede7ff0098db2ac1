package dev.twiddle.spark.internal.expression;

import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.spark.internal.Seqs;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.QueryContext;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.unsafe.Platform;
import scala.Option;
import scala.collection.Seq;
import scala.collection.immutable.Map$;

/**
 * One row of the table of functions.
 *
 * @param required how many of the parameters, from the first, have no default
 * @param lenient whether this is the twin that gives NULL for a bad row
 */
public record SqlFunction(
    String name,
    List<String> parameters,
    int required,
    String summary,
    Function<BoundArguments, RowFunction> builder,
    boolean lenient) {

  SqlFunction twin() {
    return new SqlFunction(
        Callee.TWIN_PREFIX + name,
        parameters,
        required,
        summary + " A bad row gives NULL.",
        builder,
        true);
  }

  public ExpressionInfo info() {
    String usage = signature() + " - " + summary;
    return new ExpressionInfo(
        TwiddleCall.class.getName(), null, name, usage, "", "", "", "", "", "", "java_udf");
  }

  /** Checks a call's arguments, and fails the query's analysis if they are wrong. */
  public Expression call(Seq<Expression> arguments) {
    try {
      BoundArguments given = new BoundArguments(parameters, required, Seqs.toJava(arguments));
      RowFunction function = builder.apply(given);
      List<Expression> children = given.children(function.domain());
      return new TwiddleCall(Callee.of(function, lenient, children), Seqs.of(children), "");
    } catch (IllegalArgumentException mistake) {
      throw analysisError(signature() + ": " + mistake.getMessage());
    }
  }

  private String signature() {
    return name + "(" + String.join(", ", parameters) + ")";
  }

  /** Java counts Spark's AnalysisException as checked, so it is thrown past the compiler. */
  private static AssertionError analysisError(String message) {
    Platform.throwException(
        new AnalysisException(
            message,
            Option.empty(),
            Option.empty(),
            Option.empty(),
            Option.empty(),
            Map$.MODULE$.empty(),
            new QueryContext[0]));
    return new AssertionError("unreachable");
  }
}
