package dev.twiddle.spark.internal.expression;

import static java.util.stream.Collectors.joining;

import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.FormulaFunction;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.PlainFunction;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.user.UserStep;
import dev.twiddle.spark.internal.AnalysisErrors;
import dev.twiddle.spark.internal.Seqs;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import scala.collection.Seq;

/**
 * A declaration as Spark's function registry takes it.
 *
 * @param lenient whether this is the twin that gives NULL for a bad row
 */
public record SqlFunction(Declaration<?> declaration, boolean lenient) {
  /** The function, and its twin if it has one. */
  public static List<SqlFunction> withTwin(Declaration<?> declaration) {
    SqlFunction strict = new SqlFunction(declaration, /* lenient= */ false);
    return declaration.hasTwin()
        ? List.of(strict, new SqlFunction(declaration, /* lenient= */ true))
        : List.of(strict);
  }

  /** A user's own step, and its twin. */
  public static List<SqlFunction> withTwin(UserStep step) {
    return withTwin(
        Declaration.of(step.sqlName(), Parameter.signal("x"))
            .summary("A user's own step.")
            .implementedBy(given -> step));
  }

  static String nameOf(String function, boolean lenient) {
    return lenient ? "try_" + function : function;
  }

  public String name() {
    return nameOf(declaration.name(), lenient);
  }

  public ExpressionInfo info() {
    String summary = declaration.summary().replace("`", "");
    String usage = signature() + " - " + summary + (lenient ? " A bad row gives NULL." : "");
    Declaration.Example example = declaration.example();
    String examples =
        example.query().isEmpty()
            ? ""
            : "\n    Examples:\n      > SELECT "
                + nameOf(example.query(), lenient)
                + ";\n       "
                + example.result()
                + "\n  ";
    return new ExpressionInfo(
        TwiddleCall.class.getName(), null, name(), usage, "", examples, "", "", "", "", "java_udf");
  }

  /** Checks a call's arguments, and fails the query's analysis if they are wrong. */
  public Expression call(Seq<Expression> arguments) {
    try {
      BoundArguments given = new BoundArguments(declaration.parameters(), Seqs.toJava(arguments));
      Object function = declaration.bind(given.constants());
      if (function instanceof FormulaFunction.Untyped formula) {
        return given.call(formula, lenient);
      }
      if (function instanceof RowFunction batched) {
        return given.call(batched, lenient);
      }
      if (function instanceof PlainFunction plain) {
        return given.call(plain, lenient);
      }
      CatalystFunction own = (CatalystFunction) function;
      return (lenient ? own.twin() : own).call(given);
    } catch (IllegalArgumentException mistake) {
      throw AnalysisErrors.raise(signature() + ": " + mistake.getMessage());
    }
  }

  private String signature() {
    return declaration.parameters().stream()
        .map(each -> each.name() + (each instanceof Parameter.Operands ? "..." : ""))
        .collect(joining(", ", name() + "(", ")"));
  }
}
