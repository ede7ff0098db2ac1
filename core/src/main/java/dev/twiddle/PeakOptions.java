package dev.twiddle;

import dev.twiddle.internal.library.filter.PeakPicker;
import java.io.Serializable;

/** The minima that a peak must reach. Each {@code with} method returns a changed copy. */
public final class PeakOptions implements Serializable {
  private static final long serialVersionUID = 1;

  final PeakPicker minima;

  private PeakOptions(PeakPicker minima) {
    this.minima = minima;
  }

  /** No minimum, so that every local maximum is a peak. */
  public static PeakOptions defaults() {
    return new PeakOptions(PeakPicker.ALL);
  }

  public PeakOptions withHeight(double height) {
    return new PeakOptions(
        new PeakPicker(height, minima.distance(), minima.prominence(), minima.width()));
  }

  /** Sets the samples from one peak to the next. Of two that are nearer, the lower is dropped. */
  public PeakOptions withDistance(double distance) {
    return new PeakOptions(
        new PeakPicker(minima.height(), distance, minima.prominence(), minima.width()));
  }

  /** Sets how far the signal must fall on each side of a peak, before it rises above it. */
  public PeakOptions withProminence(double prominence) {
    return new PeakOptions(
        new PeakPicker(minima.height(), minima.distance(), prominence, minima.width()));
  }

  /** Sets the width in samples, at half of a peak's prominence. */
  public PeakOptions withWidth(double width) {
    return new PeakOptions(
        new PeakPicker(minima.height(), minima.distance(), minima.prominence(), width));
  }
}
