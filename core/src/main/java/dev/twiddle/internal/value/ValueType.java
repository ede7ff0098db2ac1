package dev.twiddle.internal.value;

import dev.twiddle.internal.ring.Binary;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;

/** The type of a value. It is known when a query is analysed; each row has its own lengths. */
public sealed interface ValueType extends Serializable {

  /** The type of this result for each signal of a matrix. */
  ValueType withOuterAxis();

  /** The type of what this value holds for one signal. */
  default ValueType withoutOuterAxis() {
    return this;
  }

  default boolean hasOuterAxis() {
    return !equals(withoutOuterAxis());
  }

  /** The type of a struct's field, or of a complex array's {@code re} (0) or {@code im} (1). */
  default ValueType field(int ordinal) {
    throw new IllegalArgumentException(this + " has no field " + ordinal);
  }

  /** The elements of an array, or of a spectrum's power. */
  default ElementType element() {
    return field(1).element();
  }

  /**
   * The value of this type that a graph's result stands for. A graph has a scalar as an array of
   * one element, of either precision, and has booleans as ints.
   */
  default Value fromGraph(Value result) {
    return result;
  }

  static Array vector(ElementType element) {
    return new Array(element, /* isMatrix= */ false);
  }

  /** The first field of a spectrum. The signals of a matrix have it in common. */
  static Field frequencies() {
    return new Field("freq", vector(Real.DOUBLE), /* isShared= */ true);
  }

  static Struct spectrum(ElementType power) {
    return Struct.of(frequencies(), new Field("power", vector(power)));
  }

  /** One number. */
  record Scalar(ElementType element) implements ValueType {
    @Override
    public ValueType withOuterAxis() {
      return vector(element);
    }

    @Override
    public ValueType field(int ordinal) {
      return new Scalar(((Complex) element).real());
    }

    @Override
    public Value fromGraph(Value result) {
      if (!(result instanceof ArrayValue array)) {
        return result;
      }
      if (element instanceof Complex) {
        return Value.Struct.of(
            field(0).fromGraph(array.part(0)), field(1).fromGraph(array.part(1)));
      }
      if (element instanceof Real precision) {
        return Value.Scalar.of(precision, array.real(0));
      }
      if (Binary.holds(element)) {
        return array;
      }
      long integer = Values.read(array.type(), array.row()).words()[0];
      if (element == Word.BOOLEAN) {
        return new Value.Flag(integer != 0);
      }
      return new Value.Scalar(
          element.bytes() == Long.BYTES ? (Number) integer : (Number) (int) integer);
    }
  }

  /** Numbers along one axis, or along two with the signals or frames on the outer one. */
  record Array(ElementType element, boolean isMatrix) implements ValueType {
    @Override
    public ValueType withOuterAxis() {
      if (isMatrix) {
        throw new IllegalArgumentException("the result would have three axes");
      }
      return new Array(element, /* isMatrix= */ true);
    }

    @Override
    public ValueType withoutOuterAxis() {
      return vector(element);
    }

    @Override
    public ValueType field(int ordinal) {
      return new Array(((Complex) element).real(), isMatrix);
    }

    @Override
    public Value fromGraph(Value result) {
      if (element != Word.BOOLEAN) {
        return result;
      }
      return result instanceof Value.Matrix matrix
          ? new Value.Matrix(new ArrayValue(element, matrix.elements().row()), matrix.lines())
          : new ArrayValue(element, ((ArrayValue) result).row());
    }
  }

  /** Named values. */
  record Struct(List<Field> fields) implements ValueType {
    public static Struct of(Field... fields) {
      return new Struct(List.of(fields));
    }

    @Override
    public ValueType withOuterAxis() {
      return withEachField(ValueType::withOuterAxis);
    }

    @Override
    public ValueType withoutOuterAxis() {
      return withEachField(ValueType::withoutOuterAxis);
    }

    @Override
    public ValueType field(int ordinal) {
      return fields.get(ordinal).type();
    }

    private Struct withEachField(UnaryOperator<ValueType> change) {
      return new Struct(
          fields.stream()
              .map(
                  each ->
                      each.isShared() ? each : new Field(each.name(), change.apply(each.type())))
              .toList());
    }
  }

  /**
   * A field of a struct.
   *
   * @param isShared whether it is the same for every signal of a matrix, and so gains no axis
   */
  record Field(String name, ValueType type, boolean isShared) implements Serializable {
    public Field(String name, ValueType type) {
      this(name, type, /* isShared= */ false);
    }
  }

  /** Any count of values that are not plain numbers, such as the peaks of a spectrum. */
  record Sequence(ValueType item) implements ValueType {
    @Override
    public ValueType withOuterAxis() {
      return new Sequence(this);
    }
  }
}
