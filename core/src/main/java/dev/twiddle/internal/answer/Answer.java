package dev.twiddle.internal.answer;

import dev.twiddle.internal.backend.HostMemory;

/** One row's answer. Its arrays may be in the batch's memory, and end when that is cleared. */
public sealed interface Answer
    permits Result, Answer.Spectrum, Answer.Peaks, Answer.Frames, Answer.Total {
  /** Which kind of answer a function gives. */
  enum Form {
    ARRAY,
    SPECTRUM,
    PEAKS,
    FRAMES,
    TOTAL
  }

  record Spectrum(Result freq, Result power) implements Answer {}

  /** Some bins of a spectrum, highest first. */
  record Peaks(Result freq, Result power) implements Answer {}

  /** A spectrum for each time. */
  record Frames(Result freq, Result times, Result power) implements Answer {
    public Result frame(int index) {
      long bytes = (long) freq.length() * power.type().bytes();
      return new Result(power.type(), HostMemory.slice(power.row(), index * bytes, bytes));
    }
  }

  record Total(double value) implements Answer {}
}
