package dev.twiddle.internal.wav;

import dev.twiddle.BadRowException;
import java.io.Serializable;
import java.util.function.IntToDoubleFunction;

/** Which of a recording's channels make the signal: one, counting from 0, or the mean of all. */
public record Channels(int channel, boolean mono) implements Serializable {
  public static Channels only(int channel) {
    return new Channels(channel, /* mono= */ false);
  }

  public void checkAmong(int count) {
    if (channel < 0 || channel >= count) {
      throw new BadRowException(
          "there is no channel " + channel + "; the file has " + count + ", counting from 0");
    }
  }

  /** The signal's sample for one frame, among interleaved samples of {@code count} channels. */
  public float sample(IntToDoubleFunction interleaved, int frame, int count) {
    if (!mono) {
      return (float) interleaved.applyAsDouble(frame * count + channel);
    }
    double sum = 0;
    for (int i = 0; i < count; i++) {
      sum += interleaved.applyAsDouble(frame * count + i);
    }
    return (float) (sum / count);
  }
}
