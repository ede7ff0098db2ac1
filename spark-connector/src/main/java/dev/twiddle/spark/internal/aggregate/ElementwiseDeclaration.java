package dev.twiddle.spark.internal.aggregate;

import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.library.aggregate.Statistic;
import dev.twiddle.spark.internal.Seqs;
import dev.twiddle.spark.internal.SparkSettings;
import dev.twiddle.spark.internal.codec.ArrayOrSpectrumReader;
import dev.twiddle.spark.internal.expression.BoundArguments;
import dev.twiddle.spark.internal.expression.CatalystFunction;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** The declarations of {@link ElementwiseAggregate}. */
public record ElementwiseDeclaration(Statistic statistic) implements CatalystFunction {
  public static final Declaration<CatalystFunction> SUM =
      declare(Statistic.SUM, "the sum of each element", "[9.0, 12.0]");

  public static final Declaration<CatalystFunction> AVG =
      declare(Statistic.AVG, "the mean of each element", "[3.0, 4.0]");

  public static final Declaration<CatalystFunction> MIN =
      declare(Statistic.MIN, "the least value of each element", "[1.0, 1.0]");

  public static final Declaration<CatalystFunction> MAX =
      declare(Statistic.MAX, "the greatest value of each element", "[5.0, 7.0]");

  public static final Declaration<CatalystFunction> STDDEV =
      declare(Statistic.STDDEV, "the sample standard deviation of each element", "[2.0, 3.0]");

  public static final Declaration<CatalystFunction> MEDIAN =
      declare(Statistic.MEDIAN, "the exact median of each element", "[3.0, 4.0]");

  private static Declaration<CatalystFunction> declare(
      Statistic statistic, String meaning, String exampleResult) {
    return Declaration.of(statistic.sqlName(), new Parameter.Operand("x", Parameter.Form.COLUMN))
        .summary("Aggregates arrays, matrices or spectra into " + meaning + ".")
        .details(statistic.takesComplex() ? "They may be complex." : "")
        .example(
            statistic.sqlName() + "(x) FROM VALUES array(1, 7), array(5, 4), array(3, 1) AS t(x)",
            exampleResult)
        .withoutTwin()
        .implementedBy(given -> new ElementwiseDeclaration(statistic));
  }

  @Override
  public Expression call(BoundArguments given) {
    Domain domain = statistic.takesComplex() ? Domain.COMPLEX : Domain.REAL;
    Expression x =
        given.required(
            "x",
            "an array, a matrix or a spectrum of "
                + (statistic.takesComplex() ? "real or complex numbers" : "real numbers"),
            type -> ArrayOrSpectrumReader.of(type, domain).isPresent());
    return new ElementwiseAggregate(
        statistic,
        ArrayOrSpectrumReader.of(x.dataType(), domain).orElseThrow(),
        /* hasExactType= */ !SparkSettings.nullableFields(),
        Seqs.of(List.of(x)),
        0,
        0);
  }
}
