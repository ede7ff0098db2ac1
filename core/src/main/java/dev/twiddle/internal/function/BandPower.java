package dev.twiddle.internal.function;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.answer.Answer;
import dev.twiddle.internal.answer.Frequencies;
import dev.twiddle.internal.answer.Readout;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.ring.ElementType;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;

/**
 * The power within a band. Its scalars are {@code fmin} and {@code fmax}.
 *
 * @param bounded whether either of them is given
 */
public record BandPower(boolean bounded) implements RowFunction {
  @Override
  public String sqlName() {
    return "band_power";
  }

  @Override
  public Domain domain() {
    return Domain.SPECTRUM;
  }

  @Override
  public Answer.Form form() {
    return Answer.Form.TOTAL;
  }

  @Override
  public ElementType resultType(List<ElementType> operands) {
    return operands.get(0);
  }

  @Override
  public Node lower(List<Node> operands, List<Long> sizes) {
    Node power = operands.get(0);
    if (power.length() < 2) {
      throw new BadRowException("a spectrum of 1 bin has no bin width");
    }
    return Nodes.sum(bounded ? Band.keep(power, 0, power) : power, power.length(), 1);
  }

  @Override
  public Readout prepare(Readout operand, List<Double> scalars, Supplier<ByteBuffer> extraInput) {
    Readout.Spectral spectrum = (Readout.Spectral) operand;
    Frequencies frequencies = spectrum.frequencies();
    if (bounded) {
      Band.describe(frequencies, scalars, extraInput.get());
    }
    double width = Math.abs(frequencies.at(1) - frequencies.at(0));
    return sum -> new Answer.Total(sum.real(0) * spectrum.unit() * width);
  }
}
