package dev.twiddle.spark.internal.recording;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.value.Operand;
import dev.twiddle.spark.internal.codec.Numbers;
import dev.twiddle.spark.internal.codec.OperandReader;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StructType;

/** Reads the rows of keys, {@code block} and {@code x}, and names the block that is bad. */
record BlockReader(Keys keys, DataType numberType, DataType samplesType, OperandReader operands)
    implements Serializable {
  /** Throws {@link IllegalArgumentException} if a column has the wrong type. */
  static BlockReader of(Keys keys, StructType schema, Domain domain) {
    DataType numberType = schema.apply(keys.count()).dataType();
    DataType type = schema.apply(keys.count() + 1).dataType();
    if (!(numberType instanceof IntegralType)) {
      throw new IllegalArgumentException(
          keys.method() + ": block must be an integer, but is " + numberType.simpleString());
    }
    return OperandReader.of(type, domain, OperandReader.firstField(type, domain))
        .filter(operands -> !operands.type().hasOuterAxis())
        .map(operands -> new BlockReader(keys, numberType, type, operands))
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    keys.method()
                        + ": x must be "
                        + OperandReader.describe(domain)
                        + ", but is "
                        + type.simpleString()));
  }

  Iterator<Block> read(int partition, Iterator<InternalRow> rows) {
    Function<InternalRow, UnsafeRow> keyOf = keys.reader();
    return Iterators.map(rows, row -> read(keyOf.apply(row), row, partition));
  }

  private Block read(UnsafeRow key, InternalRow row, int partition) {
    long number = numberIn(row, key);
    if (row.isNullAt(keys.count() + 1)) {
      throw keys.badBlock(key, number, "is NULL");
    }
    Operand samples = operands.read(row.get(keys.count() + 1, samplesType));
    int length;
    try {
      length = samples.length();
    } catch (BadRowException cause) {
      throw keys.badBlock(key, number, "is bad: " + cause.getMessage());
    }
    if (length == 0) {
      throw keys.badBlock(key, number, "is empty");
    }
    BlockInfo info = new BlockInfo(key, number, length, partition);
    return new Block(info, Operand.of(() -> length, target -> copy(info, samples, target)), row);
  }

  private long numberIn(InternalRow row, UnsafeRow key) {
    boolean isNull = row.isNullAt(keys.count());
    long number = isNull ? -1 : Numbers.asLong(row, keys.count(), numberType);
    if (number < 0) {
      throw new BadRowException(
          keys.method()
              + ": the blocks"
              + keys.ofRecording(key)
              + " are numbered from 0, but one is "
              + (isNull ? "NULL" : number));
    }
    return number;
  }

  private void copy(BlockInfo block, Operand samples, ByteBuffer target) {
    try {
      samples.copyTo(target);
    } catch (BadRowException cause) {
      throw keys.badBlock(block.key, block.number, "is bad: " + cause.getMessage());
    }
  }
}
