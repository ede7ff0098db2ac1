package dev.twiddle.internal.opencl.generator;

import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.plan.Access;
import dev.twiddle.internal.plan.KernelShape;
import dev.twiddle.internal.plan.Lines;
import dev.twiddle.internal.plan.ResidentPlan;
import dev.twiddle.internal.plan.Stage;
import dev.twiddle.internal.ring.ElementType;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToLongFunction;

/** The parts of a kernel while it is written: declarations, parameters and body. */
final class KernelWriter {
  final Code declarations = new Code();
  final Code body = new Code();
  final Parameters parameters = new Parameters();
  final Dialect dialect;
  final Memory memory;

  /** On a CPU one item goes over the lanes again and again, so their rows are worth a table. */
  private final boolean visitsEveryLane;

  KernelWriter(ResidentPlan plan, ElementType type) {
    visitsEveryLane = plan.shape() instanceof KernelShape.Lanes;
    dialect = Dialect.of(type);
    memory = new Memory(body, parameters, plan, dialect);
    dialect.declareConstants(declarations);
    dialect.declareArithmetic(declarations, "");
  }

  /** Declares where a work-group's lines are, and how many of them exist: {@code live_lanes}. */
  void locateGroup(Lines lines) {
    int lanes = lines.perGroup();
    body.line("const long group = get_group_id(0);");
    if (lines.areWholeBlocks()) {
      locateWholeBlocks(lines);
      return;
    }
    int groups = lines.groupsPerSheet();
    long perBlock = (long) groups * lines.sheets();
    if (lines.blocks() == 1) {
      body.line("const long row = group / %d;", perBlock);
    } else {
      body.line("const long row = group / %d / %s;", perBlock, blocks(lines));
      body.line("const int block = group / %d %% %s;", perBlock, blocks(lines));
    }
    body.line("const int sheet = group / %d %% %d;", groups, lines.sheets());
    body.line("const int first_column = group %% %d * %d;", groups, lanes);
    if (!fillsEveryGroup(lines)) {
      body.line("const int live_lanes = min(%d - first_column, %d);", lines.columns(), lanes);
    }
  }

  private void locateWholeBlocks(Lines lines) {
    int lanes = lines.perGroup();
    if (lines.blocks() == 1) {
      body.line("const long first_row = group * %d;", lanes);
      body.line("const int live_lanes = min(%s - (int)first_row, %d);", parameters.rows(), lanes);
      return;
    }
    String blocks = blocks(lines);
    body.line("const long first_row = group * %d / %s;", lanes, blocks);
    body.line("const uint first_block = group * %d - first_row * %s;", lanes, blocks);
    body.line(
        "const int live_lanes = min((long)%s * %s - group * %d, %dl);",
        parameters.rows(), blocks, lanes, lanes);
    if (visitsEveryLane) {
      body.line("uint rows_on[%d];", lanes);
      body.loop("i", 0, lanes, 1, () -> body.line("rows_on[i] = (first_block + i) / %s;", blocks));
    }
  }

  /** Declares {@code lane}, and what depends on it. */
  void enterLane(Lines lines, String lane) {
    body.line("const int lane = %s;", lane);
    if (lines.areWholeBlocks() && lines.blocks() == 1) {
      body.line("const long row = first_row + lane;");
    } else if (lines.areWholeBlocks()) {
      body.line(
          "const uint rows_later = %s;",
          visitsEveryLane ? "rows_on[lane]" : "(first_block + lane) / " + blocks(lines));
      body.line("const long row = first_row + rows_later;");
      body.line("const int block = first_block + lane - rows_later * %s;", blocks(lines));
    }
  }

  /** Runs the body in the lane that the kernel calls "line", if that has a line. */
  void inLiveLane(Lines lines, Runnable inLane) {
    body.when(
        fillsEveryGroup(lines) ? List.of() : List.of("line < live_lanes"),
        () -> {
          enterLane(lines, "line");
          inLane.run();
        });
  }

  /** Computes and stores one element, if it exists. */
  void store(Node.Input target, Access store, Function<Index, String> transformed) {
    memory.ifExists(store, () -> memory.store(target, store, memory.evaluate(store, transformed)));
  }

  private String blocks(Lines lines) {
    return parameters.length(lines, lines.blocks());
  }

  /** The number of lanes that have a line. */
  static String liveLanes(Lines lines) {
    return fillsEveryGroup(lines) ? Integer.toString(lines.perGroup()) : "live_lanes";
  }

  /** A lane past the end loads the last line again, since a load is cheaper than a branch. */
  static String nearestLive(Lines lines, String lane) {
    return fillsEveryGroup(lines) ? lane : "min(" + lane + ", live_lanes - 1)";
  }

  /** Weighs the inputs {@code v} of a butterfly whose twiddles are in the given column. */
  void twiddle(Stage stage, String v, String column, String width) {
    if (stage.hasTwiddles()) {
      String table = parameters.table(stage.twiddles(), "element");
      body.unrolled(
          "r",
          1,
          stage.radix(),
          () ->
              body.line(
                  "%s[r] = weigh%s(%s[r], %s[(r - 1) * %d + %s]);",
                  v, width, v, table, stage.span(), column));
    }
  }

  KernelSource finish(int groupSize, IntToLongFunction groups) {
    String text =
        Code.format(
            "%s__kernel __attribute__((reqd_work_group_size(%d, 1, 1)))\nvoid %s(%s) {\n%s}\n",
            declarations,
            groupSize,
            KernelSource.ENTRY_POINT,
            parameters.declarations(),
            body.toString().indent(2));
    return new KernelSource(text, parameters.arguments(), groupSize, groups);
  }

  private static boolean fillsEveryGroup(Lines lines) {
    return lines.areWholeBlocks() ? lines.perGroup() == 1 : lines.columns() % lines.perGroup() == 0;
  }
}
