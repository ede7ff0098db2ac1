package dev.twiddle.internal.opencl.generator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Where a work-group's lines lie in local memory between two steps: a {@code pitch} apart, with
 * {@code gap} unused elements after every {@code block}.
 */
record Exchange(int block, int gap, int pitch) {
  /** Local memory serves this many neighbouring bytes at once, one word from each of its banks. */
  private static final int BANK_BYTES = 128;

  /** The elements that the items touch in one instruction, given each one's piece of work. */
  record Pattern(Sharing sharing, IntUnaryOperator element) {}

  /** The layout with the fewest bank conflicts that fits, and the smallest of those. */
  static Exchange choose(
      int points, int block, int elementBytes, int localBytes, Pattern write, Pattern read) {
    int banks = BANK_BYTES / elementBytes;
    int lines = write.sharing().lines();
    List<Exchange> layouts = new ArrayList<>();
    for (int gap = 0; gap < banks && gap <= block / 4; gap++) {
      for (int extra = 0; extra < banks; extra++) {
        layouts.add(new Exchange(block, gap, points + (points / block - 1) * gap + extra));
      }
    }
    return layouts.stream()
        .filter(layout -> (long) lines * layout.pitch * elementBytes <= localBytes)
        .min(
            Comparator.comparingInt(
                    (Exchange layout) -> layout.turns(write, banks) + layout.turns(read, banks))
                .thenComparingInt(Exchange::pitch))
        .orElseThrow();
  }

  /** The place of an element, which is given as a C name. */
  String place(String line, String element) {
    String start = line + " * " + pitch + " + " + element;
    return gap == 0 ? start : Code.format("%s + %s / %d * %d", start, element, block, gap);
  }

  /** How far apart two elements lie whose distance stays within a block or spans whole ones. */
  int distance(int elements) {
    return elements + elements / block * gap;
  }

  /** Simulates the first few wavefronts, each of which takes as long as its busiest bank. */
  private int turns(Pattern pattern, int banks) {
    Sharing sharing = pattern.sharing();
    int turns = 0;
    for (int first = 0; first < Math.min(sharing.tasks(), 8 * banks); first += banks) {
      int[] hits = new int[banks];
      for (int task = first; task < Math.min(sharing.tasks(), first + banks); task++) {
        int element = pattern.element().applyAsInt(sharing.piece(task));
        hits[(sharing.line(task) * pitch + distance(element)) % banks]++;
      }
      turns += Arrays.stream(hits).max().orElseThrow();
    }
    return turns;
  }
}
