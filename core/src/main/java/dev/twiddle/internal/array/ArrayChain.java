package dev.twiddle.internal.array;

import dev.twiddle.internal.backend.Metrics;
import dev.twiddle.internal.batch.Arguments;
import dev.twiddle.internal.batch.BatchIterator;
import dev.twiddle.internal.batch.Outcome;
import dev.twiddle.internal.batch.Result;
import dev.twiddle.internal.batch.RowAdapter;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.function.Term;
import dev.twiddle.internal.settings.Settings;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a public {@code Operation} is inside: a term, and the Java types at its two ends. */
public record ArrayChain<I, O>(ArrayForm<I> input, Term term, ArrayForm<O> output)
    implements Serializable {

  public static <A> ArrayChain<A, A> of(ArrayForm<A> input) {
    return new ArrayChain<>(input, new Term.Operand(0, input.type()), input);
  }

  public <P> ArrayChain<I, P> then(RowFunction function, ArrayForm<P> result) {
    return new ArrayChain<>(input, new Term.Call(function, term), result);
  }

  /** Streams arrays through this chain. A null array gives a null result. */
  public BatchIterator<I, ?, O> stream(Iterator<I> arrays, Settings settings, Metrics metrics) {
    return stream(arrays, array -> array, array -> result -> result, settings, metrics);
  }

  /**
   * Streams rows that hold an array through this chain.
   *
   * @param rebuild gives, for a row, the function that makes its output from its result. That
   *     function is all that is kept of the row.
   */
  public <R, T> BatchIterator<R, ?, T> stream(
      Iterator<R> rows,
      Function<R, I> arrayOf,
      Function<R, Function<O, T>> rebuild,
      Settings settings,
      Metrics metrics) {
    if (!(term instanceof Term.Call call)) {
      throw new IllegalArgumentException("the operation has no step yet; add one, such as fft()");
    }
    RowAdapter<R, Function<O, T>, T> adapter =
        new RowAdapter<>() {
          @Override
          public @Nullable Arguments arguments(R row, int term) {
            I array = arrayOf.apply(row);
            return array == null ? null : new Arguments(List.of(input.operand(array)), List.of());
          }

          @Override
          public Function<O, T> keep(R row) {
            return rebuild.apply(row);
          }

          @Override
          public long bytesOf(Function<O, T> kept) {
            return 0;
          }

          @Override
          public T emit(Function<O, T> kept, List<Outcome> outcomes) {
            Result result = outcomes.get(0).get();
            return kept.apply(result == null ? null : output.read(result));
          }
        };
    return new BatchIterator<>(rows, adapter, List.of(call), settings, metrics);
  }
}
