package dev.twiddle.spark.internal.codec;

import dev.twiddle.internal.value.Value;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Turns values of one type into Spark's. Each is valid until the next is written. */
public final class ResultWriter {
  private static final UnsafeRow ZERO = UnsafeRow.createFromByteArray(2 * Long.BYTES, 1);

  private final DataType type;
  private final RowWriter rows = new RowWriter(1, 0);

  public ResultWriter(DataType type) {
    this.type = type;
  }

  public @Nullable Object write(@Nullable Value value) {
    return rows.write(ZERO, List.of(UnsafeValue.of(value))).get(0, type);
  }
}
