package dev.twiddle.spark.internal.aggregate;

import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.series.Duplicates;
import dev.twiddle.internal.series.Gaps;
import dev.twiddle.internal.series.Repairs;
import dev.twiddle.spark.internal.Seqs;
import dev.twiddle.spark.internal.SparkSettings;
import dev.twiddle.spark.internal.codec.OptionReader;
import dev.twiddle.spark.internal.expression.BoundArguments;
import dev.twiddle.spark.internal.expression.CatalystFunction;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.NumericType;

/**
 * The declaration of {@link CollectSignal}, and what is constant in one call of it.
 *
 * @param lenient whether a bad group gives NULL
 */
public record CollectSignalFunction(Repairs repairs, boolean hasSequence, boolean lenient)
    implements CatalystFunction, Serializable {
  private static final Parameter.Constant<Gaps> GAPS = Parameter.choice("gaps", Gaps.ERROR);
  private static final Parameter.Constant<Integer> MAX_GAP = Parameter.integer("max_gap", null);
  private static final Parameter.Constant<Duplicates> DUPLICATES =
      Parameter.choice("duplicates", Duplicates.ERROR);
  private static final Parameter SEQUENCE = Parameter.optional("sequence", Parameter.Form.COLUMN);
  private static final String ORDERED = "a number, a timestamp or a date";

  public static final Declaration<CatalystFunction> COLLECT_SIGNAL =
      Declaration.of(
              "collect_signal",
              new Parameter.Operand("t", Parameter.Form.COLUMN),
              new Parameter.Operand("v", Parameter.Form.COLUMN),
              Parameter.optional("fs", Parameter.Form.NUMBER),
              GAPS,
              MAX_GAP,
              DUPLICATES,
              SEQUENCE)
          .summary(
              "Aggregates timed values into evenly spaced samples, as `struct<t0, fs, x, filled>`.")
          .details(
"""
`fs` is inferred if it is not given. `gaps` is `error`, `linear` or `zero`, and `max_gap` is the most
samples that one gap may be filled with. `duplicates` is `error`, or `mean` to average the readings
of one period. `sequence` orders the readings that share a stamp, which are then spread evenly.
""")
          .example(
              "collect_signal(t, v) FROM VALUES (2, 6), (0, 5) AS readings(t, v)",
              "{0, 0.5, [5.0, 6.0], 0}")
          .implementedBy(
              given ->
                  new CollectSignalFunction(
                      new Repairs(
                          given.get(GAPS),
                          given.find(MAX_GAP).map(Integer::longValue).orElse(Long.MAX_VALUE),
                          given.get(DUPLICATES)),
                      /* hasSequence= */ false,
                      /* lenient= */ false));

  @Override
  public CatalystFunction twin() {
    return new CollectSignalFunction(repairs, hasSequence, /* lenient= */ true);
  }

  @Override
  public Expression call(BoundArguments given) {
    List<Expression> children = new ArrayList<>();
    children.add(given.required("t", ORDERED, SparkTimeline::takes));
    children.add(given.required("v", "a number", NumericType.class::isInstance));
    Map<OptionReader, Expression> options = given.rowOptions();
    children.addAll(options.values());
    boolean isOrdered =
        options.keySet().stream().anyMatch(each -> each.name().equals(SEQUENCE.name()));
    if (isOrdered) {
      given.required(SEQUENCE.name(), ORDERED, SparkTimeline::takes);
    }
    return new CollectSignal(
        new CollectSignalFunction(repairs, isOrdered, lenient),
        /* hasExactType= */ !SparkSettings.nullableFields(),
        Seqs.of(children),
        0,
        0);
  }
}
