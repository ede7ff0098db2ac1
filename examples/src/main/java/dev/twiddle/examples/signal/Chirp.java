package dev.twiddle.examples.signal;

import java.io.Serializable;
import java.util.stream.IntStream;

/** A sine whose frequency moves evenly from one value to another. */
record Chirp(double from, double to, double seconds) implements Serializable {
  double at(double time) {
    double turns = time * (from + (to - from) * time / seconds / 2);
    return time < 0 || time >= seconds ? 0 : Math.sin(2 * Math.PI * turns);
  }

  double[] samples(double fs) {
    return IntStream.range(0, (int) (seconds * fs)).mapToDouble(i -> at(i / fs)).toArray();
  }
}
