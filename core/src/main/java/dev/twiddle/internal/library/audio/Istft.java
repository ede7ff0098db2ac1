package dev.twiddle.internal.library.audio;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;
import static dev.twiddle.internal.graph.Nodes.map;
import static dev.twiddle.internal.graph.Op.Basic.CHOOSE;
import static dev.twiddle.internal.graph.Op.Basic.DIVIDE;
import static dev.twiddle.internal.graph.Op.Basic.MULTIPLY;
import static dev.twiddle.internal.graph.Op.Basic.WEIGH;
import static dev.twiddle.internal.library.audio.AudioParameters.CENTER;
import static dev.twiddle.internal.library.audio.AudioParameters.HOP_LENGTH;
import static dev.twiddle.internal.library.audio.AudioParameters.LENGTH;
import static dev.twiddle.internal.library.audio.AudioParameters.WINDOW;
import static dev.twiddle.internal.library.audio.AudioParameters.WIN_LENGTH;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.function.MatrixFunction;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.graph.RaggedAxis;
import dev.twiddle.internal.graph.Shape;
import dev.twiddle.internal.library.spectral.Window;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.RowLimit;
import dev.twiddle.internal.value.ValueType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The inverse of {@link Stft}, by Griffin and Lim's least squares: the frames are windowed again
 * and added where they overlap, and the sum is divided by that of the squared windows.
 *
 * <p>A length that is null takes its default, which may follow each row's count of bins.
 */
public record Istft(
    @Nullable Integer nFft,
    @Nullable Integer hopLength,
    @Nullable Integer winLength,
    Window window,
    boolean center)
    implements AudioFunction, MatrixFunction {
  private static final Parameter.Constant<Integer> N_FFT = AudioParameters.N_FFT.withDefault(null);

  public static final Declaration<RowFunction> ISTFT =
      Declaration.of(
              "istft", Parameter.signal("z"), N_FFT, HOP_LENGTH, WIN_LENGTH, WINDOW, CENTER, LENGTH)
          .summary("The signal whose `stft` is nearest to a complex matrix of frames by bins.")
          .details(
              """
              Give it the options that `stft` had. `n_fft` defaults to 2 * (bins - 1). `length` cuts
              the result or pads it with zeros, and so restores the samples after the last hop.
              """)
          .example("istft(stft(array(3F, 1F, 4F), 8), length => 3)", "[3.0, 1.0, 4.0]")
          .implementedBy(
              given ->
                  new Istft(
                      given.find(N_FFT).orElse(null),
                      given.find(HOP_LENGTH).orElse(null),
                      given.find(WIN_LENGTH).orElse(null),
                      given.get(WINDOW),
                      given.get(CENTER)));

  public Istft {
    // Options that suit no count of bins fail the analysis.
    Framing.of(nFft == null ? Framing.LONGEST_FRAME : nFft, hopLength, winLength, window, center);
  }

  @Override
  public String sqlName() {
    return ISTFT.name();
  }

  @Override
  public Domain domain() {
    return Domain.COMPLEX;
  }

  @Override
  public List<String> options() {
    return Stream.of(
            "n_fft => " + nFft,
            "hop_length => " + hopLength,
            "win_length => " + winLength,
            "window => '" + window + "'",
            "center => " + center)
        .filter(option -> !option.endsWith(" null"))
        .toList();
  }

  @Override
  public ValueType resultType(List<ValueType> operands) {
    ValueType z = operands.get(0);
    if (!z.hasOuterAxis()) {
      throw new IllegalArgumentException("z must be a matrix of frames by bins, but has one axis");
    }
    return ValueType.vector(Real.precisionOf(z.element()));
  }

  @Override
  public Lowered lower(Invocation call) {
    Lowered.Array z = call.operands().get(0);
    if (nFft == null && z.width() == 1) {
      throw new BadRowException("a frame has one bin, so n_fft must be given");
    }
    int points = nFft == null ? 2 * (z.width() - 1) : nFft;
    Framing framing = Framing.of(points, hopLength, winLength, window, center);
    Shape frames = Shape.checked(z.lines().getAsInt(), points).along(z.node().axis());
    Node bins = new Shape(frames.lines(), framing.bins()).resize(Nodes.toComplex(z.node()));
    return Lowered.vector(trim(synthesize(bins, frames, framing), frames, framing, call));
  }

  /** The signal with its padding, and with zeros up to a whole count of hops. */
  private static Node synthesize(Node bins, Shape frames, Framing framing) {
    Real type = Real.precisionOf(bins.type());
    Node taper = framing.taper(type);
    Node windowed =
        map(
            WEIGH,
            new Node.InverseRealDft(bins, framing.nFft()),
            frames.repeat(Nodes.divide(taper, framing.nFft())));
    Node sums = overlapAdd(windowed, framing);
    Node weights = overlapAdd(frames.repeat(map(MULTIPLY, taper, taper)), framing);
    // A sample that no window reaches is left undivided.
    double least = type == Real.FLOAT ? Float.MIN_NORMAL : Double.MIN_NORMAL;
    Node isUnreached = map(Op.Basic.AT_MOST, weights, Nodes.filled(type, least, sums.length()));
    return map(CHOOSE, sums, map(DIVIDE, sums, weights), isUnreached);
  }

  /**
   * Each line holds one hop of the signal as each frame that reaches it has it, the latest first.
   */
  private static Node overlapAdd(Node frames, Framing framing) {
    int nFft = framing.nFft();
    int hop = framing.hopLength();
    int most = frames.length() / nFft;
    int hopsInFrame = (nFft - 1) / hop + 1;
    int overlapping = Math.min(hopsInFrame, most);
    Index count = Nodes.lengthOf(frames).dividedBy(nFft);
    int hops = most + hopsInFrame - 1;
    Shape terms =
        Shape.checked(hops, (long) overlapping * hop)
            .along(
                frames.axis() == null ? null : new RaggedAxis(count.plus(hopsInFrame - 1), hops));
    Index frame = terms.line().min(count.plus(-1)).minus(terms.point().dividedBy(hop));
    Index point = terms.line().minus(frame).times(hop).plus(POSITION.modulo(hop));
    Node parts =
        terms.cut(frames, frame.times(nFft).plus(point), frame.atLeast(0).times(point.below(nFft)));
    return Nodes.sum(parts, overlapping, hop);
  }

  /** Drops the padding, and gives the signal its length. */
  private static Node trim(Node padded, Shape frames, Framing framing, Invocation call) {
    Index from = POSITION.plus(framing.padding());
    if (!call.sizes().isEmpty()) {
      long length = RowOptions.atLeastOne("length", call.sizes().get(0));
      RowLimit.check("a result", padded.type(), length);
      return new Node.Gather(padded, from, (int) length, from.below(Nodes.lengthOf(padded)), null);
    }
    int beyondHops = framing.nFft() - framing.hopLength() - 2 * framing.padding();
    int longest = frames.lines() * framing.hopLength() + beyondHops;
    RowLimit.check("a result", padded.type(), longest);
    RaggedAxis axis = frames.axis();
    if (axis == null) {
      return Nodes.gather(padded, from, longest);
    }
    Index count = axis.extent().times(frames.lines() / axis.capacity());
    Index length = count.times(framing.hopLength()).plus(beyondHops);
    call.require(length.atLeast(1));
    return new Node.Gather(padded, from, longest, Index.always(), new RaggedAxis(length, longest));
  }
}
