package dev.twiddle.internal.opencl.generator;

import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.plan.Access;
import dev.twiddle.internal.plan.KernelShape;
import dev.twiddle.internal.plan.Lines;
import dev.twiddle.internal.plan.Pass;
import dev.twiddle.internal.plan.ResidentPlan;
import dev.twiddle.internal.plan.Stage;
import dev.twiddle.internal.ring.Factors;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The kernel for a GPU. Each item holds a few butterflies in registers. The first stage reads
 * global memory and the last writes it; in between, stages exchange their results through local
 * memory. Where a stage's own accesses would be scattered, or a store needs other elements than its
 * own, the whole group moves the lines in a step of its own.
 */
final class RegisterKernel {
  /** Neighbouring items must touch at least this many neighbouring bytes. */
  private static final int SHORTEST_RUN_BYTES = 64;

  private static final int WARP = KernelShape.Registers.WARP;

  private final Pass.Butterflies pass;
  private final List<Stage> stages;
  private final Lines lines;
  private final int items;
  private final int localBytes;
  private final KernelWriter kernel;
  private final Code code;
  private final boolean loadsApart;
  private final boolean storesApart;

  RegisterKernel(Pass.Butterflies pass, ResidentPlan plan, KernelShape.Registers shape) {
    this.pass = pass;
    this.stages = pass.stages();
    this.lines = pass.lines();
    this.items = shape.items(pass.ring(), pass.points(), lines.perGroup());
    this.localBytes = shape.localBytes();
    this.kernel = new KernelWriter(plan, pass.ring());
    this.code = kernel.body;
    this.loadsApart = isScattered(pass.load(), stages.get(0));
    this.storesApart =
        isScattered(pass.store(), stages.get(stages.size() - 1)) || pass.storeGathers();
  }

  KernelSource generate() {
    Butterfly.declare(kernel.declarations, kernel.dialect, stages, "");
    List<Exchange> exchanges =
        IntStream.rangeClosed(0, stages.size()).mapToObj(this::exchangeBefore).toList();
    IntStream.rangeClosed(loadsApart ? 0 : 1, storesApart ? stages.size() : stages.size() - 1)
        .map(i -> exchanges.get(i).pitch())
        .max()
        .ifPresent(pitch -> code.line("__local element exchange[%d];", lines.perGroup() * pitch));
    code.line("const uint item = get_local_id(0);");
    kernel.locateGroup(lines);
    if (loadsApart) {
      code.block("", () -> loadLines(exchanges.get(0)));
    }
    for (int i = 0; i < stages.size(); i++) {
      int stage = i;
      code.line("// Stage %d of %d: radix %d.", i + 1, stages.size(), stages.get(i).radix());
      code.block("", () -> stage(stage, exchanges.get(stage), exchanges.get(stage + 1)));
    }
    if (storesApart) {
      storeLines(exchanges.get(stages.size()));
    }
    return kernel.finish(items, lines::groups);
  }

  private void stage(int index, Exchange before, Exchange after) {
    Stage stage = stages.get(index);
    Sharing sharing = sharing(index);
    boolean readsLocal = index > 0 || loadsApart;
    boolean writesLocal = index < stages.size() - 1 || storesApart;
    code.line("element v[%d][%d];", turns(sharing), stage.radix());
    forEachTask(
        sharing,
        () -> {
          if (readsLocal) {
            readExchange(stage, before);
          } else {
            readGlobal(stage);
          }
          kernel.twiddle(stage, "v[turn]", "j % " + stage.span(), "");
          code.line("%s", Butterfly.call(stage, "v[turn]"));
        });
    if (readsLocal && writesLocal) {
      barrier();
    }
    forEachRealTask(
        sharing,
        () -> {
          if (writesLocal) {
            writeExchange(stage, after);
          } else {
            writeGlobal(stage);
          }
        });
    if (writesLocal) {
      barrier();
    }
  }

  private void readGlobal(Stage stage) {
    enterNearestLane();
    forEachElement(stage, () -> code.line("v[turn][r] = %s;", loadElement()));
  }

  private void writeGlobal(Stage stage) {
    kernel.inLiveLane(
        lines, () -> forEachElement(stage, () -> storeElement(position -> "v[turn][r]")));
  }

  private void readExchange(Stage stage, Exchange exchange) {
    code.line("const int from = %s;", exchange.place("line", "j"));
    int distance = exchange.distance(stage.butterflies());
    code.unrolled(
        "r", 0, stage.radix(), () -> code.line("v[turn][r] = exchange[from + r * %d];", distance));
  }

  private void writeExchange(Stage stage, Exchange exchange) {
    int span = stage.span();
    code.line(
        "const int to = line * %d + j / %d * %d + j %% %d;",
        exchange.pitch(), span, exchange.distance(stage.block()), span);
    code.unrolled(
        "r", 0, stage.radix(), () -> code.line("exchange[to + r * %d] = v[turn][r];", span));
  }

  private void loadLines(Exchange exchange) {
    Sharing sharing = byElement(pass.load(), pass.points());
    code.line("element v[%d];", turns(sharing));
    forEachTask(
        sharing,
        () -> {
          enterNearestLane();
          code.line("const int point = j;");
          code.line("v[turn] = %s;", loadElement());
        });
    forEachRealTask(
        sharing, () -> code.line("exchange[%s] = v[turn];", exchange.place("line", "j")));
    barrier();
  }

