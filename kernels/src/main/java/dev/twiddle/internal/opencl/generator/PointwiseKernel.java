package dev.twiddle.internal.opencl.generator;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.RaggedAxis;
import dev.twiddle.internal.plan.Access;
import dev.twiddle.internal.plan.KernelShape;
import dev.twiddle.internal.plan.Pass;
import dev.twiddle.internal.plan.ResidentPlan;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Factors;
import dev.twiddle.internal.ring.FiniteField;
import dev.twiddle.internal.ring.Real;
import java.util.List;
import java.util.Optional;

/** A pass with no stages. On a GPU each item takes one element, and on a CPU a run of them. */
final class PointwiseKernel {
  private static final int GPU_GROUP_SIZE = 256;

  /** Long enough to hide the cost of starting a work-group. */
  private static final int CPU_RUN = 8192;

  private final Pass.Pointwise pass;
  private final KernelShape shape;
  private final KernelWriter kernel;
  private final Code code;
  private final Optional<Polyphase> polyphase;

  PointwiseKernel(Pass.Pointwise pass, ResidentPlan plan) {
    this.pass = pass;
    this.shape = plan.shape();
    this.kernel = new KernelWriter(plan, arithmeticOf(pass.value()));
    this.code = kernel.body;
    this.polyphase =
        Nodes.all(Node.Banded.class, pass.value()).stream()
            .filter(product -> Polyphase.serves(product, shape))
            .findAny()
            .map(product -> new Polyphase(product, kernel, CPU_RUN));
  }

  /** The field that a value is computed in, or else the widest of its floating types. */
  private static ElementType arithmeticOf(Node value) {
    List<FiniteField> fields = Nodes.fieldsOf(value);
    List<ElementType> floating =
        Nodes.all(Node.class, value).stream()
            .map(Node::type)
            .filter(ElementType::isFloating)
            .toList();
    return !fields.isEmpty()
        ? fields.get(0)
        : floating.isEmpty() ? value.type() : Real.widest(floating);
  }

  KernelSource generate() {
    RaggedAxis axis = pass.target().axis();
    return axis == null ? overEqualRows() : overRaggedRows(axis);
  }

  /** The elements are counted over all the rows, so a run may lie in several. */
  private KernelSource overRaggedRows(RaggedAxis axis) {
    RaggedRows rows = kernel.parameters.along(axis);
    String width = kernel.parameters.length(pass.target(), axis.widthOf(pass.target()));
    int items =
        shape instanceof KernelShape.Registers gpu ? Math.min(GPU_GROUP_SIZE, gpu.maxItems()) : 1;
    int run = shape instanceof KernelShape.Registers ? 1 : CPU_RUN;
    code.line("long next = get_global_id(0) * %d;", run);
    code.line("const long last = min(next + %d, %s);", run, rows.total(width));
    code.line("if (next >= last) return;");
    code.block(
        Code.format("for (long row = %s; next < last; row++)", rows.rowOf("next", width)),
        () -> {
          code.line("const long before = %s;", rows.before("row", width));
          code.line("const int start = next - before;");
          code.line("const int end = min(last, %s) - before;", rows.before("row + 1", width));
          storeRun();
          code.line("next = before + end;");
        });
    return kernel.finish(
        items,
        all -> Factors.ceilDiv(all.elementsBefore(all.rows(), pass.target()), (long) items * run));
  }

  private KernelSource overEqualRows() {
    int elements = pass.target().length();
    String length = kernel.parameters.length(pass.target(), elements);
    if (shape instanceof KernelShape.Registers gpu) {
      code.line("const long row = get_global_id(0) / %s;", length);
      code.line("const int position = get_global_id(0) - row * %s;", length);
      code.when(
          List.of("row < " + kernel.parameters.rows()),
          () -> {
            kernel.enterRow();
            storeElement();
          });
      int items = Math.min(GPU_GROUP_SIZE, gpu.maxItems());
      return kernel.finish(items, rows -> Factors.ceilDiv((long) rows.rows() * elements, items));
    }
    code.line("const int runs = (%s - 1) / %d + 1;", length, CPU_RUN);
    code.line("const long row = get_group_id(0) / runs;");
    code.line("const int start = get_group_id(0) %% runs * %d;", CPU_RUN);
    code.line("const int end = min(start + %d, %s);", CPU_RUN, length);
    storeRun();
    return kernel.finish(1, rows -> (long) rows.rows() * Factors.ceilDiv(elements, CPU_RUN));
  }

  private void storeRun() {
    kernel.enterRow();
    polyphase.ifPresent(Polyphase::computeRun);
    code.block("for (int position = start; position < end; position++)", this::storeElement);
  }

  private void storeElement() {
    Access each = Access.ofEachPosition(pass.value());
    kernel.memory.store(pass.target(), each, kernel.memory.load(each));
  }
}
