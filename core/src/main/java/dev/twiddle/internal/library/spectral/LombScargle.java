package dev.twiddle.internal.library.spectral;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;
import static dev.twiddle.internal.graph.MathFunction.ATAN2;
import static dev.twiddle.internal.graph.MathFunction.COS;
import static dev.twiddle.internal.graph.MathFunction.MAXIMUM;
import static dev.twiddle.internal.graph.MathFunction.SIN;
import static dev.twiddle.internal.graph.Nodes.map;
import static dev.twiddle.internal.graph.Op.Basic.ADD;
import static dev.twiddle.internal.graph.Op.Basic.DIVIDE;
import static dev.twiddle.internal.graph.Op.Basic.MULTIPLY;
import static dev.twiddle.internal.graph.Op.Basic.SUBTRACT;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.Raggedness;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.graph.RaggedAxis;
import dev.twiddle.internal.graph.Shape;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The Lomb-Scargle periodogram: at each frequency, the power of the sinusoid that fits samples at
 * uneven times by least squares. The floating mean is that of Zechmeister and Kürster.
 *
 * <p>All the means that the fit needs are columns of one sum over the samples, so nothing as large
 * as samples times frequencies is stored.
 */
public record LombScargle(boolean normalize, boolean floatingMean) implements RowFunction {
  /** A variance below this is rounding error, as that of the sines is at a frequency of zero. */
  private static final double LEAST_VARIANCE = 0x1p-53;

  private static final Parameter.Constant<Boolean> NORMALIZE = Parameter.flag("normalize");
  private static final Parameter.Constant<Boolean> FLOATING_MEAN = Parameter.flag("floating_mean");

  public static final Declaration<RowFunction> LOMBSCARGLE =
      Declaration.of(
              "lombscargle",
              Parameter.signal("t"),
              Parameter.signal("v"),
              Parameter.signal("freqs"),
              NORMALIZE,
              FLOATING_MEAN)
          .summary("The periodogram of values `v` at uneven times `t`, at each of `freqs`.")
          .details(
              """
              The frequencies are angular. A sinusoid of amplitude A in n samples has a power near
              A^2 * n / 4. `normalize` gives the share of the signal's power instead, from 0 to 1.
              `floating_mean` fits an offset along with each sinusoid.
              """)
          .example("lombscargle(array(0, 1, 3, 4), array(3, -3, -3, 3), array(pi()))", "[18.0]")
          .implementedBy(given -> new LombScargle(given.get(NORMALIZE), given.get(FLOATING_MEAN)));

  /** For each frequency, the variances and covariances of its cosine, its sine and the values. */
  private record Moments(Node cosCos, Node sinSin, Node cosSin, Node valueCos, Node valueSin) {}

  @Override
  public String sqlName() {
    return LOMBSCARGLE.name();
  }

  @Override
  public Domain domain() {
    return Domain.REAL;
  }

  @Override
  public List<String> options() {
    return List.of("normalize => " + normalize, "floating_mean => " + floatingMean);
  }

  @Override
  public ValueType type(List<ElementType> operands) {
    return ValueType.vector(Real.DOUBLE);
  }

  @Override
  public Raggedness raggedness(int operand) {
    return operand < 2 ? Raggedness.FIXED_RESULT : Raggedness.NEEDS_THE_LENGTH;
  }

  @Override
  public Lowered lower(Invocation call) {
    List<Node> series = call.signalsOfEqualLength();
    Node t = Nodes.widen(series.get(0), Real.DOUBLE);
    Node v = Nodes.widen(series.get(1), Real.DOUBLE);
    Node freqs = Nodes.widen(call.signals().get(2), Real.DOUBLE);
    if (t.length() != v.length()) {
      throw new BadRowException("t has " + t.length() + " elements, but v has " + v.length());
    }
    // The power does not depend on the origin of time, and small phases keep more digits.
    Node elapsed = map(SUBTRACT, t, Nodes.gather(t, Index.of(0), t.length()));
    // On a large offset, the first mean's rounding leaves an offset that a slow sinusoid would fit.
    Node values = floatingMean ? Nodes.lessItsMean(Nodes.lessItsMean(v)) : v;
    Node explained = explainedVariance(moments(elapsed, values, freqs, grid(t, freqs, call)));
    if (normalize) {
      Node variance = Nodes.meanOfColumns(map(MULTIPLY, values, values), 1);
      return Lowered.vector(map(DIVIDE, explained, everywhere(variance, freqs)));
    }
    Node count = new Node.Tabulated(Nodes.lengthOf(t), freqs.length());
    return Lowered.vector(
        Nodes.scale(map(MULTIPLY, explained, map(new Op.ToReal(Real.DOUBLE), count)), 0.5));
  }