  private void storeLines(Exchange exchange) {
    Runnable storePoint =
        () -> {
          code.line("const int point = j;");
          storeElement(
              position -> {
                String element =
                    pass.storeGathers()
                        ? kernel.memory.withinLine(pass.store(), position, pass.points())
                        : "j";
                return "exchange[" + exchange.place("line", element) + "]";
              });
        };
    int points = pass.store().points();
    int perLine = items / lines.perGroup();
    if (pass.store().strided() || perLine * pass.ring().scalarBytes() < SHORTEST_RUN_BYTES) {
      forEachRealTask(byElement(pass.store(), points), () -> kernel.inLiveLane(lines, storePoint));
      return;
    }
    // A row of bins is not aligned, so short runs of stores would each touch a spare piece of
    // memory.
    boolean takesWarps =
        perLine < WARP && WARP % perLine == 0 && items == perLine * lines.perGroup();
    int sharers = takesWarps ? WARP : perLine;
    code.unrolled("round", 0, sharers / perLine, () -> storeLine(sharers, storePoint));
  }

  /**
   * Each {@code sharers} items stay in one line, so each finds that line's place in memory only
   * once.
   */
  private void storeLine(int sharers, Runnable storePoint) {
    int points = pass.store().points();
    Runnable storeShare =
        () -> {
          code.line("const int j = item %% %1$d + turn * %1$d;", sharers);
          code.when(List.of("j < " + points), storePoint);
        };
    code.line("const int line = item / %d + round * %d;", sharers, items / sharers);
    code.when(
        items % lines.perGroup() == 0 ? List.of() : List.of("line < " + lines.perGroup()),
        () ->
            kernel.inLiveLane(
                lines,
                () -> code.unrolled("turn", 0, Factors.ceilDiv(points, sharers), storeShare)));
  }

  private String loadElement() {
    return kernel.memory.load(pass.load());
  }

  private void storeElement(Function<Index, String> transformed) {
    kernel.store(pass.target(), pass.store(), transformed);
  }

  /** An item with no task left repeats the last one, so that its loads need no branch. */
  private void forEachTask(Sharing sharing, Runnable body) {
    code.unrolled(
        "turn",
        0,
        turns(sharing),
        () -> {
          String task = "item + turn * " + items;
          boolean even = sharing.tasks() % items == 0;
          code.line(
              "const uint task = %s;",
              even ? task : "min(" + task + ", " + (sharing.tasks() - 1) + "u)");
          enterTask(sharing, body);
        });
  }

  private void forEachRealTask(Sharing sharing, Runnable body) {
    code.unrolled(
        "turn",
        0,
        turns(sharing),
        () -> {
          code.line("const uint task = item + turn * %d;", items);
          boolean even = sharing.tasks() % items == 0;
          code.when(
              even ? List.of() : List.of("task < " + sharing.tasks()),
              () -> enterTask(sharing, body));
        });
  }

  private void enterTask(Sharing sharing, Runnable body) {
    code.line("const int line = %s, j = %s;", sharing.line("task"), sharing.piece("task"));
    body.run();
  }

  private void enterNearestLane() {
    kernel.enterLane(lines, KernelWriter.nearestLive(lines, "line"));
  }

  /** The inputs of a first stage's butterfly, which lie where a last stage's outputs do. */
  private void forEachElement(Stage stage, Runnable body) {
    code.unrolled(
        "r",
        0,
        stage.radix(),
        () -> {
          code.line("const int point = j + r * %d;", stage.butterflies());
          body.run();
        });
  }

  private void barrier() {
    code.line("barrier(CLK_LOCAL_MEM_FENCE);");
  }

  private int turns(Sharing sharing) {
    return Factors.ceilDiv(sharing.tasks(), items);
  }

  /** A stage that touches global memory follows that memory's order. */
  private Sharing sharing(int stage) {
    boolean last = stage == stages.size() - 1 && !storesApart;
    boolean acrossLines = (last ? pass.store() : pass.load()).strided();
    return new Sharing(lines.perGroup(), stages.get(stage).butterflies(), acrossLines);
  }

  private Sharing byElement(Access access, int count) {
    return new Sharing(lines.perGroup(), count, access.strided());
  }

  private boolean isScattered(Access access, Stage stage) {
    return !access.strided()
        && stage.butterflies() * pass.ring().scalarBytes() < SHORTEST_RUN_BYTES;
  }

  /** The layout that a stage reads or, past the last stage, the one that the store reads. */
  private Exchange exchangeBefore(int index) {
    int points = pass.points();
    Exchange.Pattern read =
        new Exchange.Pattern(
            index < stages.size() ? sharing(index) : byElement(pass.store(), points), j -> j);
    if (index == 0) {
      Exchange.Pattern write = new Exchange.Pattern(byElement(pass.load(), points), j -> j);
      return Exchange.choose(points, points, pass.ring().bytes(), localBytes, write, read);
    }
    Stage writer = stages.get(index - 1);
    Exchange.Pattern write =
        new Exchange.Pattern(
            sharing(index - 1), j -> j / writer.span() * writer.block() + j % writer.span());
    return Exchange.choose(points, writer.block(), pass.ring().bytes(), localBytes, write, read);
  }
}
