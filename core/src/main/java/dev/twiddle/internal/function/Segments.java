package dev.twiddle.internal.function;

import static dev.twiddle.internal.graph.Nodes.map;
import static dev.twiddle.internal.graph.Op.Basic.SUBTRACT;
import static dev.twiddle.internal.graph.Op.Basic.WEIGH;

import dev.twiddle.BadRowException;
import dev.twiddle.Detrend;
import dev.twiddle.Scaling;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Sheaf;
import dev.twiddle.internal.graph.Table;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;

/** How a signal is cut into overlapping segments, and how each is made ready for its transform. */
record Segments(
    Window window, int nperseg, int noverlap, int nfft, Detrend detrend, Scaling scaling)
    implements Serializable {
  Segments {
    if (nperseg < 1) {
      throw new IllegalArgumentException("nperseg must be at least 1, but is " + nperseg);
    }
    if (noverlap < 0 || noverlap >= nperseg) {
      throw new IllegalArgumentException(
          "noverlap must be from 0 to below nperseg, which is " + nperseg + ", but is " + noverlap);
    }
    if (nfft < nperseg) {
      throw new IllegalArgumentException(
          "nfft must be at least nperseg, which is " + nperseg + ", but is " + nfft);
    }
  }

  int bins() {
    return nfft / 2 + 1;
  }

  int step() {
    return nperseg - noverlap;
  }

  int countIn(int samples) {
    if (samples < nperseg) {
      throw new BadRowException(
          "the row has " + samples + " samples, fewer than nperseg, which is " + nperseg);
    }
    return (samples - nperseg) / step() + 1;
  }

  /** The segments, detrended, windowed and padded to {@code nfft}. */
  Node prepare(Node x) {
    Sheaf padded = RowLimit.lines(countIn(x.length()), nfft);
    Sheaf lines = new Sheaf(padded.lines(), nperseg);
    Real type = (Real) x.type();
    Node segments =
        Nodes.gather(x, lines.line().times(step()).plus(lines.point()), lines.elements());
    if (detrend != Detrend.NONE) {
      Node means = Nodes.scale(Nodes.sum(segments, nperseg, 1), 1.0 / nperseg);
      segments = map(SUBTRACT, segments, lines.spread(means));
    }
    if (detrend == Detrend.LINEAR && nperseg > 1) {
      Node ramp = lines.repeat(new Node.Constant(new Ramp(type, nperseg)));
      Node slopes = Nodes.sum(map(WEIGH, segments, ramp), nperseg, 1);
      segments = map(SUBTRACT, segments, map(WEIGH, lines.spread(slopes), ramp));
    }
    Node taper = lines.repeat(new Node.Constant(new Taper(type, nperseg, window, scaling)));
    return padded.resize(map(WEIGH, segments, taper));
  }

  /** A line of unit norm and zero mean, so that removing a slope leaves the mean at zero. */
  private record Ramp(Real type, int length) implements Table {
    @Override
    public Values values() {
      double n = length;
      double norm = Math.sqrt(n * (n * n - 1) / 12);
      return Values.of(
          type, IntStream.range(0, length).mapToDouble(i -> (i - (n - 1) / 2) / norm).toArray());
    }
  }

  /** The window with the root of the power's scale in it, which keeps the squares in range. */
  private record Taper(Real type, int length, Window window, Scaling scaling) implements Table {
    @Override
    public Values values() {
      double[] weights = window.values(length);
      double norm =
          scaling == Scaling.SPECTRUM
              ? Arrays.stream(weights).sum()
              : Math.sqrt(Arrays.stream(weights).map(w -> w * w).sum());
      return Values.of(type, Arrays.stream(weights).map(w -> w / norm).toArray());
    }
  }
}
