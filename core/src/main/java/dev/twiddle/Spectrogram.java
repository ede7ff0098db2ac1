package dev.twiddle;

import dev.twiddle.internal.answer.Answer;
import dev.twiddle.internal.array.ArrayForm;
import java.io.Serializable;
import java.util.stream.IntStream;

/**
 * A spectrum for each segment of a signal. The arrays are not copied.
 *
 * @param <A> {@code float[]} or {@code double[]}
 */
public final class Spectrogram<A> implements Serializable {
  private static final long serialVersionUID = 1;

  private final double[] freq;
  private final double[] times;
  private final Object[] frames;

  Spectrogram(Answer.Frames answer, ArrayForm<A> power) {
    freq = ArrayForm.Primitive.DOUBLES.read(answer.freq());
    times = ArrayForm.Primitive.DOUBLES.read(answer.times());
    frames = IntStream.range(0, times.length).mapToObj(answer::frame).map(power::read).toArray();
  }

  public double[] freq() {
    return freq;
  }

  /** The middle of each frame's segment. */
  public double[] times() {
    return times;
  }

  /** The power at each frequency, in one frame. */
  @SuppressWarnings("unchecked")
  public A power(int frame) {
    return (A) frames[frame];
  }
}
