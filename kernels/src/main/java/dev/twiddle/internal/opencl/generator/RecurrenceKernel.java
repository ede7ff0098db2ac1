package dev.twiddle.internal.opencl.generator;

import dev.twiddle.internal.graph.Recursion;
import dev.twiddle.internal.plan.KernelShape;
import dev.twiddle.internal.plan.Lines;
import dev.twiddle.internal.plan.Pass;
import dev.twiddle.internal.plan.ResidentPlan;
import java.util.List;
import java.util.function.Consumer;

/**
 * Runs a recursion along lines. On a GPU each work-item has a line or a stretch of one, and on a
 * CPU each lane of a vector has a line. Several samples are loaded before any is worked on, so that
 * they wait for memory together.
 */
final class RecurrenceKernel {
  private static final int STRETCHES = 128;
  private static final int GPU_SAMPLES_AT_ONCE = 16;
  private static final int CPU_SAMPLES_AT_ONCE = 64;

  /** A larger state cannot stay in registers, so its loops are not unrolled. */
  private static final int MOST_UNROLLED_STATES = 32;

  private final Pass.Recursive pass;
  private final Lines lines;
  private final boolean hasLanes;
  private final int items;
  private final boolean isUnrolled;
  private final KernelWriter kernel;
  private final Code code;

  RecurrenceKernel(Pass.Recursive pass, ResidentPlan plan) {
    this.pass = pass;
    this.lines = pass.lines();
    this.isUnrolled =
        !(pass.recursion() instanceof Recursion.Cascade cascade)
            || cascade.sections() * cascade.order() <= MOST_UNROLLED_STATES;
    this.hasLanes = plan.shape() instanceof KernelShape.Lanes;
    this.items =
        plan.shape() instanceof KernelShape.Registers gpu
            ? (pass.warmUp().isPresent() ? Math.min(STRETCHES, gpu.maxItems()) : lines.perGroup())
            : 1;
    this.kernel = new KernelWriter(plan, pass.load().value().type());
    this.code = kernel.body;
  }

  KernelSource generate() {
    kernel.declarations.line("#pragma OPENCL EXTENSION cl_khr_fp64 : enable");
    kernel.declarations.line("typedef double%s doubles;", hasLanes ? lines.perGroup() : "");
    kernel.locateGroup(lines);
    Runnable recursion =
        pass.recursion() instanceof Recursion.Cascade cascade
            ? () -> filter(cascade)
            : this::runningSum;
    if (hasLanes) {
      recursion.run();
    } else if (pass.warmUp().isPresent()) {
      inStretches(recursion);
    } else {
      code.line("const int line = get_local_id(0);");
      inLine(
          () -> {
            code.line("const int from = 0, begin = 0, end = count;");
            recursion.run();
          });
    }
    return kernel.finish(items, lines::groups);
  }

  /** A NaN is never forgotten, so it fills the stretches after the one that has met it. */
  private void inStretches(Runnable filter) {
    int sections = ((Recursion.Cascade) pass.recursion()).sections();
    String warmUp = kernel.parameters.length("warm-up", pass.warmUp().orElseThrow());
    Consumer<Runnable> inStretch =
        body ->
            code.block(
                "",
                () ->
                    inLine(
                        () -> {
                          code.line(
                              "const int stretch = max((count - 1) / %d + 1, %s / 4);",
                              items, warmUp);
                          code.line(
                              "const int begin = item * stretch, end = min(begin + stretch, count);");
                          code.line("const int from = max(begin - %s, 0);", warmUp);
                          code.block("if (begin < end)", body);
                        }));
    code.line("__local int is_finite[%d];", items);
    code.line("const int item = get_local_id(0), line = 0;");
    inStretch.accept(
        () -> {
          filter.run();
          code.line("is_finite[item] = isfinite(state[%d][0]);", sections - 1);
        });
    code.line("barrier(CLK_LOCAL_MEM_FENCE);");
    inStretch.accept(
        () -> {
          code.line("int first = end;");
          code.line("for (int i = 0; i < item; i++) first = is_finite[i] ? first : begin;");
          code.block(
              "for (int point = first; point < end; point++)",
              () -> kernel.store(pass.target(), pass.store(), position -> "NAN"));
        });
  }

  /** Runs the body for the line that the kernel calls "line", which has {@code count} samples. */
  private void inLine(Runnable body) {
    kernel.inLiveLane(
        lines,
        () -> {
          code.line("const int count = %s;", kernel.pointsOf(pass.load(), lines));
          body.run();
        });
  }

  private void forEachLane(Runnable body) {
    code.loop("line", 0, lines.perGroup(), 1, () -> inLine(body));
  }

  private void runningSum() {
    code.line("doubles sum = 0, lost = 0;");
    walk(
        () -> {
          code.line("const doubles next = sum + x, taken = next - sum;");
          code.line("lost += (sum - (next - taken)) + (x - taken);");
          code.line("sum = next;");
          code.line("x = isfinite(sum) ? sum + lost : sum;");
        });
  }

