package dev.twiddle.internal.batch;

import dev.twiddle.internal.function.RowOptions;
import java.util.List;

/**
 * What one row gives a term. None of it is NULL.
 *
 * @param operands by slot
 * @param options for each of {@link Term.Call#calls}
 */
public record Arguments(List<Operand> operands, List<RowOptions> options) {}
