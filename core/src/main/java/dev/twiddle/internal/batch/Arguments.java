package dev.twiddle.internal.batch;

import java.util.List;

/** What one row gives a term, by slot. None of it is NULL. */
public record Arguments(List<Operand> operands, List<Long> sizes) {}
