package dev.twiddle.internal.plan;

import dev.twiddle.internal.ring.Factors;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Splits a smooth length into as few factors as will do, as equal as they can be. */
public final class Radices {
  private Radices() {}

  /** The radices of a line, largest first. A prime is a radix even if it passes {@code largest}. */
  public static List<Integer> of(int points, int largest) {
    return split(points, 1, radix -> radix <= largest || !Factors.canSplit(radix)).orElseThrow();
  }

  /** At least {@code fewest} allowed factors, largest first, unless there are no such. */
  static Optional<List<Integer>> split(int points, int fewest, IntPredicate allowed) {
    List<Integer> candidates =
        Factors.smoothDivisors(points).stream().filter(d -> d > 1 && allowed.test(d)).toList();
    boolean everyPrimeIsAllowed =
        Factors.SMALL_PRIMES.stream().allMatch(p -> points % p != 0 || candidates.contains(p));
    if (!everyPrimeIsAllowed) {
      return Optional.empty();
    }
    return IntStream.range(fewest, Integer.SIZE)
        .mapToObj(count -> search(points, count, candidates))
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** Tries the ascending candidates as the largest factor, so the first answer is the most even. */
  private static Optional<List<Integer>> search(int rest, int count, List<Integer> candidates) {
    if (count == 0) {
      return rest == 1 ? Optional.of(List.of()) : Optional.empty();
    }
    for (int i = 0; i < candidates.size(); i++) {
      int largest = candidates.get(i);
      if (rest % largest == 0 && Math.pow(largest, count) >= rest) {
        Optional<List<Integer>> others =
            search(rest / largest, count - 1, candidates.subList(0, i + 1));
        if (others.isPresent()) {
          return Optional.of(Stream.concat(Stream.of(largest), others.get().stream()).toList());
        }
      }
    }
    return Optional.empty();
  }
}
