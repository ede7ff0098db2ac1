package dev.twiddle.spark.internal.codec;

import dev.twiddle.internal.batch.Result;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.Real;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The two fields of a complex struct. They are found by name, in either order. */
record Parts(Part re, Part im) implements Serializable {
  record Part(String name, int ordinal, Numbers numbers) implements Serializable {}

  /**
   * The parts of a struct whose fields are, or hold, numbers of the type that {@code numberType}
   * gives.
   */
  static Optional<Parts> of(
      DataType type, RowFunction.Domain domain, UnaryOperator<DataType> numberType) {
    if (domain != RowFunction.Domain.COMPLEX
        || !(type instanceof StructType struct)
        || struct.size() != 2) {
      return Optional.empty();
    }
    List<String> names =
        Arrays.stream(struct.fieldNames()).map(name -> name.toLowerCase(Locale.ROOT)).toList();
    List<DataType> types =
        Arrays.stream(struct.fields()).map(StructField::dataType).map(numberType).toList();
    if (!names.containsAll(List.of("re", "im")) || !types.stream().allMatch(Numbers::isNumeric)) {
      return Optional.empty();
    }
    Real precision =
        types.stream().allMatch(FloatType.class::isInstance) ? Real.FLOAT : Real.DOUBLE;
    Function<String, Part> part =
        name ->
            new Part(
                name, names.indexOf(name), new Numbers(types.get(names.indexOf(name)), precision));
    return Optional.of(new Parts(part.apply("re"), part.apply("im")));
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
