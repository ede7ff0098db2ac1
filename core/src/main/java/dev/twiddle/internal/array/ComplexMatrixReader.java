package dev.twiddle.internal.array;

import dev.twiddle.ComplexArray;
import dev.twiddle.internal.value.Value;

/** Reads a complex matrix as one of real parts and one of imaginary parts. */
public record ComplexMatrixReader<A>(MatrixReader<A> part)
    implements ValueReader<ComplexArray<A[]>> {
  @Override
  public ComplexArray<A[]> read(Value value) {
    Value.Matrix matrix = (Value.Matrix) value;
    return ComplexArray.of(plane(matrix, 0), plane(matrix, 1));
  }

  private A[] plane(Value.Matrix matrix, int plane) {
    return part.read(new Value.Matrix(matrix.elements().part(plane), matrix.lines()));
  }
}
