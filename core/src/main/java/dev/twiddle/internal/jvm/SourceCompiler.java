package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Graph;
import dev.twiddle.internal.graph.HalfLength;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.NodeVisitor;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.jvm.fft.Ffts;
import dev.twiddle.internal.jvm.tile.Pages;
import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.jvm.tile.Source;
import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.ring.ComplexRoot;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.FieldRoot;
import dev.twiddle.internal.ring.Values;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Makes the source of each node of a graph. */
final class SourceCompiler implements NodeVisitor<Source> {

  private final Sharing sharing;
  private final SumGroups sumGroups;
  private final Passes passes;
  private final CheapFormulas cheap;
  private final Function<Node.Input, Source> inputs;
  private final CurrentRow row;
  private final Scratch scratch;
  private final IdentityHashMap<Node, Source> compiled = new IdentityHashMap<>();

  private SourceCompiler(
      Graph graph, Function<Node.Input, Source> inputs, CurrentRow row, Scratch scratch) {
    this.sharing = new Sharing(graph);
    this.sumGroups = new SumGroups(graph);
    this.passes = new Passes(graph, sharing, sumGroups);
    this.cheap = new CheapFormulas(graph, sharing, passes);
    this.inputs = inputs;
    this.row = row;
    this.scratch = scratch;
  }

  /** The source of each output. */
  static List<Source> compile(
      Graph graph, Function<Node.Input, Source> inputs, CurrentRow row, Scratch scratch) {
    Graph lowered = graph.rewrite(SourceCompiler::lower);
    SourceCompiler compiler = new SourceCompiler(lowered, inputs, row, scratch);
    return lowered.outputs().stream().map(compiler::sourceOf).toList();
  }

  /** Rewrites some transforms in terms of others. */
  private static Node lower(Node node) {
    if (node instanceof Node.Dft dft) {
      return dft.stride() > 1 ? Nodes.alongRows(dft, rows -> rows) : MirroredBins.lower(dft);
    }
    return node instanceof Node.InverseRealDft dft && dft.points() % 2 != 0
        ? HalfLength.lower(dft)
        : node;
  }

  private Source sourceOf(Node node) {
    Source source = compiled.get(node);
    if (source == null) {
      source = node.accept(this);
      compiled.put(node, source);
    }
    return source;
  }

  @Override
  public Source input(Node.Input node) {
    return inputs.apply(node);
  }

  @Override
  public Source constant(Node.Constant node) {
    scratch.checkRoom(node.type(), node.length());
    TableSource table = TableSource.of(node.table());
    scratch.count(table.constants().bytes());
    return table;
  }

  @Override
  public Source tabulated(Node.Tabulated node) {
    return new TabulatedSource(node, row);
  }

  @Override
  public Source elementwise(Node.Elementwise node) {
    if (isFusedPower(node)) {
      return paged(node, ffts((Node.RealDft) node.operands().get(0)).power());
    }
    List<Node.Elementwise> steps =
        sharing.formulaOf(node).stream().filter(step -> !isFusedPower(step)).toList();
    Formula formula = new Formula(steps, this::sourceOf, scratch);
    if (!sharing.isReread(node)) {
      return formula;
    }
    Source stored = stored(node, formula);
    return cheap.contains(node) && node.length() >= PagedSource.LONG_ROW
        ? new StoredWhileShort(node, formula, stored, row)
        : stored;
  }

  @Override
  public Source gather(Node.Gather node) {
    return new GatherSource(node, sourceOf(node.source()), row);
  }

  @Override
  public Source take(Node.Take node) {
    return new TakeSource(sourceOf(node.source()), sourceOf(node.positions()), scratch);
  }

  @Override
  public Source dft(Node.Dft node) {
    return paged(
        node,
        node.root() instanceof FieldRoot root
            ? JvmNtt.ofLines(sourceOf(node.source()), root, scratch)
            : ffts(node).complex(((ComplexRoot) node.root()).sign()));
  }

  @Override
  public Source realDft(Node.RealDft node) {
    return paged(node, ffts(node).real());
  }

  @Override
  public Source inverseRealDft(Node.InverseRealDft node) {
    return paged(node, ffts(node).inverseReal());
  }

