package dev.twiddle.internal.opencl.generator;

import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.plan.Access;
import dev.twiddle.internal.plan.KernelShape;
import dev.twiddle.internal.plan.Pass;
import dev.twiddle.internal.plan.ResidentPlan;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Factors;
import java.util.List;

/** A pass with no stages. On a GPU each item takes one element, and on a CPU a run of them. */
final class PointwiseKernel {
  private static final int GPU_GROUP_SIZE = 256;

  /** Long enough to hide the cost of starting a work-group. */
  private static final int CPU_RUN = 8192;

  private final Pass.Pointwise pass;
  private final KernelShape shape;
  private final KernelWriter kernel;
  private final Code code;

  PointwiseKernel(Pass.Pointwise pass, ResidentPlan plan) {
    this.pass = pass;
    this.shape = plan.shape();
    this.kernel =
        new KernelWriter(
            plan,
            Nodes.fieldsOf(pass.value()).stream()
                .<ElementType>map(field -> field)
                .findFirst()
                .orElse(pass.target().type()));
    this.code = kernel.body;
  }

  KernelSource generate() {
    int elements = pass.target().length();
    String length = kernel.parameters.length(pass.target(), elements);
    if (shape instanceof KernelShape.Registers gpu) {
      code.line("const long row = get_global_id(0) / %s;", length);
      code.line("const int position = get_global_id(0) - row * %s;", length);
      code.when(List.of("row < " + kernel.parameters.rows()), this::storeElement);
      int items = Math.min(GPU_GROUP_SIZE, gpu.maxItems());
      return kernel.finish(items, rows -> Factors.ceilDiv((long) rows * elements, items));
    }
    code.line("const int runs = (%s - 1) / %d + 1;", length, CPU_RUN);
    code.line("const long row = get_group_id(0) / runs;");
    code.line("const int start = get_group_id(0) %% runs * %d;", CPU_RUN);
    code.line("const int end = min(start + %d, %s);", CPU_RUN, length);
    code.block("for (int position = start; position < end; position++)", this::storeElement);
    return kernel.finish(1, rows -> (long) rows * Factors.ceilDiv(elements, CPU_RUN));
  }

  private void storeElement() {
    Access each = Access.ofEachPosition(pass.value());
    kernel.memory.store(pass.target(), each, kernel.memory.load(each));
  }
}
