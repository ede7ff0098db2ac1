package dev.twiddle.internal.function;

import dev.twiddle.BadRowException;
import dev.twiddle.Detrend;
import dev.twiddle.Scaling;
import dev.twiddle.internal.answer.Answer;
import dev.twiddle.internal.answer.Frequencies;
import dev.twiddle.internal.answer.Readout;
import dev.twiddle.internal.answer.Result;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.graph.Sheaf;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The one-sided power of each segment of a signal: {@code spectrogram} or, averaged, {@code welch}.
 * Its one scalar is {@code fs}.
 */
public record Periodograms(Segments segments, boolean averaged) implements RowFunction {
  /**
   * What Spark keeps beside each frame's power: its time, and the headers of a struct and an array.
   */
  private static final int FRAME_OVERHEAD_BYTES = 56;

  @Override
  public String sqlName() {
    return averaged ? "welch" : "spectrogram";
  }

  @Override
  public Domain domain() {
    return Domain.REAL;
  }

  @Override
  public List<String> options() {
    return Stream.of(
            List.of(
                "window => '" + segments.window() + "'",
                "nperseg => " + segments.nperseg(),
                "noverlap => " + segments.noverlap(),
                "nfft => " + segments.nfft()),
            RowFunction.choice("detrend", segments.detrend(), Detrend.CONSTANT),
            RowFunction.choice("scaling", segments.scaling(), Scaling.DENSITY))
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public Answer.Form form() {
    return averaged ? Answer.Form.SPECTRUM : Answer.Form.FRAMES;
  }

  @Override
  public ElementType resultType(List<ElementType> operands) {
    return operands.get(0);
  }

  @Override
  public Node lower(List<Node> operands, List<Long> sizes) {
    Node x = operands.get(0);
    int count = segments.countIn(x.length());
    int bins = segments.bins();
    int frames = averaged ? 1 : count;
    int width = x.type().bytes();
    RowLimit.check(
        "a result",
        x.type(),
        (long) frames * bins
            + ((long) frames * FRAME_OVERHEAD_BYTES + (long) bins * Double.BYTES) / width);
    Node power =
        Nodes.map(
            Op.Basic.SQUARED_MAGNITUDE, new Node.RealDft(segments.prepare(x), segments.nfft()));
    if (averaged) {
      power = Nodes.scale(Nodes.sum(power, count, bins), 1.0 / count);
    }
    // Every bin but those at zero and at the Nyquist frequency also stands for its mirror image.
    Index hasMirror = new Sheaf(frames, bins).point().times(2).modulo(segments.nfft());
    return Nodes.select(hasMirror, Nodes.scale(power, 2), power);
  }

  @Override
  public Readout prepare(Readout operand, List<Double> scalars, Supplier<ByteBuffer> extraInput) {
    double fs = scalars.get(0);
    if (!(fs > 0 && Double.isFinite(fs))) {
      throw new BadRowException("fs must be finite and above zero, but is " + fs);
    }
    Readout.Spectral spectral =
        new Readout.Spectral(
            Frequencies.Grid.of(segments.nfft(), fs),
            segments.scaling() == Scaling.DENSITY ? 1 / fs : 1);
    return averaged ? spectral : power -> frames(spectral.of(power), fs);
  }

  private Answer frames(Answer.Spectrum all, double fs) {
    Result times =
        Result.tabulate(
            Real.DOUBLE,
            all.power().length() / segments.bins(),
            frame -> (segments.nperseg() / 2.0 + (double) frame * segments.step()) / fs);
    return new Answer.Frames(all.freq(), times, all.power());
  }
}
