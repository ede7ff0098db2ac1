package dev.twiddle.spark.internal.expression;

import dev.twiddle.internal.batch.Arguments;
import dev.twiddle.internal.batch.Operand;
import dev.twiddle.internal.function.Term;
import dev.twiddle.spark.internal.Seqs;
import dev.twiddle.spark.internal.codec.OperandReader;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;

/**
 * Nested calls as one term, with the expressions that supply its operands and sizes.
 *
 * @param arguments the operands by slot, and then the sizes
 */
public record CallChain(Term.Call term, List<OperandReader> readers, List<Expression> arguments)
    implements Serializable {

  public static CallChain of(TwiddleCall call) {
    Builder builder = new Builder();
    Term.Call term = builder.termOf(call);
    builder.operands.addAll(builder.sizes);
    return new CallChain(term, builder.readers, builder.operands);
  }

  public CallChain withArguments(UnaryOperator<Expression> change) {
    return new CallChain(term, readers, arguments.stream().map(change).toList());
  }

  /** Evaluates the arguments for a row, and gives null if any of them is NULL. */
  public @Nullable Arguments read(InternalRow row) {
    List<Operand> operands = new ArrayList<>();
    List<Long> sizes = new ArrayList<>();
    boolean anyNull = false;
    for (int i = 0; i < arguments.size(); i++) {
      Object value = arguments.get(i).eval(row);
      if (value == null) {
        anyNull = true;
      } else if (i < readers.size()) {
        operands.add(readers.get(i).read(value));
      } else {
        sizes.add(((Number) value).longValue());
      }
    }
    return anyNull ? null : new Arguments(operands, sizes);
  }

  private static final class Builder {
    final List<OperandReader> readers = new ArrayList<>();
    final List<Expression> operands = new ArrayList<>();
    final List<Expression> sizes = new ArrayList<>();

    Term.Call termOf(TwiddleCall call) {
      List<Term> terms = new ArrayList<>();
      Callee callee = call.callee();
      List<Expression> children = Seqs.toJava(call.children());
      for (int i = 0; i < callee.operandCount(); i++) {
        Expression operand = children.get(i);
        if (operand instanceof TwiddleCall inner && call.fusesWith(inner)) {
          terms.add(termOf(inner));
        } else {
          OperandReader reader = callee.reader(i, operand.dataType());
          terms.add(new Term.Operand(readers.size(), reader.type()));
          readers.add(reader);
          operands.add(operand);
        }
      }
      sizes.addAll(children.subList(callee.operandCount(), children.size()));
      return new Term.Call(callee.function(), terms, callee.lenient());
    }
  }
}
