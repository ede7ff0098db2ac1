package dev.twiddle.internal.program;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.MatrixFunction;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.LiteralTable;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.Operand;
import dev.twiddle.internal.value.ValueType;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** A value of each row, such as {@code complex_abs(rfft(x))}. Equal terms are computed once. */
public sealed interface Term extends Serializable {
  ValueType type();

  default List<Term> operands() {
    return List.of();
  }

  /** This term with its operands and its options so many slots later. */
  default Term shiftedBy(int operandSlots, int optionSlots) {
    return this;
  }

  /** One of the row's arrays or stored spectra, by its slot in {@link Arguments#operands}. */
  record Column(int slot, ValueType type) implements Term {
    public Column(int slot, ElementType element) {
      this(slot, ValueType.vector(element));
    }

    @Override
    public Term shiftedBy(int operandSlots, int optionSlots) {
      return new Column(slot + operandSlots, type);
    }
  }

  /**
   * An array or a number that is the same for every row, and so is uploaded and transformed once.
   */
  record Literal(LiteralTable table, ValueType type) implements Term {
    /** The host transforms a literal, so a larger one is left to the device as an operand. */
    private static final int MOST_BYTES = 1 << 20;

    /** Empty for an array that must come with each row, as a bad one must to fail its row. */
    public static Optional<Term> of(ValueType type, Operand array) {
      if (type instanceof ValueType.Struct
          || type.hasOuterAxis()
          || type.element() == Word.BOOLEAN
          || type.element() == Word.LIMB
          || type.element() == Word.BYTE) {
        return Optional.empty();
      }
      try {
        long bytes = (long) array.length() * type.element().bytes();
        return bytes == 0 || bytes > MOST_BYTES
            ? Optional.empty()
            : Optional.of(new Literal(new LiteralTable(type.element(), array), type));
      } catch (BadRowException malformed) {
        return Optional.empty();
      }
    }
  }

  /**
   * A field of a struct, or a part of a complex array. The other fields are not computed for it.
   */
  record Field(Term struct, int ordinal) implements Term {
    @Override
    public ValueType type() {
      return struct.type().field(ordinal);
    }

    @Override
    public List<Term> operands() {
      return List.of(struct);
    }

    @Override
    public Term shiftedBy(int operandSlots, int optionSlots) {
      return new Field(struct.shiftedBy(operandSlots, optionSlots), ordinal);
    }
  }

  /**
   * A function applied to other terms.
   *
   * @param optionSlot its place in {@link Arguments#options}
   * @param lenient whether this is the {@code try_} twin, which gives NULL for its own bad rows
   */
  record Call(RowFunction function, List<Term> operands, int optionSlot, boolean lenient)
      implements Term {
    @Override
    public ValueType type() {
      return resultType(function, operands.stream().map(Term::type).toList());
    }

    /** Most functions act on each line of an operand that is a matrix. */
    public static ValueType resultType(RowFunction function, List<ValueType> operands) {
      if (function instanceof MatrixFunction ofWholes) {
        return ofWholes.resultType(operands);
      }
      ValueType ofOneSignal = function.type(operands.stream().map(ValueType::element).toList());
      return operands.stream().anyMatch(ValueType::hasOuterAxis)
          ? ofOneSignal.withOuterAxis()
          : ofOneSignal;
    }

    @Override
    public Term shiftedBy(int operandSlots, int optionSlots) {
      return new Call(
          function,
          operands.stream().map(term -> term.shiftedBy(operandSlots, optionSlots)).toList(),
          optionSlot + optionSlots,
          lenient);
    }

    /** Makes this call answer for a bad row. */
    public Rejection reject(BadRowException cause) {
      return new Rejection(this, cause);
    }
  }
}
