package dev.twiddle.spark.internal.expression;

import dev.twiddle.internal.formula.Advice;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.ValueType;
import dev.twiddle.spark.internal.codec.OperandReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedArgumentExpression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.StringType;

/** The operands that a call gives its formula. Mistakes are {@link IllegalArgumentException}s. */
final class FormulaOperands {
  private FormulaOperands() {}

  /** One operand for each of the formula's names. Those that are given by name come last. */
  static List<Expression> inOrder(List<String> names, List<Expression> given) {
    if (given.size() != names.size()) {
      throw new IllegalArgumentException(
          "the formula names "
              + names.size()
              + (names.size() == 1 ? " operand (" : " operands (")
              + String.join(", ", names)
              + "), but the call gives "
              + given.size());
    }
    Map<String, Expression> byName = new HashMap<>();
    for (int i = 0; i < given.size(); i++) {
      if (!(given.get(i) instanceof NamedArgumentExpression named)) {
        byName.put(names.get(i), given.get(i));
      } else if (!names.contains(named.key())) {
        throw new IllegalArgumentException(
            "the formula has no operand named "
                + named.key()
                + "."
                + Advice.didYouMean(named.key(), names));
      } else if (byName.put(named.key(), named.value()) != null) {
        throw new IllegalArgumentException(named.key() + " is given twice");
      }
    }
    return names.stream().map(byName::get).toList();
  }

  static ValueType typeOf(String name, Expression operand, Domain domain) {
    if (domain.isExact() && isInteger(operand)) {
      boolean isBigint = operand.dataType() instanceof LongType;
      return new ValueType.Scalar(isBigint ? Word.LONG : Word.WIDE);
    }
    String wanted = (domain.isExact() ? "an integer, or " : "") + OperandReader.describe(domain);
    BoundArguments.checked(name, operand, wanted, type -> typeOf(type, domain).isPresent());
    return typeOf(operand.dataType(), domain).orElseThrow();
  }

  /** A number with no fraction, or a constant string of digits, which may pass Spark's numbers. */
  private static boolean isInteger(Expression operand) {
    DataType type = operand.dataType();
    if (type instanceof StringType) {
      return operand.foldable()
          && String.valueOf(BoundArguments.replaced(operand).eval(null))
              .matches("[+-]?[0-9]{1,10000}");
    }
    return type instanceof IntegralType
        || (type instanceof DecimalType decimal && decimal.scale() == 0);
  }

  private static Optional<ValueType> typeOf(DataType type, Domain domain) {
    return OperandReader.of(type, domain, OperandReader.firstField(type, domain))
        .map(OperandReader::type);
  }
}