  private void filter(Recursion.Cascade cascade) {
    int order = cascade.order();
    String stored = kernel.parameters.table(cascade.table(), "double");
    String table = isUnrolled ? "coefficients" : stored;
    if (isUnrolled) {
      int length = cascade.table().length();
      code.line("double coefficients[%d];", length);
      code.unrolled("k", 0, length, () -> code.line("coefficients[k] = %s[k];", stored));
    }
    code.line("doubles state[%d][%d], level = 0;", cascade.sections(), order);
    Runnable loadLevel =
        () -> {
          code.line("const int point = %s;", hasLanes ? "0" : "from");
          code.line(
              "%s = %s;",
              hasLanes ? "((double *)&level)[line]" : "level", kernel.memory.load(pass.load()));
        };
    if (!cascade.startsAtRest() && hasLanes) {
      forEachLane(loadLevel);
    } else if (!cascade.startsAtRest()) {
      code.block("", loadLevel);
    }
    loop(
        "s",
        cascade.sections(),
        () ->
            loop(
                "k",
                order,
                () ->
                    code.line(
                        "state[s][k] = level * %s[s * %d + %d + k];",
                        table, cascade.pitch(), cascade.initialState())));
    walk(
        () ->
            loop(
                "s",
                cascade.sections(),
                () -> {
                  if (order > 2) {
                    // A high order magnifies any difference from scipy's roundings.
                    code.line("#pragma OPENCL FP_CONTRACT OFF");
                  }
                  code.line(
                      "%sconst double *b = %s + s * %d, *a = b + %d;",
                      isUnrolled ? "" : "__global ", table, cascade.pitch(), cascade.denominator());
                  code.line("const doubles y = state[s][0] + b[0] * x;");
                  loop(
                      "k",
                      order - 1,
                      () ->
                          code.line(
                              "state[s][k] = state[s][k + 1] + b[k + 1] * x - a[k + 1] * y;"));
                  code.line("state[s][%d] = b[%2$d] * x - a[%2$d] * y;", order - 1, order);
                  code.line("x = y;");
                }));
  }

  private void loop(String variable, int count, Runnable body) {
    if (isUnrolled) {
      code.unrolled(variable, 0, count, body);
    } else {
      code.loop(variable, 0, count, 1, body);
    }
  }

  /**
   * Visits the line's samples in order. The step turns each, which is {@code x}, into its result.
   */
  private void walk(Runnable step) {
    if (hasLanes) {
      walkInLanes(step);
    } else {
      walkAlone(step);
    }
  }

  /** A line that has ended repeats its last sample until the longest has too. */
  private void walkInLanes(Runnable step) {
    int atOnce = CPU_SAMPLES_AT_ONCE;
    String cell = "((double *)(samples + i))[line]";
    code.line("int longest = 0;");
    forEachLane(() -> code.line("longest = max(longest, count);"));
    code.line("doubles samples[%d] = {0};", atOnce);
    code.block(
        Code.format("for (int first = 0; first < longest; first += %d)", atOnce),
        () -> {
          forEachLane(
              () ->
                  oneByOne(
                      Integer.toString(atOnce),
                      () -> {
                        code.line("const int point = min(first + i, count - 1);");
                        code.line("%s = %s;", cell, kernel.memory.load(pass.load()));
                      }));
          code.loop(
              "i",
              0,
              atOnce,
              1,
              () -> {
                code.line("doubles x = samples[i];");
                step.run();
                code.line("samples[i] = x;");
              });
          forEachLane(
              () ->
                  oneByOne(
                      Code.format("min(count - first, %d)", atOnce),
                      () -> {
                        code.line("const int point = first + i;");
                        kernel.store(pass.target(), pass.store(), position -> "(scalar)" + cell);
                      }));
        });
  }

  /** Made into vectors, this loop would gather and scatter, which is slower on many processors. */
  private void oneByOne(String count, Runnable body) {
    code.line("#pragma clang loop vectorize(disable) unroll_count(4)");
    code.block("for (int i = 0; i < " + count + "; i++)", body);
  }

  /**
   * It stores the results from {@code begin} on. The next samples are fetched while these are
   * worked on.
   */
  private void walkAlone(Runnable step) {
    int atOnce = isUnrolled ? GPU_SAMPLES_AT_ONCE : 1;
    code.line("scalar samples[%1$d], coming[%1$d];", atOnce);
    Consumer<String> fetch =
        first ->
            code.unrolled(
                "i",
                0,
                atOnce,
                () -> {
                  code.line("const int point = min(%s + i, end - 1);", first);
                  code.line("coming[i] = %s;", kernel.memory.load(pass.load()));
                });
    fetch.accept("from");
    code.block(
        Code.format("for (int first = from; first < end; first += %d)", atOnce),
        () -> {
          code.unrolled("i", 0, atOnce, () -> code.line("samples[i] = coming[i];"));
          fetch.accept("first + " + atOnce);
          code.unrolled(
              "i",
              0,
              atOnce,
              () -> {
                code.line("double x = samples[i];");
                step.run();
                code.line("samples[i] = x;");
              });
          code.unrolled(
              "i",
              0,
              atOnce,
              () -> {
                code.line("const int point = first + i;");
                code.when(
                    List.of("point >= begin", "point < end"),
                    () -> kernel.store(pass.target(), pass.store(), position -> "samples[i]"));
              });
        });
  }
}
