/** The syntax of formulas: numpy's notation, parsed into a tree that means nothing yet. */
package dev.twiddle.internal.formula;
