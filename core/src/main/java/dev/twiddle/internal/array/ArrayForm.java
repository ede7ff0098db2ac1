package dev.twiddle.internal.array;

import dev.twiddle.ComplexArray;
import dev.twiddle.internal.batch.Operand;
import dev.twiddle.internal.batch.Result;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;

/**
 * The Java type that holds a row, and its bulk copies into and out of a batch.
 *
 * @param <A> a primitive array, or a {@link ComplexArray} of two
 */
public sealed interface ArrayForm<A> extends Serializable {

  ElementType type();

  int length(A array);

  void write(A array, ByteBuffer row);

  A read(Result result);

  default Operand operand(A array) {
    return Operand.of(() -> length(array), row -> write(array, row));
  }

  /** An array of floats, doubles, ints or longs, as its type says. */
  record Primitive<A>(ElementType type) implements ArrayForm<A> {
    public static final ArrayForm<float[]> FLOATS = new Primitive<>(Real.FLOAT);
    public static final ArrayForm<double[]> DOUBLES = new Primitive<>(Real.DOUBLE);
    public static final ArrayForm<int[]> INTS = new Primitive<>(Word.INT);
    public static final ArrayForm<long[]> LONGS = new Primitive<>(Word.LONG);

    @Override
    public int length(A array) {
      return java.lang.reflect.Array.getLength(array);
    }

    @Override
    public void write(A array, ByteBuffer row) {
      if (type == Real.FLOAT) {
        row.asFloatBuffer().put((float[]) array);
      } else if (type == Real.DOUBLE) {
        row.asDoubleBuffer().put((double[]) array);
      } else if (type == Word.INT) {
        row.asIntBuffer().put((int[]) array);
      } else {
        row.asLongBuffer().put((long[]) array);
      }
    }

    @Override
    @SuppressWarnings("unchecked") // The constants above pair each type with its array class.
    public A read(Result result) {
      ByteBuffer row = result.row();
      int length = result.length();
      if (type == Real.FLOAT) {
        return (A) FloatBuffer.allocate(length).put(row.asFloatBuffer()).array();
      }
      if (type == Real.DOUBLE) {
        return (A) DoubleBuffer.allocate(length).put(row.asDoubleBuffer()).array();
      }
      if (type == Word.INT) {
        return (A) IntBuffer.allocate(length).put(row.asIntBuffer()).array();
      }
      // A small modulus that was given as a long has 32-bit residues, which this widens.
      return (A) Values.read(result.type(), row).words();
    }
  }

  /** Two arrays of floats or doubles. */
  record Pair<A>(ArrayForm<A> part) implements ArrayForm<ComplexArray<A>> {
    @Override
    public Complex type() {
      return ((Real) part.type()).complex();
    }

    @Override
    public int length(ComplexArray<A> array) {
      return Operand.complexLength(part.length(array.re()), part.length(array.im()));
    }

    @Override
    public void write(ComplexArray<A> array, ByteBuffer row) {
      part.write(array.re(), Result.plane(row, type(), 0));
      part.write(array.im(), Result.plane(row, type(), 1));
    }

    @Override
    public ComplexArray<A> read(Result result) {
      return ComplexArray.of(
          part.read(new Result(part.type(), result.plane(0))),
          part.read(new Result(part.type(), result.plane(1))));
    }
  }
}
