/**
 * Nodes with numpy's shapes, kinds and operations, from which formulas and statistics are built.
 */
package dev.twiddle.internal.tensor;
