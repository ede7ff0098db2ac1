package dev.twiddle.testing;

import dev.twiddle.internal.backend.Backend;
import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.backend.Totals;
import dev.twiddle.internal.batch.Batch;
import dev.twiddle.internal.batch.PendingValue;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.program.Arguments;
import dev.twiddle.internal.program.CallGraph;
import dev.twiddle.internal.program.Program;
import dev.twiddle.internal.program.RowShape;
import dev.twiddle.internal.program.Term;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.settings.BackendChoice;
import dev.twiddle.internal.settings.Settings;
import dev.twiddle.internal.settings.Strategy;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.Operand;
import dev.twiddle.internal.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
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
            BackendChoice.OPENCL,
            0,
            strategy,
            Optional.of(Long.MAX_VALUE),
            0,
            Settings.of(Map.of()).executor());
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
    return runAll(List.of(term), rows.stream().map(row -> forEveryCall(term, row)).toList())
        .stream()
        .map(outputs -> outputs.get(0))
        .toList();
  }

  /** The numbers of each output, for each row. */
  public List<List<Values>> runAll(List<Term> outputs, List<Arguments> rows) {
    List<List<Values>> results = new ArrayList<>();
    forEachRow(
        outputs, rows, values -> results.add(values.stream().map(Harness::numbersOf).toList()));
    return results;
  }

  /** Hands over each row's values while their batch still holds them. */
  public void forEachRow(List<Term> outputs, List<Arguments> rows, Consumer<List<Value>> reader) {
    try (Batch batch = new Batch(outputs, settings, executor -> backend, totals)) {
      List<List<PendingValue>> pending = rows.stream().map(batch::add).toList();
      batch.run();
      pending.forEach(row -> reader.accept(row.stream().map(PendingValue::get).toList()));
    }
  }

  /** A call whose options come after those of the calls within it. */
  public static Term.Call call(RowFunction function, Term... operands) {
    int inner = new CallGraph(List.of(operands)).calls().size();
    return new Term.Call(function, List.of(operands), inner, false);
  }

  public static Program program(Term.Call term, Arguments row) {
    CallGraph calls = CallGraph.of(term);
    return new Program(calls, RowShape.of(calls, forEveryCall(term, row)));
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
            .limit(CallGraph.of(term).calls().size())
            .toList());
  }

  /** A value without its axes, which are the first fields of its structs. */
  private static Values numbersOf(Value value) {
    if (value == null) {
      return null;
    }
    if (value instanceof Value.Scalar scalar
        && (scalar.number() instanceof Integer || scalar.number() instanceof Long)) {
      return Values.of(Word.LONG, new long[] {scalar.number().longValue()});
    }
    if (value instanceof Value.Scalar scalar) {
      return Values.of(Real.DOUBLE, new double[] {scalar.number().doubleValue()});
    }
    if (value instanceof Value.Flag flag) {
      return Values.of(Word.LONG, new long[] {flag.isTrue() ? 1 : 0});
    }
    if (value instanceof Value.Struct struct) {
      return numbersOf(struct.fields().get(1));
    }
    if (value instanceof Value.Sequence sequence) {
      return Values.of(
          Real.DOUBLE,
          sequence.items().stream()
              .flatMapToDouble(item -> Arrays.stream(numbersOf(item).floats()))
              .toArray());
    }
    ArrayValue array =
        value instanceof Value.Matrix matrix ? matrix.elements() : (ArrayValue) value;
    return Values.read(array.type(), array.row());
  }
}
