package dev.twiddle.spark.internal.codec;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.Operand;
import dev.twiddle.internal.value.SpectrumOperand;
import java.io.Serializable;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads real or complex arrays and matrices, and spectra whose power is one of those. */
public record ArrayOrSpectrumReader(OperandReader values, @Nullable FieldReader freq)
    implements Serializable {
  /** The reader for a type, if its values lie in a domain that is real or complex. */
  public static Optional<ArrayOrSpectrumReader> of(DataType type, Domain domain) {
    int freqField = OperandReader.firstField(type, Domain.SPECTRUM);
    if (freqField < 0 || !(type instanceof StructType spectrum)) {
      return valuesOf(type, domain).map(values -> new ArrayOrSpectrumReader(values, null));
    }
    return FieldReader.of(type, "freq", freqField)
        .filter(freq -> !freq.reader().isMatrix())
        .flatMap(
            freq ->
                valuesOf(spectrum.apply(1 - freqField).dataType(), domain)
                    .map(power -> new ArrayOrSpectrumReader(power, freq.as(Real.DOUBLE))));
  }

  private static Optional<OperandReader> valuesOf(DataType type, Domain domain) {
    return OperandReader.of(type, domain, OperandReader.firstField(type, domain));
  }

  public boolean isSpectrum() {
    return freq != null;
  }

  /** A view of a value that is not NULL. */
  public Operand read(Object value) {
    if (freq == null) {
      return values.read(value);
    }
    InternalRow spectrum = (InternalRow) value;
    int power = 1 - freq.ordinal();
    if (spectrum.isNullAt(power)) {
      throw new BadRowException("power is NULL");
    }
    return new SpectrumOperand(
        freq.read(spectrum),
        values.read(
            values instanceof OperandReader.StructOfArrays
                ? spectrum.getStruct(power, 2)
                : spectrum.getArray(power)));
  }
}
