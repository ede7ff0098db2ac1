package dev.twiddle.internal.opencl.generator;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.plan.Access;
import dev.twiddle.internal.plan.KernelShape;
import dev.twiddle.internal.plan.Pass;
import dev.twiddle.internal.plan.ResidentPlan;
import dev.twiddle.internal.ring.Factors;

/** Each work-item takes one run, and keeps its largest elements in order by insertion. */
final class RankingKernel {
  private static final int GPU_GROUP_SIZE = 32;

  private RankingKernel() {}

  static KernelSource generate(Pass.Ranking pass, ResidentPlan plan) {
    Node.Largest largest = pass.largest();
    KernelWriter kernel = new KernelWriter(plan, pass.target().type());
    Parameters parameters = kernel.parameters;
    Code code = kernel.body;
    kernel.declarations.verbatim(Dialect.resource("ranking.cl", ""));
    code.line("const int runs = %s;", parameters.length("runs", largest.runs()));
    code.line("const int count = %s;", parameters.length("count", largest.count()));
    code.line("const long run = get_global_id(0), row = run / runs;");
    code.line("if (row >= %s) return;", parameters.rows());
    code.line("const int start = run %% runs * %d;", Node.Largest.RUN);
    code.line(
        "const int end = min(start + %d, %s);",
        Node.Largest.RUN, parameters.length("end", largest.source().length()));
    code.line(
        "__global scalar *ranks = %s + 2 * count * run;",
        parameters.target(pass.target(), "scalar"));
    code.line("for (int i = 0; i < 2 * count; i++) ranks[i] = NAN;");
    code.line("int found = 0;");
    code.block(
        "for (int position = start; position < end; position++)",
        () ->
            code.line(
                "found = rank(ranks, count, found, %s, position - start);",
                kernel.memory.load(Access.ofEachPosition(largest.source()))));
    int items = plan.shape() instanceof KernelShape.Registers ? GPU_GROUP_SIZE : 1;
    return kernel.finish(items, rows -> Factors.ceilDiv((long) rows * largest.runs(), items));
  }
}
