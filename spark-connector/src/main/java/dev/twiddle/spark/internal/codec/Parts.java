package dev.twiddle.spark.internal.codec;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.answer.Result;
import dev.twiddle.internal.batch.Operand;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.Real;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.StructType;

/** The two fields of a complex struct. They may come in either order. */
record Parts(Part re, Part im) implements Serializable {
  record Part(String name, int ordinal, Numbers numbers) implements Serializable {
    /** This field of a struct of arrays. */
    Operand arrayIn(InternalRow struct) {
      return Operand.of(
          () -> array(struct).numElements(),
          row -> numbers.copy(array(struct), row, " of " + name));
    }

    private ArrayData array(InternalRow struct) {
      if (struct.isNullAt(ordinal)) {
        throw new BadRowException(name + " is NULL");
      }
      return struct.getArray(ordinal);
    }
  }

  /**
   * The parts of a struct whose fields are, or hold, numbers of the type that {@code numberType}
   * gives.
   */
  static Optional<Parts> of(
      DataType type, RowFunction.Domain domain, int realField, UnaryOperator<DataType> numberType) {
    if (domain != RowFunction.Domain.COMPLEX
        || realField < 0
        || !(type instanceof StructType struct)) {
      return Optional.empty();
    }
    DataType re = numberType.apply(struct.apply(realField).dataType());
    DataType im = numberType.apply(struct.apply(1 - realField).dataType());
    if (!Numbers.isNumeric(re) || !Numbers.isNumeric(im)) {
      return Optional.empty();
    }
    Real precision = re instanceof FloatType && im instanceof FloatType ? Real.FLOAT : Real.DOUBLE;
    return Optional.of(
        new Parts(
            new Part("re", realField, new Numbers(re, precision)),
            new Part("im", 1 - realField, new Numbers(im, precision))));
  }

  Complex type() {
    return ((Real) re.numbers().target()).complex();
  }

  /** Visits each part with its plane of a row. */
  void forEach(ByteBuffer row, BiConsumer<Part, ByteBuffer> visitor) {
    visitor.accept(re, Result.plane(row, type(), 0));
    visitor.accept(im, Result.plane(row, type(), 1));
  }
}
