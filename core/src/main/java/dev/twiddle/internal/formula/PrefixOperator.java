package dev.twiddle.internal.formula;

/** An operator that stands before its one operand. */
public enum PrefixOperator {
  MINUS("-"),
  PLUS("+"),
  INVERT("~");

  private final String symbol;

  PrefixOperator(String symbol) {
    this.symbol = symbol;
  }

  public String symbol() {
    return symbol;
  }
}
