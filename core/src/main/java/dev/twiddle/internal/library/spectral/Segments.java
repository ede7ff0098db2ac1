package dev.twiddle.internal.library.spectral;

import static dev.twiddle.internal.graph.Nodes.map;
import static dev.twiddle.internal.graph.Op.Basic.SUBTRACT;
import static dev.twiddle.internal.graph.Op.Basic.WEIGH;

import dev.twiddle.Average;
import dev.twiddle.BadRowException;
import dev.twiddle.Detrend;
import dev.twiddle.Scaling;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.function.PerRow;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.graph.Shape;
import dev.twiddle.internal.graph.Table;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.value.Frequencies;
import dev.twiddle.internal.value.RowLimit;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How a signal is cut into overlapping segments, and how each is made ready for its transform. */
public record Segments(
    Window window, int nperseg, int noverlap, int nfft, Detrend detrend, Scaling scaling)
    implements Serializable {
  public Segments {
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

  /** The bins of each segment's transform. */
  Node transform(Node x) {
    return new Node.RealDft(prepare(x), nfft);
  }

  Node squaredMagnitudes(Node x) {
    return map(Op.Basic.SQUARED_MAGNITUDE, transform(x));
  }

  /** One real number for each bin, from those of all the segments. */
  Node average(Node perSegment, Average average) {

    return average == Average.MEDIAN
        ? MedianOfSegments.of(perSegment, bins())
        : Nodes.meanOfColumns(perSegment, bins());
  }

  /** Every bin but those at zero and at the Nyquist frequency also stands for its mirror image. */
  Node oneSided(Node power) {
    Index hasMirror = new Shape(power.length() / bins(), bins()).point().times(2).modulo(nfft);
    return Nodes.select(hasMirror, Nodes.scale(power, 2), power);
  }

  /** The spectrum that has this power at a sample rate of 1, for each row's {@code fs}. */
  Lowered.Struct spectrum(Invocation call, Node power) {
    RowLimit.check(
        "a result", power.type(), bins() + (long) bins() * Double.BYTES / power.type().bytes());
    call.signals().forEach(x -> call.require(Nodes.lengthOf(x).atLeast(nperseg)));
    PerRow<Double> fs = call.scalar(0);
    return Lowered.spectrum(
        frequencies(call), power, scaling == Scaling.DENSITY ? row -> 1 / fs.of(row) : null);
  }

  /** The frequency of each bin. A call's first scalar is its {@code fs}. */
  Lowered.Axis frequencies(Invocation call) {
    PerRow<Double> fs = call.scalar(0);
    call.check(
        row -> {
          if (!(fs.of(row) > 0 && Double.isFinite(fs.of(row)))) {
            throw new BadRowException("fs must be finite and above zero, but is " + fs.of(row));
          }
        });
    return new Lowered.Axis(
        bins(), /* isGrid= */ true, row -> Frequencies.Grid.of(nfft, fs.of(row)));
  }

  List<String> asSql(Average average) {
    return Stream.of(
            List.of(
                "window => '" + window + "'",
                "nperseg => " + nperseg,
                "noverlap => " + noverlap,
                "nfft => " + nfft),
            RowFunction.choice("detrend", detrend, Detrend.CONSTANT),
            RowFunction.choice("scaling", scaling, Scaling.DENSITY),
            RowFunction.choice("average", average, Average.MEAN))
        .flatMap(List::stream)
        .toList();
  }

  /** The segments, detrended, windowed and padded to {@code nfft}. */
  private Node prepare(Node x) {
    Shape padded = Shape.checked(countIn(x.length()), nfft);
    Shape lines = new Shape(padded.lines(), nperseg);
    Real type = (Real) x.type();
    Node segments = Nodes.frames(x, nperseg, step());
    if (detrend != Detrend.NONE) {
      segments = Nodes.centre(segments, lines);
    }
    if (detrend == Detrend.LINEAR && nperseg > 1) {
      Node ramp = lines.repeat(new Node.Constant(new Ramp(type, nperseg)));
      Node slopes = Nodes.sum(map(WEIGH, segments, ramp), nperseg, 1);
      segments = map(SUBTRACT, segments, map(WEIGH, lines.spread(slopes), ramp));
    }
    return padded.resize(tapered(segments, lines));
  }

  /** A boxcar's weights are equal, so a periodogram needs no table as long as its row. */
  private Node tapered(Node segments, Shape lines) {
    if (window == Window.Cosines.BOXCAR) {
      return Nodes.scale(
          segments, 1 / (scaling == Scaling.SPECTRUM ? nperseg : Math.sqrt(nperseg)));
    }
    Table taper = new Taper((Real) segments.type(), nperseg, window, scaling);
    return map(WEIGH, segments, lines.repeat(new Node.Constant(taper)));
  }

  /** A line of unit norm and zero mean, so that removing a slope leaves the mean at zero. */
  private record Ramp(Real type, int length) implements Table {
    @Override
    public Values values(Evaluator evaluator) {
      double n = length;
      double norm = Math.sqrt(n * (n * n - 1) / 12);
      return Values.of(
          type, IntStream.range(0, length).mapToDouble(i -> (i - (n - 1) / 2) / norm).toArray());
    }
  }

  /** The window with the root of the power's scale in it, which keeps the squares in range. */
  private record Taper(Real type, int length, Window window, Scaling scaling) implements Table {
    @Override
    public Values values(Evaluator evaluator) {
      double[] weights = window.values(length);
      double norm =
          scaling == Scaling.SPECTRUM
              ? Arrays.stream(weights).sum()
              : Math.sqrt(Arrays.stream(weights).map(w -> w * w).sum());
      return Values.of(type, Arrays.stream(weights).map(w -> w / norm).toArray());
    }
  }
}
