package dev.twiddle.internal.function;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;
import static dev.twiddle.internal.graph.Nodes.map;
import static dev.twiddle.internal.graph.Op.Basic.CHOOSE;

import dev.twiddle.internal.answer.Answer;
import dev.twiddle.internal.answer.Readout;
import dev.twiddle.internal.answer.Result;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/**
 * The highest peaks of a spectrum. The graph finds the best of each run of bins, and the host
 * merges those few. Its scalars are {@code fmin} and {@code fmax}.
 *
 * @param bounded whether either of them is given
 */
public record SpectralPeaks(int k, boolean bounded) implements RowFunction {
  private record Peak(int bin, double power) {}

  public SpectralPeaks {
    if (k < 1) {
      throw new IllegalArgumentException("k must be at least 1, but is " + k);
    }
  }

  @Override
  public String sqlName() {
    return "spectral_peaks";
  }

  @Override
  public Domain domain() {
    return Domain.SPECTRUM;
  }

  @Override
  public List<String> options() {
    return List.of("k => " + k);
  }

  @Override
  public Answer.Form form() {
    return Answer.Form.PEAKS;
  }

  @Override
  public ElementType resultType(List<ElementType> operands) {
    return operands.get(0);
  }

  @Override
  public Node lower(List<Node> operands, List<Long> sizes) {
    Node power = operands.get(0);
    int bins = power.length();
    // At each end a bin is its own neighbour, so the first is no peak and the last can be one.
    Node left = Nodes.gather(power, POSITION.minus(POSITION.min(Index.of(1))), bins);
    Node right = Nodes.gather(power, POSITION.plus(1).min(Index.of(bins - 1)), bins);
    Node none = Nodes.filled((Real) power.type(), Double.NaN, bins);
    Node rising = map(CHOOSE, power, none, map(Op.Basic.LESS, left, power));
    Node peaks = map(CHOOSE, rising, none, map(Op.Basic.AT_MOST, right, power));
    return new Node.Largest(bounded ? Band.keep(peaks, Double.NaN, power) : peaks, perRun(bins));
  }

  @Override
  public Readout prepare(Readout operand, List<Double> scalars, Supplier<ByteBuffer> extraInput) {
    Readout.Spectral spectrum = (Readout.Spectral) operand;
    if (bounded) {
      Band.describe(spectrum.frequencies(), scalars, extraInput.get());
    }
    return ranks -> merge(ranks, spectrum);
  }

  /** No two peaks are neighbours. */
  private int perRun(int bins) {
    return Math.min(k, (Math.min(bins, Node.Largest.RUN) + 1) / 2);
  }

  private Answer merge(Result ranks, Readout.Spectral spectrum) {
    int count = perRun(spectrum.frequencies().bins());
    List<Peak> peaks = new ArrayList<>();
    for (int run = 0; run < ranks.length() / (2 * count); run++) {
      int first = 2 * count * run;
      for (int at = first; at < first + count && !Double.isNaN(ranks.real(at)); at++) {
        peaks.add(new Peak(run * Node.Largest.RUN + (int) ranks.real(at + count), ranks.real(at)));
      }
    }
    // The sort is stable, so equal peaks stay in the order of their bins.
    peaks.sort(Comparator.comparingDouble(Peak::power).reversed());
    int kept = Math.min(k, peaks.size());
    return new Answer.Peaks(
        Result.tabulate(Real.DOUBLE, kept, i -> spectrum.frequencies().at(peaks.get(i).bin())),
        Result.tabulate((Real) ranks.type(), kept, i -> peaks.get(i).power() * spectrum.unit()));
  }
}
