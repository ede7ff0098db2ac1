package dev.twiddle.spark.internal.expression;

import org.apache.spark.sql.catalyst.expressions.Expression;

/** A function that is a Catalyst expression of its own, such as an aggregate. */
@FunctionalInterface
public interface CatalystFunction {
  /** Throws {@link IllegalArgumentException} at an argument that it cannot take. */
  Expression call(BoundArguments given);

  /** The function that gives NULL for a bad row. Only one that is declared with a twin is asked. */
  default CatalystFunction twin() {
    throw new UnsupportedOperationException("this function has no twin");
  }
}
