package dev.twiddle.testing;

import dev.twiddle.internal.answer.Answer;
import dev.twiddle.internal.answer.Result;
import dev.twiddle.internal.backend.Backend;
import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.backend.Totals;
import dev.twiddle.internal.batch.Arguments;
import dev.twiddle.internal.batch.Batch;
import dev.twiddle.internal.batch.Operand;
import dev.twiddle.internal.batch.Outcome;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.function.Term;
import dev.twiddle.internal.plan.Strategy;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.settings.BackendChoice;
import dev.twiddle.internal.settings.Settings;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs rows through a real batch on one backend, with no fall back. */
public final class Harness {
  private final Backend backend;
  private final Settings settings;
  private final Totals totals = new Totals();

  public Harness(Backend backend, Strategy strategy) {
    this.backend = backend;
    this.settings =
        new Settings(
            BackendChoice.OPENCL, 0, strategy, Long.MAX_VALUE, 0, Settings.of(Map.of()).executor());
  }

  public long count(Metric metric) {
    return totals.get(metric);
  }

  /** Checks one batch of seeded noise, in which rows of these lengths take turns. */
  public void check(Subject subject, int rowsOfEach, List<Integer> lengths) {
    Random random = new Random(31L * rowsOfEach + lengths.hashCode());
    List<Integer> points =
        Collections.nCopies(rowsOfEach, lengths).stream().flatMap(List::stream).toList();
    List<Values> rows = points.stream().map(n -> subject.noise(n, random)).toList();
    List<Values> results =
        run(
            subject.term(),
            IntStream.range(0, rows.size())
                .mapToObj(i -> arguments(rows.get(i), subject.sizes(points.get(i))))
                .toList());
    for (int i = 0; i < rows.size(); i++) {
      subject.verify(points.get(i), rows.get(i), results.get(i));
    }
  }

  public Values apply(Subject subject, int n, Values row) {
    return run(subject.term(), List.of(arguments(row, subject.sizes(n)))).get(0);
  }

  public List<Values> run(Term.Call term, List<Arguments> rows) {
    try (Batch batch = new Batch(List.of(term), settings, executor -> backend, totals)) {
      List<Outcome> outcomes =
          rows.stream().map(row -> batch.add(0, forEveryCall(term, row))).toList();
      batch.run();
      return outcomes.stream()
          .map(outcome -> numbersOf(outcome.get()))
          .map(result -> Values.read(result.type(), result.row()))
          .toList();
    }
  }

  public static Arguments arguments(Values values, List<Long> sizes) {
    return new Arguments(
        List.of(Operand.of(values::length, values::write)), List.of(RowOptions.ofSizes(sizes)));
  }

  /** The options given are the innermost calls', and the others have none. */
  private static Arguments forEveryCall(Term.Call term, Arguments row) {
    return new Arguments(
        row.operands(),
        Stream.concat(row.options().stream(), Stream.generate(() -> RowOptions.NONE))
            .limit(term.calls().size())
            .toList());
  }

  /** An answer without its axes. */
  private static Result numbersOf(Answer answer) {
    if (answer instanceof Answer.Total total) {
      return Result.tabulate(Real.DOUBLE, 1, i -> total.value());
    }
    if (answer instanceof Answer.Spectrum spectrum) {
      return spectrum.power();
    }
    if (answer instanceof Answer.Peaks peaks) {
      return peaks.power();
    }
    return answer instanceof Answer.Frames frames ? frames.power() : (Result) answer;
  }
}
