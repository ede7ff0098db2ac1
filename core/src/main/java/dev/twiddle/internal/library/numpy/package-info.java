/** Formulas in numpy's notation over real and complex arrays. */
package dev.twiddle.internal.library.numpy;
