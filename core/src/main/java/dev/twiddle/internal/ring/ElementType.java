package dev.twiddle.internal.ring;

import java.io.Serializable;

/** The type of a row's elements. */
public sealed interface ElementType extends Serializable permits Real, Word, Ring {
  /** The width of one machine number. */
  int scalarBytes();

  /** Machine numbers to an element: two for a complex one. */
  default int planes() {
    return 1;
  }

  /** The longs that hold an integer or a residue on the heap. */
  default int words() {
    return Math.max(1, scalarBytes() / Long.BYTES);
  }

  /** The type of the node that holds such elements. */
  default ElementType inGraph() {
    return this == Word.BOOLEAN ? Word.INT : this;
  }

  default int bytes() {
    return planes() * scalarBytes();
  }

  default boolean isFloating() {
    return this instanceof Real || this instanceof Complex;
  }
}
