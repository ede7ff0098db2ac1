package dev.twiddle.spark.internal.recording;

import java.io.Serializable;
import java.util.Objects;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/** Which block it is, how long, and in which partition. It is a class as Kryo takes no record. */
public final class BlockInfo implements Serializable {
  private static final long serialVersionUID = 1;

  final UnsafeRow key;
  final long number;
  final int length;
  final int partition;

  BlockInfo(UnsafeRow key, long number, int length, int partition) {
    this.key = key;
    this.number = number;
    this.length = length;
    this.partition = partition;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BlockInfo that
        && key.equals(that.key)
        && number == that.number
        && length == that.length
        && partition == that.partition;
  }

  @Override
  public int hashCode() {
    return Objects.hash(key, number);
  }
}
