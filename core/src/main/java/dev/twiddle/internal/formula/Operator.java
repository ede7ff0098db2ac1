package dev.twiddle.internal.formula;

/** An operator that stands between two operands. */
public enum Operator {
  LESS("<", Precedence.COMPARISON),
  LESS_OR_EQUAL("<=", Precedence.COMPARISON),
  GREATER(">", Precedence.COMPARISON),
  GREATER_OR_EQUAL(">=", Precedence.COMPARISON),
  EQUAL("==", Precedence.COMPARISON),
  NOT_EQUAL("!=", Precedence.COMPARISON),
  OR("|", Precedence.OR),
  AND("&", Precedence.AND),
  ADD("+", Precedence.SUM),
  SUBTRACT("-", Precedence.SUM),
  MULTIPLY("*", Precedence.PRODUCT),
  DIVIDE("/", Precedence.PRODUCT),
  FLOOR_DIVIDE("//", Precedence.PRODUCT),
  REMAINDER("%", Precedence.PRODUCT),
  MATRIX_MULTIPLY("@", Precedence.PRODUCT),
  POWER("**", Precedence.POWER);

  /** Python's levels of precedence, from the loosest to the tightest. */
  enum Precedence {
    COMPARISON,
    OR,
    AND,
    SUM,
    PRODUCT,
    POWER
  }

  private final String symbol;
  private final Precedence precedence;

  Operator(String symbol, Precedence precedence) {
    this.symbol = symbol;
    this.precedence = precedence;
  }

  public String symbol() {
    return symbol;
  }

  public boolean isComparison() {
    return precedence == Precedence.COMPARISON;
  }

  Precedence precedence() {
    return precedence;
  }
}