  /** A line for each sample, with a place for each frequency. */
  private Shape grid(Node t, Node freqs, Invocation call) {
    int means = floatingMean ? 6 : 4;
    long mostSamples = Node.LONGEST / ((long) means * freqs.length());
    if (t.axis() != null) {
      int capacity = (int) Math.min(t.length(), mostSamples);
      call.require(Nodes.lengthOf(t).below(capacity + 1L));
      return new Shape(capacity, freqs.length(), new RaggedAxis(Nodes.lengthOf(t), capacity));
    }
    if (t.length() > mostSamples) {
      throw new BadRowException(
          t.length()
              + " samples times "
              + freqs.length()
              + " frequencies would pass the limit of 2^30 / "
              + means
              + " for one row");
    }
    return new Shape(t.length(), freqs.length());
  }

  private Moments moments(Node t, Node v, Node freqs, Shape grid) {
    Node phase = map(MULTIPLY, grid.cut(t, grid.line(), Index.always()), grid.repeat(freqs));
    Node value = grid.cut(v, grid.line(), Index.always());
    Node cos = map(COS, phase);
    Node sin = map(SIN, phase);
    List<Node> terms =
        List.of(times(sin, sin), times(cos, sin), times(value, cos), times(value, sin), cos, sin);
    List<Node> means = meansOverSamples(floatingMean ? terms : terms.subList(0, 4), grid);
    Node sinSin = means.get(0);
    Node cosCos = map(SUBTRACT, Nodes.filled(Real.DOUBLE, 1, grid.length()), sinSin);
    if (!floatingMean) {
      return new Moments(cosCos, sinSin, means.get(1), means.get(2), means.get(3));
    }
    Node meanCos = means.get(4);
    Node meanSin = means.get(5);
    return new Moments(
        map(SUBTRACT, cosCos, times(meanCos, meanCos)),
        map(SUBTRACT, sinSin, times(meanSin, meanSin)),
        map(SUBTRACT, means.get(1), times(meanCos, meanSin)),
        means.get(2),
        means.get(3));
  }

  /** The terms are laid side by side, so that they share one pass over the samples. */
  private static List<Node> meansOverSamples(List<Node> terms, Shape grid) {
    int width = grid.length();
    Shape wide = new Shape(grid.lines(), terms.size() * width, grid.axis());
    List<Node> placed = new ArrayList<>();
    for (Node term : terms) {
      Index column = POSITION.plus((long) -placed.size() * width);
      placed.add(wide.gather(term, column, column.atLeast(0).times(column.below(width))));
    }
    Node all = placed.stream().reduce((a, b) -> map(ADD, a, b)).orElseThrow();
    Node means = Nodes.meanOfColumns(all, wide.length());
    return IntStream.range(0, terms.size())
        .mapToObj(term -> Nodes.gather(means, POSITION.plus((long) term * width), width))
        .toList();
  }

  /** Shifted by the right phase, the cosine and the sine are orthogonal, and are fitted apart. */
  private static Node explainedVariance(Moments moments) {
    Node difference = map(SUBTRACT, moments.cosCos, moments.sinSin);
    Node shift = Nodes.scale(map(ATAN2, Nodes.scale(moments.cosSin, 2), difference), 0.5);
    Node cos = map(COS, shift);
    Node sin = map(SIN, shift);
    return map(
        ADD, explainedBy(cos, sin, moments), explainedBy(Nodes.scale(sin, -1), cos, moments));
  }

  /** The variance of the best fit by a multiple of a · cosine + b · sine. */
  private static Node explainedBy(Node a, Node b, Moments moments) {
    Node covariance = combine(a, moments.valueCos, b, moments.valueSin);
    Node variance =
        combine(
            a,
            combine(a, moments.cosCos, b, moments.cosSin),
            b,
            combine(a, moments.cosSin, b, moments.sinSin));
    Node least = Nodes.filled(Real.DOUBLE, LEAST_VARIANCE, variance.length());
    return map(DIVIDE, times(covariance, covariance), map(MAXIMUM, variance, least));
  }

  private static Node combine(Node a, Node x, Node b, Node y) {
    return map(ADD, times(a, x), times(b, y));
  }

  private static Node times(Node a, Node b) {
    return map(MULTIPLY, a, b);
  }

  private static Node everywhere(Node number, Node like) {
    return Nodes.gather(number, Index.of(0), like.length());
  }
}
