package dev.twiddle.internal.array;

import java.io.Serializable;

/** The base of a public class: it lets other packages see an inside that users cannot. */
public abstract class Facade<T extends Serializable> implements Serializable {
  private static final long serialVersionUID = 1;

  private final T inside;

  protected Facade(T inside) {
    this.inside = inside;
  }

  public static <T extends Serializable> T insideOf(Facade<T> facade) {
    return facade.inside;
  }
}
