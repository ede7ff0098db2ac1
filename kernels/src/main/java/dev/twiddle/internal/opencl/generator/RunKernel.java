package dev.twiddle.internal.opencl.generator;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.plan.Access;
import dev.twiddle.internal.plan.KernelShape;
import dev.twiddle.internal.plan.Pass;
import dev.twiddle.internal.plan.ResidentPlan;
import dev.twiddle.internal.ring.Factors;
import java.util.function.Consumer;

/** The passes in which each work-item walks one run of a row. */
final class RunKernel {
  private static final int GPU_GROUP_SIZE = 32;

  private final KernelWriter kernel;
  private final Parameters parameters;
  private final Code code;
  private final Access load;
  private final int runs;
  private final int items;

  private RunKernel(Node source, int run, ResidentPlan plan) {
    kernel = new KernelWriter(plan, source.type());
    parameters = kernel.parameters;
    code = kernel.body;
    load = Access.ofEachPosition(source);
    runs = Factors.ceilDiv(source.length(), run);
    items = plan.shape() instanceof KernelShape.Registers ? GPU_GROUP_SIZE : 1;
    code.line("const int runs = %s;", parameters.length("runs", runs));
    code.line("const long run = get_global_id(0), row = run / runs;");
    code.line("if (row >= %s) return;", parameters.rows());
    kernel.enterRow();
    String length = parameters.length("run", run);
    code.line("const int start = run %% runs * %s;", length);
    code.line(
        "const int end = min(start + %s, %s);", length, parameters.length("end", source.length()));
  }

  static KernelSource generate(Pass.Runs pass, ResidentPlan plan) {
    Node source = pass.node().source();
    return pass.node() instanceof Node.Largest largest
        ? new RunKernel(source, largest.run(), plan).rank(largest.count(), pass.target())
        : new RunKernel(source, Node.Deciders.RUN, plan).scan(pass.target());
  }

  /** Keeps the largest elements in order, by insertion. */
  private KernelSource rank(int count, Node.Input target) {
    kernel.declarations.verbatim(Dialect.resource("ranking.cl", ""));
    code.line("const int count = %s;", parameters.length("count", count));
    code.line(
        "__global scalar *ranks = %s + 2 * count * run;", parameters.target(target, "scalar"));
    code.line("for (int i = 0; i < 2 * count; i++) ranks[i] = NAN;");
    code.line("int found = 0;");
    return walk(
        value -> code.line("found = rank(ranks, count, found, %s, position - start);", value));
  }

  private KernelSource scan(Node.Input target) {
    code.line("long decider = FULL_LIMB;");
    return walk(
        value -> {
          code.line("decider = integer_decider(decider, %s);", value);
          kernel.memory.store(target, load, "decider");
        });
  }

  private KernelSource walk(Consumer<String> visit) {
    code.block(
        "for (int position = start; position < end; position++)",
        () -> visit.accept(kernel.memory.load(load)));
    return kernel.finish(items, rows -> Factors.ceilDiv((long) rows.rows() * runs, items));
  }
}