  @Override
  public Source reduction(Node.Reduction node) {
    List<Node.Reduction> group = sumGroups.groupOf(node);
    if (group.size() > 1) {
      JointSums sums = new JointSums(group, this::sourceOf, row, scratch);
      for (int i = 0; i < group.size(); i++) {
        compiled.put(group.get(i), paged(group.get(i), sums.pagesOf(i)));
      }
      return sourceOf(node);
    }
    Source source = sourceOf(node.source());
    if (node.kind() == Node.Reduction.Kind.MAX) {
      return paged(node, new Maxima(node, source, row, scratch));
    }
    return paged(
        node,
        node.stride() == 1
            ? new LineSums(node, source, row, scratch)
            : new ColumnSums(node, source, row, scratch));
  }

  @Override
  public Source recurrence(Node.Recurrence node) {
    Source source = sourceOf(node.source());
    Source stored = paged(node, new Recurrences(node, source));
    if (node.blocks() > 1 || node.length() < PagedSource.LONG_ROW) {
      return stored;
    }
    Source inPages =
        new LongRecurrence(node, source, passes.dropsItsPages(node), spentBy(node), row, scratch);
    return new StoredWhileShort(node, inPages, stored, row);
  }

  @Override
  public Source banded(Node.Banded node) {
    return paged(node, new BandedProducts(node, sourceOf(node.source()), row, scratch));
  }

  @Override
  public Source largest(Node.Largest node) {
    return paged(node, new LargestOfRuns(node, sourceOf(node.source()), scratch));
  }

  @Override
  public Source kept(Node.Kept node) {
    return stored(node, sourceOf(node.source()));
  }

  @Override
  public Source carried(Node.Carried node) {
    Source source = sourceOf(node.source());
    return whole(
        node,
        (first, count, page) -> {
          source.read(first, count, page);
          ExactArithmetic.carry(page.words, count);
        });
  }

  @Override
  public Source deciders(Node.Deciders node) {
    throw new IllegalArgumentException("only the plans of a device scan for deciders");
  }

  @Override
  public Source opaque(Node.Opaque node) {
    Source source = sourceOf(node.source());
    return new OpaqueSource(node, source, spentBy(node), row, scratch);
  }

  @Override
  public Source shortcut(Node.Shortcut node) {
    List<Source> operands = node.operands().stream().map(this::sourceOf).toList();
    return whole(
        node,
        (first, count, page) -> {
          List<Values> values = new ArrayList<>();
          for (int i = 0; i < operands.size(); i++) {
            Node operand = node.operands().get(i);
            values.add(valuesOf(operands.get(i), operand.type(), row.lengthOf(operand)));
          }
          page.set(node.ways().direct(values));
        });
  }

  /** All of a source's elements in the current row, in arrays of their own. */
  static Values valuesOf(Source source, ElementType type, int length) {
    Tile all = new Scratch().tile(type, length);
    source.read(0, length, all);
    return all.asValues(type);
  }

  /** Whether a step squares the bins of a transform that can do so sooner, and serves no other. */
  private boolean isFusedPower(Node.Elementwise step) {
    return step.op() == Op.Basic.SQUARED_MAGNITUDE
        && step.operands().get(0) instanceof Node.RealDft dft
        && sharing.hasOneUse(dft)
        && Ffts.givesPower(HalfLength.complexPoints(dft), dft.blocks());
  }

  private Ffts ffts(Node.Transform node) {
    return Ffts.of(
        sourceOf(node.source()),
        node.points(),
        HalfLength.complexPoints(node),
        node.blocks(),
        scratch);
  }

  private Source stored(Node node, Source source) {
    return paged(node, Pages.of(source.readAhead(), source::read));
  }

  private Source whole(Node node, Pages.Computation computation) {
    return paged(node, Pages.of(Pages.WHOLE, computation));
  }

  private Source paged(Node node, Pages pages) {
    List<Source> spent = pages.length() >= node.length() ? spentBy(node) : List.of();
    return new PagedSource(node, pages, passes.isHeldWhole(node), spent, row, scratch);
  }

  /** What may be freed once all of a long node is computed. */
  private List<Source> spentBy(Node node) {
    return node.length() < PagedSource.LONG_ROW
        ? List.of()
        : sharing.servingOnly(node).stream().map(compiled::get).filter(Objects::nonNull).toList();
  }
}
