package dev.twiddle;

/** What a polynomial product does with its powers from x^n on. */
public enum Wrap {
  /** Keeps them. */
  NONE,
  /** Reduces modulo x^n - 1. */
  CYCLIC,
  /** Reduces modulo x^n + 1. */
  NEGACYCLIC
}
