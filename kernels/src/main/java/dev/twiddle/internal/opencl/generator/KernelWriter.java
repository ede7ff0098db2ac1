package dev.twiddle.internal.opencl.generator;

import dev.twiddle.internal.plan.Lines;
import dev.twiddle.internal.plan.ResidentPlan;
import dev.twiddle.internal.plan.Stage;
import dev.twiddle.internal.ring.ElementType;
import java.util.List;
import java.util.function.IntToLongFunction;

/** The parts of a kernel while it is written: declarations, parameters and body. */
final class KernelWriter {
  final Code declarations = new Code();
  final Code body = new Code();
  final Parameters parameters = new Parameters();
  final Dialect dialect;
  final Memory memory;

  KernelWriter(ResidentPlan plan, ElementType type) {
    dialect = Dialect.of(type);
    memory = new Memory(body, parameters, plan, dialect);
    dialect.declareConstants(declarations);
    dialect.declareArithmetic(declarations, "");
  }

  /** Declares where a work-group's lines are, and how many of them exist: {@code live_lanes}. */
  void locateGroup(Lines lines) {
    int lanes = lines.perGroup();
    body.line("const long group = get_group_id(0);");
    if (lines.areWholeRows()) {
      body.line("const long first_row = group * %d;", lanes);
      body.line("const int live_lanes = min(%s - (int)first_row, %d);", parameters.rows(), lanes);
      return;
    }
    int groups = lines.groupsPerSheet();
    body.line("const long row = group / %d;", (long) groups * lines.sheets());
    body.line("const int sheet = group / %d %% %d;", groups, lines.sheets());
    body.line("const int first_column = group %% %d * %d;", groups, lanes);
    if (!fillsEveryGroup(lines)) {
      body.line("const int live_lanes = min(%d - first_column, %d);", lines.columns(), lanes);
    }
  }

  /** Declares what depends on {@code lane}. */
  void locateLane(Lines lines) {
    if (lines.areWholeRows()) {
      body.line("const long row = first_row + lane;");
    }
  }

  /** The conditions under which a lane has a line. */
  static List<String> isLive(Lines lines, String lane) {
    return fillsEveryGroup(lines) ? List.of() : List.of(lane + " < live_lanes");
  }

  /** A lane past the end loads the last line again, since a load is cheaper than a branch. */
  static String nearestLive(Lines lines, String lane) {
    return fillsEveryGroup(lines) ? lane : "min(" + lane + ", live_lanes - 1)";
  }

  /** Weighs the inputs {@code v} of a butterfly whose twiddles are in the given column. */
  void twiddle(Stage stage, String v, String column, String width) {
    if (stage.hasTwiddles()) {
      String table = parameters.table(stage.twiddles());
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
    return lines.areWholeRows() ? lines.perGroup() == 1 : lines.columns() % lines.perGroup() == 0;
  }
}
