package dev.twiddle.internal.function;

import java.util.List;

/**
 * All that a row's graph depends on, so rows of one shape are computed together.
 *
 * @param lengths the length of each {@link Term.Operand}, by slot
 * @param sizes the {@link RowOptions#sizes} of each of {@link Term.Call#calls}
 */
public record RowShape(List<Integer> lengths, List<List<Long>> sizes) {}
