package dev.twiddle.internal.library.audio;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;
import static dev.twiddle.internal.graph.Nodes.map;
import static dev.twiddle.internal.graph.Op.Basic.WEIGH;
import static dev.twiddle.internal.library.audio.AudioParameters.CENTER;
import static dev.twiddle.internal.library.audio.AudioParameters.HOP_LENGTH;
import static dev.twiddle.internal.library.audio.AudioParameters.N_FFT;
import static dev.twiddle.internal.library.audio.AudioParameters.PAD_MODE;
import static dev.twiddle.internal.library.audio.AudioParameters.WINDOW;
import static dev.twiddle.internal.library.audio.AudioParameters.WIN_LENGTH;
import static dev.twiddle.internal.library.audio.AudioParameters.X;

import dev.twiddle.BadRowException;
import dev.twiddle.PadMode;
import dev.twiddle.internal.function.Constants;
import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.RaggedAxis;
import dev.twiddle.internal.graph.Shape;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.ValueType;
import java.util.ArrayList;
import java.util.List;

/** The short-time Fourier transform: the bins of each windowed frame, with no scaling. */
public record Stft(Framing framing, PadMode padMode) implements AudioFunction {
  public static final Declaration<RowFunction> STFT =
      Declaration.of("stft", X, N_FFT, HOP_LENGTH, WIN_LENGTH, WINDOW, CENTER, PAD_MODE)
          .summary("The short-time Fourier transform, as a complex matrix of frames by bins.")
          .details(
              """
              `win_length` defaults to `n_fft`, or to the length of a window array, and `hop_length`
              to a quarter of `win_length`. With `center`, half a frame is added at each end: zeros
              if `pad_mode` is `constant`, and the signal's mirror image if it is `reflect`. Without
              `center`, a signal shorter than `n_fft` is a bad row.
              """)
          .example(
              "stft(array(1, 2, 3, 5), 2, 2, window => 'boxcar', center => false).re",
              "[[3.0, -1.0], [8.0, -2.0]]")
          .implementedBy(given -> of(given, HOP_LENGTH));

  static Stft of(Constants given, Parameter.Constant<Integer> hopLength) {
    return new Stft(
        Framing.of(
            given.get(N_FFT),
            given.find(hopLength).orElse(null),
            given.find(WIN_LENGTH).orElse(null),
            given.get(WINDOW),
            given.get(CENTER)),
        given.get(PAD_MODE));
  }

  @Override
  public String sqlName() {
    return STFT.name();
  }

  @Override
  public List<String> options() {
    List<String> options = new ArrayList<>(framing.asSql());
    options.addAll(RowFunction.choice("pad_mode", padMode, PadMode.CONSTANT));
    return options;
  }

  @Override
  public ValueType type(List<ElementType> operands) {
    return ValueType.vector(((Real) operands.get(0)).complex()).withOuterAxis();
  }

  @Override
  public Lowered lower(Invocation call) {
    return AudioFunction.matrix(bins(call), framing.bins());
  }

  /** The bins of all the frames of a call's signal. */
  Node bins(Invocation call) {
    Node x = pad(call.signals().get(0), call);
    int nFft = framing.nFft();
    if (x.length() < nFft) {
      throw new BadRowException(
          "the row has " + x.length() + " samples, fewer than n_fft, which is " + nFft);
    }
    call.require(Nodes.lengthOf(x).atLeast(nFft));
    Node frames = Nodes.frames(x, nFft, framing.hopLength());
    Node taper = new Shape(frames.length() / nFft, nFft).repeat(framing.taper((Real) x.type()));
    return new Node.RealDft(map(WEIGH, frames, taper), nFft);
  }

  private Node pad(Node x, Invocation call) {
    int padding = framing.padding();
    if (padding == 0) {
      return x;
    }
    Index length = Nodes.lengthOf(x);
    int longest = x.length() + 2 * padding;
    Shape padded =
        Shape.checked(1, longest)
            .along(x.axis() == null ? null : new RaggedAxis(length.plus(2L * padding), longest));
    Index from = POSITION.plus(-padding);
    if (padMode == PadMode.CONSTANT) {
      return padded.cut(x, from, from.atLeast(0).times(from.below(length)));
    }
    if (x.length() <= padding) {
      // The mirror images are mirrored in turn, which makes the signal periodic.
      int period = Math.max(1, 2 * (x.length() - 1));
      Index phase = POSITION.plus(Math.floorMod(-padding, period)).modulo(period);
      return padded.cut(x, phase.min(Index.of(period).minus(phase)), Index.always());
    }
    call.require(length.atLeast(padding + 1L));
    Index distance = from.minus(from.min(Index.of(0)).times(2));
    return padded.cut(x, distance.min(length.plus(-1).times(2).minus(distance)), Index.always());
  }
}
