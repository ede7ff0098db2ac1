package dev.twiddle.internal.array;

import dev.twiddle.internal.value.Value;
import java.lang.reflect.Array;
import java.util.List;

/** Reads a real matrix of one or more lines as an array of those. */
public record MatrixReader<A>(ArrayForm<A> line) implements ValueReader<A[]> {
  @Override
  @SuppressWarnings("unchecked") // The array is made for the class of its lines.
  public A[] read(Value value) {
    Value.Matrix matrix = (Value.Matrix) value;
    List<A> lines = matrix.elements().split(matrix.lines()).stream().map(line::read).toList();
    return lines.toArray((A[]) Array.newInstance(lines.get(0).getClass(), lines.size()));
  }
}
