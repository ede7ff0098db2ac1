package dev.twiddle.internal.opencl.generator;

import static java.util.Objects.requireNonNull;

import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.RaggedAxis;
import dev.twiddle.internal.graph.RowLengths;
import dev.twiddle.internal.plan.Access;
import dev.twiddle.internal.plan.KernelShape;
import dev.twiddle.internal.plan.Lines;
import dev.twiddle.internal.plan.ResidentPlan;
import dev.twiddle.internal.plan.Stage;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ElementType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The parts of a kernel while it is written: declarations, parameters and body. */
final class KernelWriter {
  /**
   * Stands for a row's places along the ragged axes, until it is known which of those are needed.
   */
  private static final String ROW_PLACES = "<the row's places>";

  final Code declarations = new Code();
  final Code body = new Code();
  final Parameters parameters;
  final Dialect dialect;
  final Memory memory;
  private final Set<String> included = new HashSet<>();

  /** On a CPU one item goes over the lanes again and again, so their rows are worth a table. */
  private final boolean visitsEveryLane;

  KernelWriter(ResidentPlan plan, ElementType type) {
    visitsEveryLane = plan.shape() instanceof KernelShape.Lanes;
    parameters = new Parameters(plan.axes());
    dialect = Dialect.of(type);
    memory = new Memory(body, parameters, plan, dialect, this::include);
    dialect.declareConstants(declarations);
    dialect.declareArithmetic(declarations, "");
    if (!plan.axes().isEmpty()) {
      declarations.verbatim(Dialect.resource("ragged.cl", ""));
    }
  }

  /** Declares the functions of a resource, once. In it, {@code $} stands for the type of a real. */
  void include(String resource) {
    if (included.add(resource)) {
      declarations.verbatim(
          Dialect.resource(resource, dialect.ring() == Complex.FLOAT ? "float" : "double"));
    }
  }

  /** The length of a line, which is the row's own if the line lies along a ragged axis. */
  String pointsOf(Access load, Lines lines) {
    RaggedAxis axis = lines.axis() == null ? load.value().axis() : null;
    return axis == null
        ? parameters.length(load.position(), load.points())
        : parameters.along(axis).extent() + " * " + load.points() / axis.capacity();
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
    if (lines.axis() != null) {
      body.line("const long all_before = group / %d;", perBlock);
      body.line("const long row = %s;", raggedRows(lines).rowOf("all_before", perStep(lines)));
      body.line(
          "const int block = all_before - %s;", raggedRows(lines).before("row", perStep(lines)));
    } else if (lines.blocks() == 1) {
      body.line("const long row = group / %d;", perBlock);
    } else {
      body.line("const long row = group / %d / %s;", perBlock, blocks(lines));
      body.line("const int block = group / %d %% %s;", perBlock, blocks(lines));
    }
    enterRow();
    body.line("const int sheet = group / %d %% %d;", groups, lines.sheets());
    body.line("const int first_column = group %% %d * %d;", groups, lanes);
    if (!fillsEveryGroup(lines)) {
      body.line("const int live_lanes = min(%d - first_column, %d);", lines.columns(), lanes);
    }
  }

  /** Blocks are counted over all the rows, so a group's lanes may lie in several. */
  private void locateRaggedBlocks(Lines lines) {
    int lanes = lines.perGroup();
    RaggedRows rows = raggedRows(lines);
    body.line("const long all_before = group * %d;", lanes);
    body.line(
        "const int live_lanes = min(%s - all_before, %dl);", rows.total(perStep(lines)), lanes);
    body.line("const int first_row = %s;", rows.rowOf("all_before", perStep(lines)));
    if (visitsEveryLane) {
      body.line("int rows_of[%1$d], blocks_of[%1$d];", lanes);
      body.block(
          "for (int lane = 0; lane < live_lanes; lane++)",
          () -> {
            findLane(lines, "lane == 0 ? first_row : rows_of[lane - 1]");
            body.line("rows_of[lane] = row;");
            body.line("blocks_of[lane] = block;");
          });
    }
  }

  /**
   * Declares the {@code row} and the {@code block} of a lane, which is in this row or a later one.
   */
  private void findLane(Lines lines, String earliestRow) {
    RaggedRows rows = raggedRows(lines);
    body.line("long row = %s;", earliestRow);
    if (lines.perGroup() > 1) {
      body.line("while (%s <= all_before + lane) row++;", rows.before("row + 1", perStep(lines)));
    }
    body.line("const int block = all_before + lane - %s;", rows.before("row", perStep(lines)));
  }

  private RaggedRows raggedRows(Lines lines) {
    return parameters.along(requireNonNull(lines.axis()));
  }

  private String perStep(Lines lines) {
    return Integer.toString(lines.blocksPerStep());
  }

  private void locateWholeBlocks(Lines lines) {
    if (lines.axis() != null) {
      locateRaggedBlocks(lines);
      return;
    }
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
    if (lines.areWholeBlocks() && lines.axis() != null && visitsEveryLane) {
      body.line("const long row = rows_of[lane];");
      body.line("const int block = blocks_of[lane];");
    } else if (lines.areWholeBlocks() && lines.axis() != null) {
      findLane(lines, "first_row");
    } else if (lines.areWholeBlocks() && lines.blocks() == 1) {
      body.line("const long row = first_row + lane;");
    } else if (lines.areWholeBlocks()) {
      body.line(
          "const uint rows_later = %s;",
          visitsEveryLane ? "rows_on[lane]" : "(first_block + lane) / " + blocks(lines));
      body.line("const long row = first_row + rows_later;");
      body.line("const int block = first_block + lane - rows_later * %s;", blocks(lines));
    }
    if (lines.areWholeBlocks()) {
      enterRow();
    }
  }

  /**
   * Follows each declaration of {@code row}. To look its places up at each element would keep a
   * CPU's compiler from seeing that the elements are neighbours.
   */
  void enterRow() {
    body.line(ROW_PLACES);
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

  KernelSource finish(int groupSize, ToLongFunction<RowLengths> groups) {
    String places =
        parameters.located().stream().map(RaggedRows::declaration).collect(Collectors.joining());
    String statements =
        Pattern.compile("( *)" + ROW_PLACES + "\n")
            .matcher(body.toString())
            .replaceAll(line -> places.indent(line.group(1).length()));
    String text =
        Code.format(
            "%s__kernel __attribute__((reqd_work_group_size(%d, 1, 1)))\nvoid %s(%s) {\n%s}\n",
            declarations,
            groupSize,
            KernelSource.ENTRY_POINT,
            parameters.declarations(),
            statements.indent(2));
    return new KernelSource(text, parameters.arguments(), groupSize, groups);
  }

  private static boolean fillsEveryGroup(Lines lines) {
    return lines.areWholeBlocks() ? lines.perGroup() == 1 : lines.columns() % lines.perGroup() == 0;
  }
}
