package dev.twiddle.testing;

import dev.twiddle.internal.ring.Factors;
import java.util.List;
import java.util.stream.IntStream;

/** CI runs quick sweeps. {@code dev/test --full} runs the long ones. */
public final class Sweeps {
  public static final boolean FULL = Boolean.getBoolean("twiddle.fullSweep");

  private Sweeps() {}

  public static List<Integer> upTo(int last) {
    return IntStream.rangeClosed(1, last).boxed().toList();
  }

  /** The lengths up to {@code last} that a field allows. */
  public static List<Integer> allowedBy(Field field, int last) {
    return Factors.smoothDivisors(field.ring().longestOrder()).stream()
        .filter(n -> n <= last)
        .toList();
  }
}
