package dev.twiddle.internal.graph;

/** An integer expression: where a gather reads, or where a pass loads and stores. */
public sealed interface Index {

  record Literal(long value) implements Index {}

  record Binary(Operator operator, Index left, Index right) implements Index {}

  /** The length that a row has in a ragged operand, from 1 to {@link RaggedAxis#MOST_SAMPLES}. */
  record Length(int operand) implements Index {}

  /** A value that is known only while a row is computed. */
  enum Variable implements Index {
    /** The position in the node that is being computed. */
    POSITION,
    /** The 64-bit number of a slab's first column in its whole matrix. */
    OFFSET,
    /** In a pass, the piece of the row that a line belongs to. */
    BLOCK,
    /** In a pass, the position along a line. */
    POINT,
    /** In a pass, the line within its work-group. */
    LANE,
    /** In a pass, the column of the work-group's first line. */
    FIRST_COLUMN,
    /** In a pass, the matrix that the work-group's lines belong to. */
    SHEET
  }

  /** A divisor is a literal, and nothing that is divided is negative where its value is used. */
  enum Operator {
    PLUS,
    MINUS,
    TIMES,
    DIVIDED_BY,
    MODULO,
    MIN,
    /** The left operand with its lowest bits, as many as the right one says, in opposite order. */
    REVERSED,
    /** One if the left operand is the smaller, else zero. */
    BELOW;

    public long apply(long a, long b) {
      return switch (this) {
        case PLUS -> a + b;
        case MINUS -> a - b;
        case TIMES -> a * b;
        case DIVIDED_BY -> a / b;
        case MODULO -> a % b;
        case MIN -> Math.min(a, b);
        case REVERSED -> b == 0 ? 0 : Long.reverse(a) >>> (Long.SIZE - b);
        case BELOW -> a < b ? 1 : 0;
      };
    }
  }

  /** As a condition, any value but zero holds. */
  static Index always() {
    return of(1);
  }

  static Index of(long value) {
    return new Literal(value);
  }

  default Index plus(Index other) {
    return combine(Operator.PLUS, this, other);
  }

  default Index plus(long offset) {
    return offset < 0 ? minus(of(-offset)) : plus(of(offset));
  }

  default Index minus(Index other) {
    return combine(Operator.MINUS, this, other);
  }

  default Index times(Index other) {
    return combine(Operator.TIMES, this, other);
  }

  default Index times(long factor) {
    return times(of(factor));
  }

  default Index dividedBy(long divisor) {
    return combine(Operator.DIVIDED_BY, this, of(divisor));
  }

  default Index modulo(long divisor) {
    return combine(Operator.MODULO, this, of(divisor));
  }

  default Index min(Index other) {
    return combine(Operator.MIN, this, other);
  }

  /** For a value below a power of two, the place that bit-reversed order gives it. */
  default Index reversed(int powerOfTwo) {
    return combine(Operator.REVERSED, this, of(Integer.numberOfTrailingZeros(powerOfTwo)));
  }

  default Index below(long bound) {
    return combine(Operator.BELOW, this, of(bound));
  }

  default Index below(Index bound) {
    return combine(Operator.BELOW, this, bound);
  }

  default Index atLeast(long bound) {
    return combine(Operator.BELOW, of(bound - 1), this);
  }

  /** This expression with {@code value} in place of a variable. */
  default Index with(Variable variable, Index value) {
    if (this instanceof Binary binary) {
      return combine(
          binary.operator(),
          binary.left().with(variable, value),
          binary.right().with(variable, value));
    }
    return equals(variable) ? value : this;
  }

  /** This expression for a row that has these lengths, by operand. */
  default Index withLengths(int[] lengths) {
    if (this instanceof Binary binary) {
      return combine(
          binary.operator(),
          binary.left().withLengths(lengths),
          binary.right().withLengths(lengths));
    }
    return this instanceof Length length ? of(lengths[length.operand()]) : this;
  }

  /** The value of an expression that has no variable, for a row that has these lengths. */
  default long valueFor(int[] lengths) {
    if (this instanceof Binary binary) {
      return binary
          .operator()
          .apply(binary.left().valueFor(lengths), binary.right().valueFor(lengths));
    }
    return this instanceof Length length ? lengths[length.operand()] : ((Literal) this).value();
  }

  /** The same for a row whose every operand is as long as a ragged one can be. */
  default long valueForLongestRows() {
    if (this instanceof Binary binary) {
      return binary
          .operator()
          .apply(binary.left().valueForLongestRows(), binary.right().valueForLongestRows());
    }
    return this instanceof Length ? RaggedAxis.MOST_SAMPLES : ((Literal) this).value();
  }

  default boolean usesLengths() {
    return this instanceof Binary binary
        ? binary.left().usesLengths() || binary.right().usesLengths()
        : this instanceof Length;
  }

  default boolean uses(Variable variable) {
    return this instanceof Binary binary
        ? binary.left().uses(variable) || binary.right().uses(variable)
        : equals(variable);
  }

  /**
   * Folds constants and identities, so that generated kernels read as a person would write them.
   */
  private static Index combine(Operator operator, Index left, Index right) {
    if (left instanceof Literal a && right instanceof Literal b) {
      return of(operator.apply(a.value(), b.value()));
    }
    Index whole = new Binary(operator, left, right);
    return switch (operator) {
      case PLUS -> left.equals(of(0)) ? right : right.equals(of(0)) ? left : whole;
      case MINUS -> right.equals(of(0)) ? left : whole;
      case TIMES -> left.equals(of(1)) ? right : right.equals(of(1)) ? left : whole;
      case DIVIDED_BY -> right.equals(of(1)) ? left : whole;
      case MODULO -> right.equals(of(1)) ? of(0) : whole;
      case REVERSED -> right.equals(of(0)) || right.equals(of(1)) ? left : whole;
      case MIN, BELOW -> whole;
    };
  }
}
