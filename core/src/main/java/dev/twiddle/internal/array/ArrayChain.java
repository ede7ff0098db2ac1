package dev.twiddle.internal.array;

import dev.twiddle.Operation;
import dev.twiddle.internal.backend.Metrics;
import dev.twiddle.internal.batch.BatchIterator;
import dev.twiddle.internal.batch.PendingValue;
import dev.twiddle.internal.batch.RowAdapter;
import dev.twiddle.internal.formula.Formula;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.library.numpy.ArrayEval;
import dev.twiddle.internal.program.Arguments;
import dev.twiddle.internal.program.Term;
import dev.twiddle.internal.settings.Settings;
import dev.twiddle.internal.user.UserStep;
import dev.twiddle.internal.value.Operand;
import dev.twiddle.internal.value.Value;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a public {@code Operation} is inside: a term, and the Java types at its two ends.
 *
 * @param sources where each operand comes from, by slot
 * @param options those of each of the term's calls, by slot
 */
public record ArrayChain<I, O>(
    List<Source<I, ?>> sources, Term term, List<RowOptions> options, ValueReader<O> output)
    implements Serializable {
  private record Source<I, A>(Operation.Getter<I, A> getter, ArrayForm<A> form)
      implements Serializable {
    @Nullable Operand read(@Nullable I row) {
      A array = row == null ? null : getter.get(row);
      return array == null ? null : form.operand(array);
    }

    <J> Source<J, A> from(Operation.Getter<J, I> outer) {
      Operation.Getter<I, A> inner = getter;
      return new Source<>(
          row -> {
            I part = outer.get(row);
            return part == null ? null : inner.get(part);
          },
          form);
    }
  }

  public static <A> ArrayChain<A, A> of(ArrayForm<A> input) {
    return new ArrayChain<>(
        List.of(new Source<A, A>(row -> row, input)),
        new Term.Column(0, input.valueType()),
        List.of(),
        input);
  }

  public @Nullable Operand firstOperand(@Nullable I row) {
    return sources.get(0).read(row);
  }

  /** The form of a result that is an array so far. */
  public ArrayForm<O> arrayForm() {
    return (ArrayForm<O>) output;
  }

  public <J> ArrayChain<J, O> from(Operation.Getter<J, I> getter) {
    return new ArrayChain<>(
        sources.stream().<Source<J, ?>>map(source -> source.from(getter)).toList(),
        term,
        options,
        output);
  }

  /** A chain over the same rows that always gives a copy of this array. */
  public ArrayChain<I, O> constant(O array) {
    O copy = arrayForm().copy(array);
    return Term.Literal.of(arrayForm().valueType(), arrayForm().operand(copy))
        .map(literal -> new ArrayChain<I, O>(List.of(), literal, List.of(), output))
        .orElseGet(() -> of(arrayForm()).from(row -> copy));
  }

  public <P> ArrayChain<I, P> then(RowFunction function, RowOptions given, ValueReader<P> result) {
    return new ArrayChain<>(
        sources,
        new Term.Call(function, List.of(term), options.size(), /* lenient= */ false),
        concat(options, List.of(given)),
        result);
  }

  public ArrayChain<I, O> then(UserStep step) {
    if (!step.type(List.of(term.type().element())).equals(term.type())) {
      throw new IllegalArgumentException(
          step.sqlName()
              + ": in an operation, an output image must be of FLOAT, over rows of floats");
    }
    return then(step, RowOptions.NONE, output);
  }

  /** A formula of this chain's result, which must keep its type and stay in the graph. */
  public ArrayChain<I, O> then(Formula formula) {
    if (formula.parameters().size() != 1) {
      throw formula.error(0, "In an operation, a formula has one operand.");
    }
    ArrayEval function = ArrayEval.of(formula, List.of(term.type()));
    if (!function.type().equals(term.type()) || function.finishesOnHost()) {
      throw formula.error(
          formula.body().position(),
          "In an operation, a formula gives a real array whose length depends on no value.");
    }
    return then(function, RowOptions.NONE, output);
  }

  /** A function of this chain's result and another's. */
  public ArrayChain<I, O> join(RowFunction function, ArrayChain<I, O> other) {
    return join(function, other, output);
  }

  public <P> ArrayChain<I, P> join(
      RowFunction function, ArrayChain<I, O> other, ValueReader<P> result) {
    return new ArrayChain<>(
        concat(sources, other.sources),
        new Term.Call(
            function,
            List.of(term, other.term.shiftedBy(sources.size(), options.size())),
            options.size() + other.options.size(),
            /* lenient= */ false),
        concat(concat(options, other.options), List.of(RowOptions.NONE)),
        result);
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
          public Arguments arguments(R row) {
            I input = arrayOf.apply(row);
            return new Arguments(
                sources.stream().map(source -> source.read(input)).toList(), options);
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
          public T emit(Function<O, T> kept, List<PendingValue> values) {
            Value value = values.get(0).get();
            return kept.apply(value == null ? null : output.read(value));
          }
        };
    return new BatchIterator<>(rows, adapter, List.of(call), settings, metrics);
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
