package dev.twiddle.internal.formula;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A part of a formula. A tree is at most a few nodes deep for each level of nesting in its text, so
 * it may be walked by recursion.
 */
public sealed interface Expression {
  /** The index in the formula's text at which an error about this expression points. */
  int position();

  /**
   * A literal, which has no sign.
   *
   * @param digits its value in decimal, without underscores or the {@code j} of an imaginary one
   */
  @SuppressWarnings("JavaLangClash")
  record Number(int position, Kind kind, String digits) implements Expression {
    /** {@code 2}, {@code 2.0} or {@code 2j}. */
    public enum Kind {
      INTEGER,
      REAL,
      IMAGINARY
    }

    /** The exact value of a literal whose kind is {@link Kind#INTEGER}. */
    public BigInteger toBigInteger() {
      return new BigInteger(digits);
    }

    public BigDecimal toBigDecimal() {
      return new BigDecimal(digits);
    }

    /** The nearest double. */
    public double toDouble() {
      return Double.parseDouble(digits);
    }
  }

  /** A parameter, or a constant such as {@code pi} or {@code True}. */
  record Name(int position, String name) implements Expression {}

  record Unary(int position, PrefixOperator operator, Expression operand) implements Expression {}

  /**
   * Operands joined by operators of one precedence, which apply from left to right: {@code a - b +
   * c}. A comparison or a power has one link; {@code a ** b ** c} is {@code a ** (b ** c)}.
   *
   * @param position that of the first operand
   */
  record Chain(int position, Expression first, List<Link> links) implements Expression {
    public Chain {
      links = List.copyOf(links);
    }
  }

  /** An operator of a {@link Chain}, at its position, and the operand on its right. */
  record Link(int position, Operator operator, Expression operand) {}

  /** A call of a function. Its keywords keep the order of the text. */
  record Call(
      int position, String name, List<Expression> arguments, Map<String, Expression> keywords)
      implements Expression {
    public Call {
      arguments = List.copyOf(arguments);
      keywords = Collections.unmodifiableMap(new LinkedHashMap<>(keywords));
    }
  }

  /** A tuple {@code (a, b)} or a list {@code [a, b]}, which may be empty. */
  record Sequence(int position, List<Expression> items) implements Expression {
    public Sequence {
      items = List.copyOf(items);
    }
  }

  /**
   * {@code target[i, a:b]}, with at least one index.
   *
   * @param position that of the opening bracket
   */
  record Subscript(int position, Expression target, List<Expression> indices)
      implements Expression {
    public Subscript {
      indices = List.copyOf(indices);
    }
  }

  /**
   * {@code start:stop:step}, which is only ever an index of a {@link Subscript}. A part that is
   * left out, or is {@code None}, is null.
   */
  record Slice(
      int position,
      @Nullable Expression start,
      @Nullable Expression stop,
      @Nullable Expression step)
      implements Expression {}

  record None(int position) implements Expression {}
}
