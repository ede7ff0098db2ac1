package dev.twiddle.spark.internal.codec;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.Operand;
import dev.twiddle.internal.value.ValueType;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Reads Spark's arrays of numbers, or its arrays of equally long such arrays. */
record ArrayReader(Numbers numbers, boolean isMatrix) implements Serializable {
  /** The reader for a type, if a function with this domain can take it. */
  static Optional<ArrayReader> of(DataType type, Domain domain) {
    if (!(type instanceof ArrayType array)) {
      return Optional.empty();
    }
    return array.elementType() instanceof ArrayType line && domain != Domain.INTEGER
        ? Numbers.of(line.elementType(), domain).map(numbers -> new ArrayReader(numbers, true))
        : Numbers.of(array.elementType(), domain).map(numbers -> new ArrayReader(numbers, false));
  }

  ArrayReader as(Real precision) {
    return new ArrayReader(new Numbers(numbers.source(), precision), isMatrix);
  }

  ValueType.Array type() {
    return new ValueType.Array(numbers.target(), isMatrix);
  }

  /** A view of an array. A message about one of its elements says {@code ofWhat}. */
  Operand read(Supplier<ArrayData> array, String ofWhat) {
    if (!isMatrix) {
      return new Operand() {
        @Override
        public int length() {
          return array.get().numElements();
        }

        @Override
        public void copyTo(ByteBuffer row) {
          numbers.copy(array.get(), row, () -> ofWhat);
        }

        @Override
        public @Nullable ByteBuffer view() {
          return numbers.view(array.get());
        }
      };
    }
    return Operand.of(
        () -> array.get().numElements(),
        () -> elementsOf(array.get(), ofWhat),
        row -> copyLines(array.get(), row, ofWhat));
  }

  private static int elementsOf(ArrayData matrix, String ofWhat) {
    int elements = 0;
    for (int line = 0; line < matrix.numElements(); line++) {
      if (matrix.isNullAt(line)) {
        throw new BadRowException("inner array " + line + ofWhat + " (counting from 0) is NULL");
      }
      int length = matrix.getArray(line).numElements();
      if (line > 0 && length != elements / line) {
        throw new BadRowException(
            String.format(
                Locale.ROOT,
                "the inner arrays%s must be equally long, but the first has %d elements and number %d (counting from 0) has %d",
                ofWhat,
                elements / line,
                line,
                length));
      }
      elements = Math.addExact(elements, length);
    }
    return elements;
  }

  private void copyLines(ArrayData matrix, ByteBuffer row, String ofWhat) {
    long bytes = row.capacity() / Math.max(1, matrix.numElements());
    for (int line = 0; line < matrix.numElements(); line++) {
      int number = line;
      numbers.copy(
          matrix.getArray(line),
          HostMemory.slice(row, line * bytes, bytes),
          () -> " of inner array " + number + ofWhat);
    }
  }
}
