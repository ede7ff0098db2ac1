package dev.twiddle.internal.function;

import dev.twiddle.Detrend;
import dev.twiddle.Scaling;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The options of {@code welch} or {@code spectrogram} as given. Null asks for a default. */
public record SegmentChoices(
    @Nullable Window window,
    @Nullable Integer nperseg,
    @Nullable Integer noverlap,
    @Nullable Integer nfft,
    Detrend detrend,
    Scaling scaling)
    implements Serializable {
  private static final int DEFAULT_NPERSEG = 256;

  public Periodograms welch() {
    return new Periodograms(resolve(Window.Cosines.HANN, 2), /* averaged= */ true);
  }

  public Periodograms spectrogram() {
    return new Periodograms(resolve(new Window.Tukey(0.25), 8), /* averaged= */ false);
  }

  private Segments resolve(Window defaultWindow, int overlapDivisor) {
    int usual = window instanceof Window.Given given ? given.weights().size() : DEFAULT_NPERSEG;
    int length = Objects.requireNonNullElse(nperseg, usual);
    if (window instanceof Window.Given && length != usual) {
      throw new IllegalArgumentException(
          "nperseg is " + length + ", but the window has " + usual + " elements");
    }
    return new Segments(
        Objects.requireNonNullElse(window, defaultWindow),
        length,
        Objects.requireNonNullElse(noverlap, length / overlapDivisor),
        Objects.requireNonNullElse(nfft, length),
        detrend,
        scaling);
  }
}
