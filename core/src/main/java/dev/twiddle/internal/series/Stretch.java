package dev.twiddle.internal.series;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The stamps from one index to another, both included, with no long gap between them. */
record Stretch(int first, int last) {
  /** A stretch is cut at the plainest of this many steps. */
  private static final int CUT_CHOICES = 64;

  int stamps() {
    return last - first + 1;
  }

  /** Cuts at each long gap, and at a step of one period after about {@code longest} stamps. */
  static List<Stretch> split(Steps steps, double period, int longest) {
    List<Stretch> stretches = new ArrayList<>();
    int first = 0;
    for (int stamp = 0; stamp <= steps.count(); stamp++) {
      if (stamp == steps.count() || steps.length(stamp) >= Steps.LONG_GAP * period) {
        while (stamp - first >= 1.5 * longest) {
          int cut =
              IntStream.range(first + longest, first + longest + CUT_CHOICES)
                  .boxed()
                  .min(Comparator.comparingDouble(step -> Math.abs(steps.length(step) - period)))
                  .orElseThrow();
          stretches.add(new Stretch(first, cut));
          first = cut + 1;
        }
        stretches.add(new Stretch(first, stamp));
        first = stamp + 1;
      }
    }
    return stretches;
  }
}
