package dev.twiddle.spark.internal.recording;

import dev.twiddle.internal.value.Operand;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * A block in the task that reads it.
 *
 * @param samples a view that ends when the next block is read
 * @param row a view of all its columns, which ends then too
 */
record Block(BlockInfo info, Operand samples, InternalRow row) {}
