package dev.twiddle.internal.library.exact;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.formula.Expression;
import dev.twiddle.internal.formula.Expression.Call;
import dev.twiddle.internal.formula.Expression.Chain;
import dev.twiddle.internal.formula.Expression.Link;
import dev.twiddle.internal.formula.Expression.Name;
import dev.twiddle.internal.formula.Expression.Unary;
import dev.twiddle.internal.formula.Formula;
import dev.twiddle.internal.formula.Operator;
import dev.twiddle.internal.formula.PrefixOperator;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Compiles the parts of a formula that are plain integers and not residues: exponents, indices,
 * shifts and lengths. The host knows them before the graph is built.
 */
final class IntegerCompiler {
  /** More than a formula's longest literal has, and few enough that no product is slow. */
  private static final int MOST_BITS = 1 << 16;

  private static final Set<Operator> ARITHMETIC =
      Set.of(
          Operator.ADD,
          Operator.SUBTRACT,
          Operator.MULTIPLY,
          Operator.FLOOR_DIVIDE,
          Operator.REMAINDER,
          Operator.POWER);

  private static final String WANTED =
      "An integer is needed here, made of literals, operands that are numbers and len(), with + - * // % **.";

  private final ResidueCompiler residues;
  private final Formula formula;
  private final Set<Integer> sizes = new HashSet<>();

  /** An integer, for the rows of any shape. */
  interface Code {
    BigInteger of(ResidueRows rows);
  }

  private record Known(BigInteger value) implements Code {
    @Override
    public BigInteger of(ResidueRows rows) {
      return value;
    }
  }

  IntegerCompiler(ResidueCompiler residues, Formula formula) {
    this.residues = residues;
    this.formula = formula;
  }

  /** The places of the operands that were needed as integers so far. */
  Set<Integer> sizes() {
    return Set.copyOf(sizes);
  }

  static Code known(long value) {
    return new Known(BigInteger.valueOf(value));
  }

  /** Whether an expression is made of plain integers alone. */
  boolean takes(Expression expression) {
    if (expression instanceof Chain chain) {
      return takes(chain.first()) && chain.links().stream().allMatch(link -> takes(link.operand()));
    }
    if (expression instanceof Unary unary) {
      return takes(unary.operand());
    }
    return expression instanceof Expression.Number
        || (expression instanceof Name && !residues.compile(expression).isArray())
        || (expression instanceof Call call && call.name().equals("len"));
  }

  Code compile(Expression expression) {
    if (expression instanceof Expression.Number number
        && number.kind() == Expression.Number.Kind.INTEGER) {
      return new Known(number.toBigInteger());
    }
    if (expression instanceof Name name && !residues.compile(name).isArray()) {
      int place = formula.parameters().indexOf(name.name());
      sizes.add(place);
      return rows -> rows.size(place);
    }
    if (expression instanceof Unary unary && unary.operator() != PrefixOperator.INVERT) {
      Operator sign = unary.operator() == PrefixOperator.MINUS ? Operator.SUBTRACT : Operator.ADD;
      return chain(known(0), List.of(new Link(unary.position(), sign, unary.operand())));
    }
    if (expression instanceof Chain chain) {
      return chain(compile(chain.first()), chain.links());
    }
    if (expression instanceof Call call && call.name().equals("len")) {
      ResidueCompiler.Code array = new ResidueCall(residues, call, "x").array(0);
      return rows -> BigInteger.valueOf(array.of(rows).length());
    }
    throw formula.error(expression.position(), WANTED);
  }

  /** The step of a slice or of a range, which is 1 if it is left out. */
  Code step(@Nullable Expression expression) {
    if (expression == null) {
      return known(1);
    }
    Code step = compile(expression);
    if (step.equals(known(0))) {
      throw formula.error(expression.position(), "A step cannot be zero.");
    }
    return rows -> {
      BigInteger value = step.of(rows);
      if (value.signum() == 0) {
        throw new BadRowException(residues.fault(expression.position(), "a step is zero"));
      }
      return value;
    };
  }

  /** Literals alone are computed now, so that a mistake among them fails the analysis. */
  private Code chain(Code first, List<Link> links) {
    List<Code> operands = new ArrayList<>(List.of(first));
    for (Link link : links) {
      if (!ARITHMETIC.contains(link.operator())) {
        throw formula.error(link.position(), WANTED);
      }
      operands.add(compile(link.operand()));
    }
    if (operands.stream().allMatch(Known.class::isInstance)) {
      return new Known(
          fold(
              operands.stream().map(each -> ((Known) each).value()).toList(),
              links,
              formula::error));
    }
    return rows ->
        fold(
            operands.stream().map(each -> each.of(rows)).toList(),
            links,
            (position, cause) -> new BadRowException(residues.fault(position, cause)));
  }

  private static BigInteger fold(
      List<BigInteger> values,
      List<Link> links,
      BiFunction<Integer, String, RuntimeException> error) {
    BigInteger result = values.get(0);
    for (int i = 0; i < links.size(); i++) {
      try {
        result = apply(links.get(i).operator(), result, values.get(i + 1));
      } catch (ArithmeticException undefined) {
        throw error.apply(links.get(i).position(), String.valueOf(undefined.getMessage()));
      }
    }
    return result;
  }

  private static BigInteger apply(Operator operator, BigInteger a, BigInteger b) {
    BigInteger result =
        switch (operator) {
          case ADD -> a.add(b);
          case SUBTRACT -> a.subtract(b);
          case MULTIPLY -> a.multiply(b);
          case FLOOR_DIVIDE -> floorDivide(a, b);
          case REMAINDER -> a.subtract(floorDivide(a, b).multiply(b));
          default -> power(a, b);
        };
    checkBits(BigInteger.valueOf(result.bitLength()));
    return result;
  }

  private static BigInteger floorDivide(BigInteger a, BigInteger b) {
    if (b.signum() == 0) {
      throw new ArithmeticException("An integer is divided by zero.");
    }
    BigInteger[] parts = a.divideAndRemainder(b);
    return parts[1].signum() * b.signum() < 0 ? parts[0].subtract(BigInteger.ONE) : parts[0];
  }

  private static BigInteger power(BigInteger base, BigInteger exponent) {
    if (exponent.signum() < 0) {
      throw new ArithmeticException("A negative power is no integer.");
    }
    checkBits(exponent.multiply(BigInteger.valueOf(Math.max(1, base.bitLength() - 1))));
    return base.pow(exponent.intValue());
  }

  private static void checkBits(BigInteger bits) {
    if (bits.compareTo(BigInteger.valueOf(MOST_BITS)) > 0) {
      throw new ArithmeticException(
          "An exponent, an index or a length may have at most " + MOST_BITS + " bits.");
    }
  }
}
