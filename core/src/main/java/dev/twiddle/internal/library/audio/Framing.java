package dev.twiddle.internal.library.audio;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Table;
import dev.twiddle.internal.library.spectral.Window;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the frames of a short-time transform lie, and the window on each.
 *
 * @param center whether a frame's time is that of its middle sample, and not of its first
 */
public record Framing(int nFft, int hopLength, int winLength, Window window, boolean center)
    implements Serializable {
  /** This bounds the tables of a window and a mel bank, which a short signal needs in full. */
  static final int LONGEST_FRAME = 1 << 22;

  public Framing {
    AudioParameters.checkCount(AudioParameters.N_FFT, nFft, LONGEST_FRAME);
    if (window instanceof Window.Given array && array.weights().size() != winLength) {
      throw new BadRowException("win_length is " + winLength + ", but the window is an " + array);
    }
    if (winLength < 1 || winLength > nFft) {
      throw new BadRowException(
          "win_length must be from 1 to n_fft, which is " + nFft + ", but is " + winLength);
    }
    if (hopLength < 1) {
      throw new BadRowException("hop_length must be at least 1, but is " + hopLength);
    }
  }

  /** A length that is null takes its default. */
  static Framing of(
      int nFft,
      @Nullable Integer hopLength,
      @Nullable Integer winLength,
      Window window,
      boolean center) {
    int usual = window instanceof Window.Given array ? array.weights().size() : nFft;
    int length = winLength == null ? usual : winLength;
    return new Framing(
        nFft, hopLength == null ? Math.max(1, length / 4) : hopLength, length, window, center);
  }

  int bins() {
    return nFft / 2 + 1;
  }

  /** The samples that are added at each end of the signal. */
  int padding() {
    return center ? nFft / 2 : 0;
  }

  /** The window in the middle of a frame, with zeros on both sides. */
  Node taper(Real type) {
    return new Node.Constant(new Taper(type, nFft, winLength, window));
  }

  List<String> asSql() {
    return List.of(
        "n_fft => " + nFft,
        "hop_length => " + hopLength,
        "win_length => " + winLength,
        "window => '" + window + "'",
        "center => " + center);
  }

  private record Taper(Real type, int length, int winLength, Window window) implements Table {
    @Override
    public Values values(Evaluator evaluator) {
      double[] weights = new double[length];
      System.arraycopy(window.values(winLength), 0, weights, (length - winLength) / 2, winLength);
      return Values.of(type, weights);
    }
  }
}
