package dev.twiddle.internal.function;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.user.UserStep;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A chain of nested calls over a row's operands, such as {@code complex_abs(rfft(x))}. */
public sealed interface Term extends Serializable {
  ElementType type();

  /** This term with its operands this many slots later. */
  default Term shiftedBy(int slots) {
    if (this instanceof Call call) {
      return new Call(
          call.function(),
          call.operands().stream().map(term -> term.shiftedBy(slots)).toList(),
          call.lenient());
    }
    return new Operand(((Operand) this).slot() + slots, type());
  }

  /** One of the row's arrays. Slots count the operands of a whole term from left to right. */
  record Operand(int slot, ElementType type) implements Term {}

  /**
   * A function applied to other terms.
   *
   * @param lenient whether this is the {@code try_} twin, which gives NULL for its own bad rows
   */
  record Call(RowFunction function, List<Term> operands, boolean lenient) implements Term {
    public Call(RowFunction function, Term operand) {
      this(function, List.of(operand), false);
    }

    @Override
    public ElementType type() {
      return function.resultType(operands.stream().map(Term::type).toList());
    }

    /** Makes this call answer for a bad row. */
    public Rejection reject(BadRowException cause) {
      return new Rejection(function.sqlName() + ": " + cause.getMessage(), lenient);
    }

    /** Every call in this one, operands first, and this one last. */
    public List<Call> calls() {
      Stream<Call> inner =
          operands.stream()
              .flatMap(term -> term instanceof Call call ? call.calls().stream() : Stream.of());
      return Stream.concat(inner, Stream.of(this)).toList();
    }

    /** The name of a user's kernel that only a device can run. */
    public Optional<String> stepWithoutJvmForm() {
      return calls().stream()
          .map(Call::function)
          .filter(each -> each instanceof UserStep step && step.host() == null)
          .map(RowFunction::sqlName)
          .findFirst();
    }

    /** The call that takes each operand directly, by slot. */
    public List<Call> readers() {
      return operands.stream()
          .flatMap(term -> term instanceof Call call ? call.readers().stream() : Stream.of(this))
          .toList();
    }
  }
}
