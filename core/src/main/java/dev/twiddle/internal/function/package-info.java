/**
 * The functions that users call, as immutable records that nest into a {@link
 * dev.twiddle.internal.function.Term}. Given a row's lengths, a term is checked and lowered to a
 * graph.
 */
package dev.twiddle.internal.function;
