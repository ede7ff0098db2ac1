package dev.twiddle.spark.internal.codec;

import dev.twiddle.internal.ring.Binary;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.Value;
import java.util.AbstractList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeArrayWriter;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeWriter;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.array.ByteArrayMethods;
import org.jspecify.annotations.Nullable;

/**
 * A value of one of the {@link SparkTypes}, as an unsafe row will hold it. Its numbers stay where
 * they are until it is written, so they are copied once.
 */
public interface UnsafeValue {
  UnsafeValue NULL = UnsafeWriter::setNull8Bytes;

  /** Writes it as a field of a row, or as an element of an array. */
  void writeTo(UnsafeWriter parent, int ordinal);

  /** The bytes of its slot in an array. In a row, every slot has eight. */
  default int slotBytes() {
    return Long.BYTES;
  }

  /** The bytes that it takes beyond its slot. */
  default long bytes() {
    return 0;
  }

  static UnsafeValue of(@Nullable Value value) {
    if (value == null) {
      return NULL;
    }
    if (value instanceof Value.Scalar scalar) {
      return new Scalar(scalar.number());
    }
    if (value instanceof Value.Flag flag) {
      return new Flag(flag.isTrue());
    }
    if (value instanceof Value.Struct struct) {
      return new Struct(allOf(struct.fields()));
    }
    if (value instanceof Value.Sequence sequence) {
      return new Array(allOf(sequence.items()));
    }
    if (value instanceof Value.Matrix matrix) {
      return Binary.holds(matrix.elements().type())
          ? new Array(allOf(matrix.elements().split(matrix.lines())))
          : byPart(matrix.elements(), part -> new Array(linesOf(part, matrix.lines())));
    }
    ArrayValue array = (ArrayValue) value;
    return Binary.holds(array.type())
        ? new Bytes(Binary.encode(array.type(), array.row()))
        : byPart(array, Primitives::new);
  }

  static long bytesOf(List<UnsafeValue> values) {
    long bytes = 0;
    for (UnsafeValue value : values) {
      bytes += value.bytes();
    }
    return bytes;
  }

  private static List<UnsafeValue> allOf(List<? extends Value> values) {
    return values.stream().map(UnsafeValue::of).toList();
  }

  /** A matrix may have millions of short lines, so each is made only when it is wanted. */
  private static List<UnsafeValue> linesOf(ArrayValue elements, int lines) {
    return new AbstractList<>() {
      @Override
      public UnsafeValue get(int line) {
        return new Primitives(elements.line(line, lines));
      }

      @Override
      public int size() {
        return lines;
      }
    };
  }

  /** Spark holds a complex array as a struct of two real ones. */
  private static UnsafeValue byPart(ArrayValue array, Function<ArrayValue, UnsafeValue> ofReals) {
    return array.type() instanceof Complex
        ? new Struct(List.of(ofReals.apply(array.part(0)), ofReals.apply(array.part(1))))
        : ofReals.apply(array);
  }

  private static long arrayBytes(int length, int slotBytes) {
    return UnsafeArrayData.calculateHeaderPortionInBytes(length)
        + ByteArrayMethods.roundNumberOfBytesToNearestWord((long) length * slotBytes);
  }

  private static void writeAll(List<UnsafeValue> values, UnsafeWriter to) {
    for (int i = 0; i < values.size(); i++) {
      values.get(i).writeTo(to, i);
    }
  }

  record Scalar(Number number) implements UnsafeValue {
    @Override
    public void writeTo(UnsafeWriter parent, int ordinal) {
      if (number instanceof Double real) {
        parent.write(ordinal, real.doubleValue());
      } else if (number instanceof Float real) {
        parent.write(ordinal, real.floatValue());
      } else if (number instanceof Integer integer) {
        parent.write(ordinal, integer.intValue());
      } else {
        parent.write(ordinal, number.longValue());
      }
    }

    @Override
    public int slotBytes() {
      return number instanceof Float || number instanceof Integer ? Integer.BYTES : Long.BYTES;
    }
  }

  record Flag(boolean isTrue) implements UnsafeValue {
    @Override
    public void writeTo(UnsafeWriter parent, int ordinal) {
      parent.write(ordinal, isTrue);
    }

    @Override
    public int slotBytes() {
      return Byte.BYTES;
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // It is written once, and never compared.
  record Bytes(byte[] contents) implements UnsafeValue {
    @Override
    public void writeTo(UnsafeWriter parent, int ordinal) {
      parent.write(ordinal, contents);
    }

    @Override
    public long bytes() {
      return ByteArrayMethods.roundNumberOfBytesToNearestWord((long) contents.length);
    }
  }

  record Struct(List<UnsafeValue> fields) implements UnsafeValue {
    @Override
    public void writeTo(UnsafeWriter parent, int ordinal) {
      int start = parent.cursor();
      UnsafeRowWriter writer = new UnsafeRowWriter(parent, fields.size());
      writer.resetRowWriter();
      writeAll(fields, writer);
      parent.setOffsetAndSizeFromPreviousCursor(ordinal, start);
    }

    @Override
    public long bytes() {
      return UnsafeRow.calculateBitSetWidthInBytes(fields.size())
          + (long) Long.BYTES * fields.size()
          + bytesOf(fields);
    }
  }

  /** Its elements are of one type. */
  record Array(List<UnsafeValue> elements) implements UnsafeValue {
    @Override
    public void writeTo(UnsafeWriter parent, int ordinal) {
      int start = parent.cursor();
      UnsafeArrayWriter writer = new UnsafeArrayWriter(parent, elementBytes());
      writer.initialize(elements.size());
      writeAll(elements, writer);
      parent.setOffsetAndSizeFromPreviousCursor(ordinal, start);
    }

    @Override
    public long bytes() {
      return arrayBytes(elements.size(), elementBytes()) + bytesOf(elements);
    }

    private int elementBytes() {
      return elements.isEmpty() ? 0 : elements.get(0).slotBytes();
    }
  }

  /** An array of numbers, which move in bulk, or of booleans, which are ints in a batch. */
  record Primitives(ArrayValue array) implements UnsafeValue {
    @Override
    public void writeTo(UnsafeWriter parent, int ordinal) {
      int start = parent.cursor();
      int length = array.length();
      UnsafeArrayWriter writer = new UnsafeArrayWriter(parent, elementBytes());
      writer.initialize(length);
      if (array.type() == Word.BOOLEAN) {
        for (int i = 0; i < length; i++) {
          writer.write(i, array.row().getInt(Integer.BYTES * i) != 0);
        }
      } else {
        int header = UnsafeArrayData.calculateHeaderPortionInBytes(length);
        int first = start - Platform.BYTE_ARRAY_OFFSET + header;
        array.row().get(0, writer.getBuffer(), first, array.row().capacity());
      }
      parent.setOffsetAndSizeFromPreviousCursor(ordinal, start);
    }

    @Override
    public long bytes() {
      return arrayBytes(array.length(), elementBytes());
    }

    private int elementBytes() {
      return array.type() == Word.BOOLEAN ? Byte.BYTES : array.type().bytes();
    }
  }
}
