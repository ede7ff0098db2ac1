package dev.twiddle.internal.opencl.generator;

import dev.twiddle.internal.graph.Recursion;
import dev.twiddle.internal.plan.KernelShape;
import dev.twiddle.internal.plan.Lines;
import dev.twiddle.internal.plan.Pass;
import dev.twiddle.internal.plan.ResidentPlan;
import java.util.List;

/**
 * Runs a recursion along lines, one work-item to a line. On a GPU an item loads several samples
 * before it works on them, so that it waits for memory once for all of those.
 */
final class RecurrenceKernel {
  private static final int GPU_SAMPLES_AT_ONCE = 16;

  /** A larger state cannot stay in registers, so its loops are not unrolled. */
  private static final int MOST_UNROLLED_STATES = 32;

  private final Pass.Recursive pass;
  private final int atOnce;
  private final KernelWriter kernel;
  private final Code code;

  RecurrenceKernel(Pass.Recursive pass, ResidentPlan plan) {
    this.pass = pass;
    this.atOnce = plan.shape() instanceof KernelShape.Registers ? GPU_SAMPLES_AT_ONCE : 1;
    this.kernel = new KernelWriter(plan, pass.load().value().type());
    this.code = kernel.body;
  }

  KernelSource generate() {
    Lines lines = pass.lines();
    kernel.declarations.line("#pragma OPENCL EXTENSION cl_khr_fp64 : enable");
    kernel.locateGroup(lines);
    code.line("const int line = get_local_id(0);");
    kernel.inLiveLane(
        lines,
        () -> {
          code.line("const int count = %s;", kernel.pointsOf(pass.load(), lines));
          if (pass.recursion() instanceof Recursion.Cascade cascade) {
            filter(cascade);
          } else {
            runningSum();
          }
        });
    return kernel.finish(lines.perGroup(), lines::groups);
  }

  private void runningSum() {
    code.line("double sum = 0, lost = 0;");
    walk(
        () -> {
          code.line("const double next = sum + x, taken = next - sum;");
          code.line("lost += (sum - (next - taken)) + (x - taken);");
          code.line("sum = next;");
          code.line("x = isfinite(sum) ? sum + lost : sum;");
        });
  }

  private void filter(Recursion.Cascade cascade) {
    int order = cascade.order();
    String table = kernel.parameters.table(cascade.table(), "double");
    code.line("double state[%d][%d], level = 0;", cascade.sections(), order);
    if (!cascade.startsAtRest()) {
      code.block(
          "",
          () -> {
            code.line("const int point = 0;");
            code.line("level = %s;", kernel.memory.load(pass.load()));
          });
    }
    loop(
        cascade,
        "s",
        cascade.sections(),
        () ->
            loop(
                cascade,
                "k",
                order,
                () ->
                    code.line(
                        "state[s][k] = level * %s[s * %d + %d + k];",
                        table, cascade.pitch(), cascade.initialState())));
    walk(
        () ->
            loop(
                cascade,
                "s",
                cascade.sections(),
                () -> {
                  if (order > 2) {
                    // A high order magnifies any difference from scipy's roundings.
                    code.line("#pragma OPENCL FP_CONTRACT OFF");
                  }
                  code.line(
                      "__global const double *b = %s + s * %d, *a = b + %d;",
                      table, cascade.pitch(), cascade.denominator());
                  code.line("const double y = state[s][0] + b[0] * x;");
                  loop(
                      cascade,
                      "k",
                      order - 1,
                      () ->
                          code.line(
                              "state[s][k] = state[s][k + 1] + b[k + 1] * x - a[k + 1] * y;"));
                  code.line("state[s][%d] = b[%2$d] * x - a[%2$d] * y;", order - 1, order);
                  code.line("x = y;");
                }));
  }

  private void loop(Recursion.Cascade cascade, String variable, int count, Runnable body) {
    if (cascade.sections() * cascade.order() <= MOST_UNROLLED_STATES) {
      code.unrolled(variable, 0, count, body);
    } else {
      code.loop(variable, 0, count, 1, body);
    }
  }

  /**
   * Visits the line's samples in order. The step turns each, which is {@code x}, into its result.
   */
  private void walk(Runnable step) {
    code.block(
        Code.format("for (int first = 0; first < count; first += %d)", atOnce),
        () -> {
          code.line("scalar samples[%d];", atOnce);
          code.unrolled(
              "i",
              0,
              atOnce,
              () -> {
                code.line(
                    "const int point = %s;", atOnce == 1 ? "first" : "min(first + i, count - 1)");
                code.line("samples[i] = %s;", kernel.memory.load(pass.load()));
              });
          code.loop(
              "i",
              0,
              atOnce,
              1,
              () -> {
                code.line("double x = samples[i];");
                step.run();
                code.line("const int point = first + i;");
                code.when(
                    List.of("point < count"),
                    () -> kernel.store(pass.target(), pass.store(), position -> "(scalar)x"));
              });
        });
  }
}
