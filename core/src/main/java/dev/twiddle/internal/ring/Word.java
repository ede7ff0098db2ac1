package dev.twiddle.internal.ring;

/** Integers as a user gave them, not yet reduced into a field. */
public enum Word implements ElementType {
  INT,
  LONG;

  @Override
  public int scalarBytes() {
    return this == INT ? Integer.BYTES : Long.BYTES;
  }
}
