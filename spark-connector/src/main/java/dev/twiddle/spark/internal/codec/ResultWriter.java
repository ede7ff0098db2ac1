package dev.twiddle.spark.internal.codec;

import dev.twiddle.internal.ring.Binary;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.Value;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.jspecify.annotations.Nullable;

/**
 * Turns values into Spark's, of the {@link SparkTypes}. Each is valid until the next is written.
 */
public final class ResultWriter {
  /** The memory of a value's first arrays serves again. A spectrum of complex power has three. */
  private final List<ArrayWriter> reused = Stream.generate(ArrayWriter::new).limit(3).toList();

  private int arrays;

  public @Nullable Object write(@Nullable Value value) {
    arrays = 0;
    return value == null ? null : convert(value);
  }

  private Object convert(Value value) {
    if (value instanceof Value.Scalar scalar) {
      return scalar.number();
    }
    if (value instanceof Value.Flag flag) {
      return flag.isTrue();
    }
    if (value instanceof Value.Struct struct) {
      return new GenericInternalRow(convert(struct.fields()));
    }
    if (value instanceof Value.Sequence sequence) {
      return new GenericArrayData(convert(sequence.items()));
    }
    if (value instanceof Value.Matrix matrix) {
      return Binary.holds(matrix.elements().type())
          ? new GenericArrayData(convert(matrix.elements().split(matrix.lines())))
          : byPart(
              matrix.elements(),
              part -> nextWriter().writeMatrix(numbersOf(part), part.length(), matrix.lines()));
    }
    ArrayValue array = (ArrayValue) value;
    return Binary.holds(array.type())
        ? Binary.encode(array.type(), array.row())
        : byPart(array, part -> nextWriter().write(numbersOf(part), part.length()));
  }

  /** A boolean is an int in a batch, and a byte in Spark. */
  private static ByteBuffer numbersOf(ArrayValue array) {
    if (array.type() != Word.BOOLEAN) {
      return array.row();
    }
    ByteBuffer flags = ByteBuffer.allocate(array.length());
    for (int i = 0; i < flags.capacity(); i++) {
      flags.put(i, (byte) array.row().getInt(Integer.BYTES * i));
    }
    return flags;
  }

  private Object[] convert(List<? extends Value> values) {
    Object[] converted = new Object[values.size()];
    Arrays.setAll(converted, i -> convert(values.get(i)));
    return converted;
  }

  /** Spark holds a complex array as a struct of two real ones. */
  private static Object byPart(ArrayValue array, Function<ArrayValue, Object> ofReals) {
    return array.type() instanceof Complex
        ? new GenericInternalRow(
            new Object[] {ofReals.apply(array.part(0)), ofReals.apply(array.part(1))})
        : ofReals.apply(array);
  }

  private ArrayWriter nextWriter() {
    return arrays < reused.size() ? reused.get(arrays++) : new ArrayWriter();
  }
}
