package dev.twiddle.spark.internal.aggregate;

import dev.twiddle.internal.series.Samples;
import dev.twiddle.spark.functions;
import dev.twiddle.spark.internal.Seqs;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/**
 * Gathers a partition's samples by key, and hands the buffers on whenever they pass a size. A key
 * may thus come out more than once, which the final aggregate merges as it would two partitions.
 */
final class PartialSignals implements Iterator<InternalRow> {
  private static final long FLUSH_BYTES = 16 << 20;

  /** About what a key's objects take, for each function. */
  private static final int GROUP_OVERHEAD_BYTES = 256;

  private final Iterator<InternalRow> input;
  private final UnsafeProjection toKey;
  private final List<CollectSignal> functions;
  private final UnsafeProjection toOutput;
  private final JoinedRow joined = new JoinedRow();
  private Iterator<Map.Entry<UnsafeRow, List<SignalBuffer>>> ready = Collections.emptyIterator();

  /** The keys and the functions are bound to the input. */
  PartialSignals(
      Iterator<InternalRow> input,
      List<Expression> keys,
      List<CollectSignal> functions,
      List<Attribute> output) {
    this.input = input;
    this.toKey = UnsafeProjection.create(Seqs.of(keys));
    this.functions = functions;
    this.toOutput = UnsafeProjection.create(Seqs.of(output), Seqs.of(output));
    toKey.initialize(TaskContext.getPartitionId());
  }

  @Override
  public boolean hasNext() {
    return ready.hasNext() || input.hasNext();
  }

  @Override
  public InternalRow next() {
    if (!ready.hasNext()) {
      ready = gather().entrySet().iterator();
    }
    Map.Entry<UnsafeRow, List<SignalBuffer>> group = ready.next();
    Object[] buffers = group.getValue().stream().map(SignalBuffer::serialize).toArray();
    UnsafeRow row = toOutput.apply(joined.apply(group.getKey(), new GenericInternalRow(buffers)));
    ready.remove();
    return row;
  }

  private Map<UnsafeRow, List<SignalBuffer>> gather() {
    Map<UnsafeRow, List<SignalBuffer>> groups = new LinkedHashMap<>();
    long bytes = 0;
    UnsafeRow lastKey = null;
    List<SignalBuffer> buffers = null;
    while (bytes < FLUSH_BYTES && input.hasNext()) {
      InternalRow row = input.next();
      UnsafeRow key = toKey.apply(row);
      // Readings often come in runs of one key.
      if (!key.equals(lastKey)) {
        lastKey = key.copy();
        buffers = groups.get(key);
      }
      if (buffers == null) {
        buffers = functions.stream().map(CollectSignal::createAggregationBuffer).toList();
        groups.put(key.copy(), buffers);
        bytes += key.getSizeInBytes() + (long) GROUP_OVERHEAD_BYTES * functions.size();
      }
      for (int i = 0; i < functions.size(); i++) {
        functions.get(i).update(buffers.get(i), row);
      }
      bytes += (long) Samples.BYTES_EACH * functions.size();
    }
    return groups;
  }
}
