package dev.twiddle.internal.function;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;

import dev.twiddle.Mode;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.graph.Sheaf;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Factors;
import dev.twiddle.internal.ring.Real;
import java.util.List;

/**
 * fftconvolve and correlate, by overlap-save. The longer operand is cut into overlapping blocks,
 * each is convolved cyclically with the shorter, and the part that did not wrap around is kept.
 * Where one block holds everything, this is the usual padded product.
 */
public record Convolution(boolean correlates, Mode mode) implements RowFunction {
  /** A block is this many filters long, so that the overlap wastes at most a quarter of it. */
  private static final int FILTERS_PER_BLOCK = 4;

  private static final int SHORTEST_BLOCK = 512;

  /** All tiny rows share the kernels for this length. */
  private static final int SHORTEST_TRANSFORM = 32;

  /** The part of the full result that a mode keeps. */
  public record Span(long start, long length) {
    public static Span of(Mode mode, long na, long nb) {
      return switch (mode) {
        case FULL -> new Span(0, na + nb - 1);
        case SAME -> new Span((nb - 1) / 2, na);
        case VALID -> new Span(Math.min(na, nb) - 1, Math.abs(na - nb) + 1);
      };
    }
  }

  /**
   * How the signal is cut.
   *
   * @param step the results that each block gives
   * @param lead the samples that a block has before its first result
   */
  private record Blocks(Sheaf lines, int step, int lead) {}

  @Override
  public String sqlName() {
    return correlates ? "correlate" : "fftconvolve";
  }

  @Override
  public Domain domain() {
    return Domain.COMPLEX;
  }

  @Override
  public List<String> options() {
    return RowFunction.choice("mode", mode, Mode.FULL);
  }

  @Override
  public ElementType resultType(List<ElementType> operands) {
    Real precision = Real.widest(operands);
    return operands.stream().allMatch(Real.class::isInstance) ? precision : precision.complex();
  }

  @Override
  public Node lower(List<Node> operands, List<Long> sizes) {
    ElementType type = resultType(operands.stream().map(Node::type).toList());
    Node a = convert(operands.get(0), type);
    Node b = convert(operands.get(1), type);
    if (correlates) {
      b = Nodes.reverse(type instanceof Real ? b : Nodes.map(Op.Basic.CONJUGATE, b));
    }
    Span span = Span.of(mode, a.length(), b.length());
    RowLimit.check("a result", type, span.length());
    return a.length() >= b.length() ? overlapSave(a, b, span) : overlapSave(b, a, span);
  }

  private static Node overlapSave(Node signal, Node filter, Span span) {
    Blocks blocks = cut(signal.length(), filter.length(), span);
    Sheaf lines = blocks.lines();
    int n = lines.length();
    Index sample =
        lines.line().times(blocks.step()).plus(lines.point()).plus(span.start() - blocks.lead());
    Node pieces =
        new Node.Gather(
            signal,
            sample,
            lines.elements(),
            sample.atLeast(0).times(sample.below(signal.length())));
    Node response = forward(Nodes.resize(filter, n), n);
    // The filter comes first, so that it is ready to ride in the store of the signal's transform.
    Node product =
        Nodes.map(
            Op.Basic.MULTIPLY,
            new Sheaf(lines.lines(), response.length()).repeat(Nodes.scale(response, 1.0 / n)),
            forward(pieces, n));
    Node cyclic =
        signal.type() instanceof Complex ring
            ? Nodes.dft(product, ring.root(n).inverse())
            : new Node.InverseRealDft(product, n);
    Node kept =
        new Sheaf(lines.lines(), blocks.step()).gather(cyclic, POSITION.plus(blocks.lead()));
    return Nodes.resize(kept, (int) span.length());
  }

  private static Blocks cut(int samples, int taps, Span span) {
    int overlap = taps - 1;
    long block = Math.max(SHORTEST_BLOCK, Factors.ceilPowerOfTwo((long) FILTERS_PER_BLOCK * taps));
    // A lone block needs no zeros before the signal, if what wraps around to them is zero too.
    int lead = (int) Math.min(overlap, span.start());
    long whole = Math.max(lead + span.length(), lead < overlap ? samples + overlap - lead : 0);
    if (whole <= block) {
      long n = Factors.friendlyLength(Math.max(SHORTEST_TRANSFORM, whole));
      return new Blocks(RowLimit.lines(1, n), (int) span.length(), lead);
    }
    int count = Factors.ceilDiv(span.length(), block - overlap);
    return new Blocks(RowLimit.lines(count, block), Factors.ceilDiv(span.length(), count), overlap);
  }

  private static Node forward(Node lines, int n) {
    return lines.type() instanceof Complex ring
        ? Nodes.dft(lines, ring.root(n))
        : new Node.RealDft(lines, n);
  }

  private static Node convert(Node operand, ElementType type) {
    Node widened = Nodes.widen(operand, Real.precisionOf(type));
    return type instanceof Real ? widened : Nodes.toComplex(widened);
  }
}
