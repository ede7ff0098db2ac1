package dev.twiddle.internal.batch;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.answer.Frequencies;
import dev.twiddle.internal.answer.Readout;
import dev.twiddle.internal.answer.Result;
import dev.twiddle.internal.ring.Real;
import java.nio.ByteBuffer;

/** A stored spectrum. Its power goes into the batch, and its frequencies stay on the host. */
public record SpectrumOperand(Operand freq, Operand power) implements Operand {
  @Override
  public int length() {
    if (freq.length() != power.length()) {
      throw new BadRowException(
          "freq has length " + freq.length() + ", but power has length " + power.length());
    }
    return power.length();
  }

  @Override
  public void copyTo(ByteBuffer row) {
    power.copyTo(row);
  }

  @Override
  public Readout readout() {
    Result copy = Result.onHeap(Real.DOUBLE, freq.length());
    freq.copyTo(copy.row());
    return new Readout.Spectral(new Frequencies.Listed(copy), 1);
  }
}
