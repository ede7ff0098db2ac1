package dev.twiddle.spark.internal.expression;

import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.spark.internal.codec.OperandReader;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;

/**
 * What a call does to its children, as analysis settled it.
 *
 * @param lenient whether it is the twin that gives NULL for a bad row
 * @param realFields for each operand, its {@link OperandReader#realField}
 */
public record Callee(RowFunction function, boolean lenient, List<Integer> realFields)
    implements Serializable {
  static final String TWIN_PREFIX = "try_";

  static Callee of(RowFunction function, boolean lenient, List<Expression> children) {
    List<Expression> operands = children.subList(0, children.size() - function.perRowSizes());
    return new Callee(
        function,
        lenient,
        operands.stream().map(Expression::dataType).map(OperandReader::realField).toList());
  }

  String name() {
    return (lenient ? TWIN_PREFIX : "") + function.name();
  }

  int operandCount() {
    return realFields.size();
  }

  OperandReader reader(int operand, DataType type) {
    return OperandReader.of(type, function.domain(), realFields.get(operand)).orElseThrow();
  }
}
