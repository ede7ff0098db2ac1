package dev.twiddle.spark.internal.operator;

import dev.twiddle.internal.backend.Metrics;
import dev.twiddle.internal.batch.BatchIterator;
import dev.twiddle.internal.batch.PendingValue;
import dev.twiddle.internal.batch.RowAdapter;
import dev.twiddle.internal.program.Arguments;
import dev.twiddle.internal.settings.Settings;
import dev.twiddle.spark.internal.Seqs;
import dev.twiddle.spark.internal.codec.RowWriter;
import dev.twiddle.spark.internal.codec.UnsafeValue;
import dev.twiddle.spark.internal.expression.CallTerms;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.shuffle.FetchFailedException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataTypes;

/**
 * Takes one task's rows apart for a batch, and joins their results to the columns that pass
 * through.
 */
final class SparkRows implements RowAdapter<InternalRow, SparkRows.Kept, InternalRow> {
  private final CallTerms terms;
  private final List<Expression> outputs = new ArrayList<>();
  private final UnsafeProjection toKept;
  private final RowWriter writer;
  private final InputFiles files = new InputFiles();

  /** Its columns are those of the output row, with a zero for each result. */
  record Kept(UnsafeRow columns, InputFiles.Block file) {}

  /** The calls among the columns are bound to the input. */
  SparkRows(List<NamedExpression> columns, List<Attribute> input) {
    List<Expression> kept = new ArrayList<>();
    IntStream.Builder ordinals = IntStream.builder();
    for (NamedExpression column : columns) {
      if (column instanceof Alias alias) {
        outputs.add(alias.child());
        ordinals.add(kept.size());
        kept.add(new Literal(0L, DataTypes.LongType));
      } else {
        kept.add(column.toAttribute());
      }
    }
    terms =
        new CallTerms(
            outputs.stream()
                .map(each -> each instanceof Attempt attempt ? attempt.child() : each)
                .toList());
    toKept = UnsafeProjection.create(Seqs.of(kept), Seqs.of(input));
    writer = new RowWriter(columns.size(), ordinals.build().toArray());
  }

  BatchIterator<InternalRow, Kept, InternalRow> stream(
      Iterator<InternalRow> rows, Settings settings, Metrics metrics) {

    return new BatchIterator<>(files.track(rows), this, terms.outputs(), settings, metrics);
  }

  @Override
  public Arguments arguments(InternalRow row) {
    return terms.read(row);
  }

  @Override
  public Kept keep(InternalRow row) {
    return new Kept(toKept.apply(row).copy(), files.ofLastRead());
  }

  @Override
  public long bytesOf(Kept kept) {
    return kept.columns().getSizeInBytes();
  }

  @Override
  public InternalRow emit(Kept kept, List<PendingValue> values) {
    List<UnsafeValue> results = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      PendingValue value = values.get(i);
      results.add(
          outputs.get(i) instanceof Attempt ? Attempt.run(value) : UnsafeValue.of(value.get()));
    }
    files.show(kept.file());
    return writer.write(kept.columns(), results);
  }

  /** Spark must hear of a lost shuffle block at once, so that it can compute the block again. */
  @Override
  public boolean canWait(Exception failure) {
    return !(failure instanceof FetchFailedException);
  }
}
