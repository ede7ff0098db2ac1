package dev.twiddle.spark.internal.expression;

import dev.twiddle.internal.batch.Arguments;
import dev.twiddle.internal.batch.Operand;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.function.Term;
import dev.twiddle.spark.internal.codec.OperandReader;
import dev.twiddle.spark.internal.codec.OptionReader;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;

/**
 * Nested calls as one term, with the expressions that supply its operands and options.
 *
 * @param operands by slot
 * @param options for each of {@link Term.Call#calls}
 */
public record CallChain(Term.Call term, List<Source> operands, List<Options> options)
    implements Serializable {
  private record Source(OperandReader reader, Expression value) implements Serializable {}

  private record Options(List<OptionReader> readers, List<Expression> values)
      implements Serializable {}

  public static CallChain of(TwiddleCall call) {
    List<Source> operands = new ArrayList<>();
    List<Options> options = new ArrayList<>();
    return new CallChain(termOf(call, operands, options), operands, options);
  }

  /** Evaluates the arguments for a row, and gives null if one makes the result NULL. */
  public @Nullable Arguments read(InternalRow row) {
    List<Operand> arrays = new ArrayList<>();
    List<RowOptions> given = new ArrayList<>();
    for (Source operand : operands) {
      Object value = operand.value().eval(row);
      if (value == null) {
        return null;
      }
      arrays.add(operand.reader().read(value));
    }
    for (Options ofCall : options) {
      RowOptions values = OptionReader.read(ofCall.readers(), ofCall.values(), row);
      if (values == null) {
        return null;
      }
      given.add(values);
    }
    return new Arguments(arrays, given);
  }

  private static Term.Call termOf(TwiddleCall call, List<Source> operands, List<Options> options) {
    List<Term> terms = new ArrayList<>();
    Callee callee = call.callee();
    List<Expression> children = call.arguments;
    for (int i = 0; i < callee.operandCount(); i++) {
      Expression operand = children.get(i);
      if (operand instanceof TwiddleCall inner && call.fusesWith(inner)) {
        terms.add(termOf(inner, operands, options));
      } else {
        OperandReader reader = callee.reader(i, operand.dataType());
        terms.add(new Term.Operand(operands.size(), reader.type()));
        operands.add(new Source(reader, operand));
      }
    }
    options.add(
        new Options(
            callee.options(),
            List.copyOf(children.subList(callee.operandCount(), children.size()))));
    return new Term.Call(callee.function(), terms, callee.lenient());
  }
}
