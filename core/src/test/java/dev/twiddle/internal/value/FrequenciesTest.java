package dev.twiddle.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FrequenciesTest {
  @Test
  void aGridCountsTheSameBinsAsAScanAtAndBesideEveryEdge() {
    SplittableRandom random = new SplittableRandom(3);
    for (int trial = 0; trial < 100; trial++) {
      var grid = Frequencies.Grid.of(random.nextInt(2, 60), Math.exp(random.nextDouble(-20, 20)));
      for (int bin = -1; bin <= grid.bins(); bin++) {
        double at = grid.at(bin);
        for (double edge :
            new double[] {
              Math.nextDown(at),
              at,
              Math.nextUp(at),
              -at,
              Math.copySign(Double.POSITIVE_INFINITY, at)
            }) {
          assertThat(grid.binsBelow(edge))
              .isEqualTo(IntStream.range(0, grid.bins()).filter(i -> grid.at(i) < edge).count());
          assertThat(grid.binsUpTo(edge))
              .isEqualTo(IntStream.range(0, grid.bins()).filter(i -> grid.at(i) <= edge).count());
        }
      }
    }
  }
}
