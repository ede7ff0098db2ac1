package dev.twiddle.internal.array;

import java.io.Serializable;

/** The base of {@code Operation}: it lets other packages see a chain that users cannot. */
public abstract class Chained<I, O> implements Serializable {
  private static final long serialVersionUID = 1;

  private final ArrayChain<I, O> chain;

  protected Chained(ArrayChain<I, O> chain) {
    this.chain = chain;
  }

  public static <I, O> ArrayChain<I, O> chainOf(Chained<I, O> operation) {
    return operation.chain;
  }
}
