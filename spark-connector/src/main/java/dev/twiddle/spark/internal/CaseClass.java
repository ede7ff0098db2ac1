package dev.twiddle.spark.internal;

import java.util.List;

/**
 * Scala's {@code Product} for a tree node written in Java. Catalyst copies a node by passing these
 * elements to its one constructor.
 */
public interface CaseClass extends scala.Product {
  /** The constructor's arguments, in their order. */
  List<Object> product();

  @Override
  default int productArity() {
    return product().size();
  }

  @Override
  default Object productElement(int index) {
    return product().get(index);
  }

  @Override
  default boolean canEqual(Object other) {
    return getClass().isInstance(other);
  }
}
