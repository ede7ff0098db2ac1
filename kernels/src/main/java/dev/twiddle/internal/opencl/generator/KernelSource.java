package dev.twiddle.internal.opencl.generator;

import dev.twiddle.internal.graph.RowLengths;
import dev.twiddle.internal.graph.Table;
import dev.twiddle.internal.jvm.JvmBackend;
import dev.twiddle.internal.plan.KernelShape;
import dev.twiddle.internal.plan.Pass;
import dev.twiddle.internal.plan.ResidentPlan;
import dev.twiddle.internal.ring.FiniteField;
import dev.twiddle.internal.ring.Values;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * A generated kernel, and how to launch it.
 *
 * @param groups the number of work-groups for some rows
 */
public record KernelSource(
    String text, List<Argument> arguments, int groupSize, ToLongFunction<RowLengths> groups) {
  public static final String ENTRY_POINT = "twiddle_pass";

  public static KernelSource of(Pass pass, ResidentPlan plan) {
    if (pass instanceof Pass.Butterflies butterflies) {
      return plan.shape() instanceof KernelShape.Registers shape
          ? new RegisterKernel(butterflies, plan, shape).generate()
          : new LaneKernel(butterflies, plan).generate();
    }
    if (pass instanceof Pass.Sums sums) {
      return new SumKernel(sums, plan).generate();
    }
    if (pass instanceof Pass.Recursive recursive) {
      return new RecurrenceKernel(recursive, plan).generate();
    }
    if (pass instanceof Pass.Runs runs) {
      return RunKernel.generate(runs, plan);
    }
    return new PointwiseKernel((Pass.Pointwise) pass, plan).generate();
  }

  /** Fills a buffer with a table in the form that kernels read. */
  public static void writeTable(Table table, ByteBuffer target) {
    Values values = JvmBackend.valuesOf(table);
    (table.type() instanceof FiniteField field ? new FieldDialect(field).toWeights(values) : values)
        .writeInterleaved(target);
  }
}
