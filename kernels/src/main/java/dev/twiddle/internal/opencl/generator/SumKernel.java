package dev.twiddle.internal.opencl.generator;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.plan.KernelShape;
import dev.twiddle.internal.plan.Lines;
import dev.twiddle.internal.plan.Pass;
import dev.twiddle.internal.plan.ResidentPlan;
import java.util.List;

/**
 * Adds up lines, or finds their greatest elements. Several running sums share each line, so that
 * their loads are neighbours, and are joined at the end. On a GPU each is a work-item's, and on a
 * CPU a lane of a vector.
 */
final class SumKernel {
  private static final int GPU_SLICES_OF_A_SHORT_ROW = 16;
  private static final int GPU_SLICES_OF_A_ROW = 32;
  private static final int GPU_SLICES_OF_A_LONG_ROW = 256;
  private static final int LONG_ROW = 1 << 14;
  private static final int GPU_SLICES_OF_A_COLUMN = 4;
  private static final int CPU_SLICES_OF_A_ROW = 8;

  private final Pass.Sums pass;
  private final Lines lines;
  private final KernelShape shape;
  private final KernelWriter kernel;
  private final Code code;
  private final String count;

  SumKernel(Pass.Sums pass, ResidentPlan plan) {
    this.pass = pass;
    this.lines = pass.lines();
    this.shape = plan.shape();
    this.kernel = new KernelWriter(plan, pass.load().value().type());
    this.code = kernel.body;
    this.count = kernel.pointsOf(pass.load(), lines);
  }

  KernelSource generate() {
    declareAccumulate("");
    kernel.locateGroup(lines);
    if (shape instanceof KernelShape.Registers gpu) {
      int best =
          pass.load().strided()
              ? GPU_SLICES_OF_A_COLUMN
              : lines.perGroup() > 1
                  ? GPU_SLICES_OF_A_SHORT_ROW
                  : pass.load().points() < LONG_ROW
                      ? GPU_SLICES_OF_A_ROW
                      : GPU_SLICES_OF_A_LONG_ROW;
      int slices =
          Integer.highestOneBit(Math.max(1, Math.min(best, gpu.maxItems() / lines.perGroup())));
      byItems(slices);
      return kernel.finish(slices * lines.perGroup(), lines::groups);
    }
    if (pass.load().strided()) {
      columnsByLanes();
    } else {
      rowByLanes();
    }
    return kernel.finish(1, lines::groups);
  }

  private void declareAccumulate(String width) {
    kernel.declarations.verbatim(
        Dialect.resource(pass.kind() == Node.Reduction.Kind.SUM ? "sum.cl" : "max.cl", width));
  }

  private void byItems(int slices) {
    int width = lines.perGroup();
    code.line("__local scalar sums[%1$d], losses[%1$d];", slices * width);
    // Neighbouring items take neighbouring elements.
    code.line("const int item = get_local_id(0);");
    if (pass.load().strided()) {
      code.line("const int line = item %% %1$d, slice = item / %1$d;", width);
    } else {
      code.line("const int line = item / %1$d, slice = item %% %1$d;", slices);
    }
    code.line("const int place = slice * %d + line;", width);
    code.block(
        "",
        () -> {
          kernel.enterLane(lines, KernelWriter.nearestLive(lines, "line"));
          code.line("scalar sum = NEUTRAL, lost = 0;");
          code.block(
              Code.format("for (int point = slice; point < %s; point += %d)", count, slices),
              () -> accumulate("&sum, &lost"));
          code.line("sums[place] = sum, losses[place] = lost;");
        });
    code.line("barrier(CLK_LOCAL_MEM_FENCE);");
    // In each round, the lower half of the slices that are left takes the sums of the upper half.
    for (int places = slices * width; places > width; places /= 2) {
      int half = places / 2;
      code.block(
          "if (place < " + half + ")",
          () -> {
            code.line(
                "scalar joined = sums[place], all_lost = losses[place] + losses[place + %d];",
                half);
            code.line("accumulate(&joined, &all_lost, sums[place + %d]);", half);
            code.line("sums[place] = joined, losses[place] = all_lost;");
          });
      code.line("barrier(CLK_LOCAL_MEM_FENCE);");
    }
    // The row is found again, since POCL does not keep each item's own across a barrier.
    code.block(
        "if (slice == 0)",
        () -> kernel.inLiveLane(lines, () -> store("total(sums[place], losses[place])")));
  }

  /** The running sums are vectors and not arrays, so that they stay in registers. */
  private void rowByLanes() {
    int slices = CPU_SLICES_OF_A_ROW;
    kernel.declarations.line(
        "typedef %s%2$d scalar%2$d;",
        Nodes.isDouble(pass.load().value()) ? "double" : "float", slices);
    declareAccumulate(Integer.toString(slices));
    kernel.enterLane(lines, "0");
    code.line("scalar%d running = NEUTRAL, lost = 0;", slices);
    code.line("scalar terms[%d];", slices);

    code.line("int first = 0;");
    code.block(
        Code.format("for (; first + %1$d <= %2$s; first += %1$d)", slices, count),
        () -> {
          code.line("#pragma clang loop vectorize_width(%d) unroll(disable)", slices);
          code.loop(
              "slice",
              0,
              slices,
              1,
              () -> {
                code.line("const int point = first + slice;");
                code.line("terms[slice] = %s;", kernel.memory.load(pass.load()));
              });
          code.line("accumulate%1$d(&running, &lost, vload%1$d(0, terms));", slices);
        });
    // In each round, every lane takes the sum of one that is half as far away as before.
    for (String partners : List.of("s45670123", "s23016745", "s10325476")) {
      code.line("lost += lost.%s;", partners);
      code.line("accumulate%d(&running, &lost, running.%s);", slices, partners);
    }
    code.line("scalar joined = running.s0, all_lost = lost.s0;");
    code.block(
        "for (int point = first; point < " + count + "; point++)",
        () -> accumulate("&joined, &all_lost"));
    store("total(joined, all_lost)");
  }

  private void columnsByLanes() {
    String eachLane = "for (int lane = 0; lane < " + KernelWriter.liveLanes(lines) + "; lane++)";
    code.line("scalar sums[%1$d], losses[%1$d];", lines.perGroup());
    code.block(eachLane, () -> code.line("sums[lane] = NEUTRAL, losses[lane] = 0;"));
    code.block(
        "for (int point = 0; point < " + count + "; point++)",
        () -> code.block(eachLane, () -> accumulate("sums + lane, losses + lane")));
    code.block(eachLane, () -> store("total(sums[lane], losses[lane])"));
  }

  private void accumulate(String running) {
    code.line("accumulate(%s, %s);", running, kernel.memory.load(pass.load()));
  }

  private void store(String total) {
    kernel.store(pass.target(), pass.store(), position -> total);
  }
}
