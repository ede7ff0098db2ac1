package dev.twiddle.internal.library.numpy;

import dev.twiddle.internal.formula.Advice;
import dev.twiddle.internal.formula.Expression;
import dev.twiddle.internal.tensor.Arithmetic;
import dev.twiddle.internal.tensor.ComplexParts;
import dev.twiddle.internal.tensor.Elementary;
import dev.twiddle.internal.tensor.Indexing;
import dev.twiddle.internal.tensor.Joining;
import dev.twiddle.internal.tensor.Logic;
import dev.twiddle.internal.tensor.OrderStatistics;
import dev.twiddle.internal.tensor.Ranges;
import dev.twiddle.internal.tensor.Reductions;
import dev.twiddle.internal.tensor.Scans;
import dev.twiddle.internal.tensor.Scope;
import dev.twiddle.internal.tensor.Slicing;
import dev.twiddle.internal.tensor.Tensor;
import dev.twiddle.internal.tensor.TypeMismatchException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The functions that a formula may call, with numpy's names for them and for their parameters. */
final class Builtins {
  private static final int MOST_DIFFERENCES = 16;

  /** A power of ten past this would overflow a float. */
  private static final int MOST_DECIMALS = 30;

  private static final Map<String, Builtin> ALL = new HashMap<>();

  private record Builtin(List<String> parameters, Function<BuiltinCall, Tensor> body) {}

  @FunctionalInterface
  private interface AlongAxis {
    Tensor apply(Tensor x, int axis);
  }

  static {
    ofEach("abs", Elementary::abs);
    ofEach("sqrt", Elementary::sqrt);
    ofEach("exp", Elementary::exp);
    ofEach("log", Elementary::log);
    ofEach("log2", Elementary::log2);
    ofEach("log10", Elementary::log10);
    ofEach("log1p", Elementary::log1p);
    ofEach("sin", Elementary::sin);
    ofEach("cos", Elementary::cos);
    ofEach("tan", Elementary::tan);
    ofEach("tanh", Elementary::tanh);
    ofEach("sign", Elementary::sign);
    ofEach("floor", Elementary::floor);
    ofEach("ceil", Elementary::ceil);
    ofEach("int", Elementary::truncate);
    ofEach("isnan", Logic::isNan);
    ofEach("isfinite", Logic::isFinite);
    ofEach("real", ComplexParts::real);
    ofEach("imag", ComplexParts::imag);
    ofEach("conj", ComplexParts::conj);
    ofEach("angle", ComplexParts::angle);
    define("arctan2", "y, x", call -> Elementary.arctan2(call.get(0), call.get(1)));
    define("minimum", "x1, x2", call -> Arithmetic.minimum(call.get(0), call.get(1)));
    define("maximum", "x1, x2", call -> Arithmetic.maximum(call.get(0), call.get(1)));
    define("where", "condition, x, y", call -> Logic.where(call.get(0), call.get(1), call.get(2)));
    define("clip", "a, min, max", Builtins::clip);
    define(
        "round",
        "a, decimals",
        call ->
            Elementary.round(
                call.get(0), call.integer("decimals", 0, -MOST_DECIMALS, MOST_DECIMALS)));

    reduction("sum", Reductions::sum);
    reduction("mean", Reductions::mean);
    reduction("min", Reductions::min);
    reduction("max", Reductions::max);
    reduction("argmin", Reductions::argmin);
    reduction("argmax", Reductions::argmax);
    reduction("any", Reductions::any);
    reduction("all", Reductions::all);
    reduction("median", OrderStatistics::median);
    reduction("nansum", Reductions::nanSum);
    reduction("nanmean", Reductions::nanMean);
    reduction("nanmin", Reductions::nanMin);
    reduction("nanmax", Reductions::nanMax);
    reduction("nanmedian", OrderStatistics::nanMedian);
    String spread = "a, axis, ddof, keepdims";
    define(
        "var", spread, call -> reduce(call, (x, axis) -> Reductions.variance(x, axis, ddof(call))));
    define(
        "std",
        spread,
        call ->
            Elementary.sqrt(reduce(call, (x, axis) -> Reductions.variance(x, axis, ddof(call)))));
    define(
        "nanstd",
        spread,
        call ->
            Elementary.sqrt(
                reduce(call, (x, axis) -> Reductions.nanVariance(x, axis, ddof(call)))));
    define(
        "percentile",
        "a, q, axis",
        call ->
            along(
                call,
                call.get(0),
                OptionalInt.empty(),
                (x, axis) -> OrderStatistics.percentile(x, call.get(1), axis)));

    define(
        "cumsum", "a, axis", call -> along(call, call.get(0), OptionalInt.empty(), Scans::cumsum));
    define("diff", "a, n, axis", Builtins::diff);
    define("unwrap", "p, axis", call -> alongLast(call, Scans::unwrap));
    define("sort", "a, axis", call -> alongLast(call, OrderStatistics::sort));
    define("argsort", "a, axis", call -> alongLast(call, OrderStatistics::argsort));
    define("flip", "m, axis", Builtins::flip);
    define("roll", "a, shift, axis", Builtins::roll);

    define("flatnonzero", "a", call -> Indexing.flatNonZero(call.get(0)));
    define("len", "a", call -> call.array(0).length(0));
    define("arange", "start, stop, step", Builtins::arange);
    define("concatenate", "arrays, axis", Builtins::concatenate);
    define("stack", "arrays, axis", Builtins::stack);
    define("transpose", "a", call -> call.get(0).transpose());
    define("ravel", "a", call -> call.get(0).ravel());
  }

  private Builtins() {}

  static Tensor call(Evaluation evaluation, Expression.Call call) {
    Builtin builtin = ALL.get(call.name());
    if (builtin == null) {
      throw evaluation.formula.error(
          call.position(),
          "A formula has no function '"
              + call.name()
              + "'."
              + Advice.didYouMean(call.name(), ALL.keySet()));
    }
    return builtin.body().apply(new BuiltinCall(evaluation, call, builtin.parameters()));
  }

  private static void define(String name, String parameters, Function<BuiltinCall, Tensor> body) {
    ALL.put(name, new Builtin(List.of(parameters.split(", ")), body));
  }

  private static void ofEach(String name, UnaryOperator<Tensor> function) {
    define(name, "x", call -> function.apply(call.get(0)));
  }

  private static void reduction(String name, AlongAxis function) {
    define(name, "a, axis, keepdims", call -> reduce(call, function));
  }

  private static Tensor reduce(BuiltinCall call, AlongAxis function) {
    Tensor x = call.get(0);
    OptionalInt given = call.axis(x.rank(), OptionalInt.empty());
    int axis = given.orElse(0);
    Tensor result = function.apply(given.isPresent() ? x : x.ravel(), axis).withoutAxis(axis);
    while (call.flag("keepdims") && result.rank() < x.rank()) {
      result = result.withAxisAt(axis);
    }
    return result;
  }

  /** With no axis, a function takes all the elements as one line. */
  private static Tensor along(
      BuiltinCall call, Tensor x, OptionalInt byDefault, AlongAxis function) {
    OptionalInt axis = call.axis(x.rank(), byDefault);
    return function.apply(axis.isPresent() ? x : x.ravel(), axis.orElse(0));
  }

  private static Tensor alongLast(BuiltinCall call, AlongAxis function) {
    Tensor x = call.array(0);
    return along(call, x, OptionalInt.of(x.rank() - 1), function);
  }

  private static int ddof(BuiltinCall call) {
    return call.integer("ddof", 0, 0, Integer.MAX_VALUE);
  }

  private static Tensor clip(BuiltinCall call) {
    Tensor x = call.get(0);
    Tensor raised = call.find(1).map(least -> Arithmetic.maximum(x, least)).orElse(x);
    return call.find(2).map(most -> Arithmetic.minimum(raised, most)).orElse(raised);
  }

  private static Tensor diff(BuiltinCall call) {
    Tensor x = call.array(0);
    int axis = call.axis(x.rank(), -1);
    for (int left = call.integer("n", 1, 0, MOST_DIFFERENCES); left > 0; left--) {
      x = x.scope().settle(Scans.diff(x, axis));
    }
    return x;
  }

  private static Tensor flip(BuiltinCall call) {
    Tensor x = call.array(0);
    OptionalInt given = call.axis(x.rank(), OptionalInt.empty());
    for (int axis = 0; axis < x.rank(); axis++) {
      x = given.orElse(axis) == axis ? Slicing.flip(x, axis) : x;
    }
    return x;
  }

  private static Tensor roll(BuiltinCall call) {
    Tensor x = call.array(0);
    OptionalInt axis = call.axis(x.rank(), OptionalInt.empty());
    return axis.isPresent()
        ? Slicing.roll(x, call.get(1), axis.getAsInt())
        : Slicing.roll(x, call.get(1));
  }

  /** With one argument, that is the end. */
  private static Tensor arange(BuiltinCall call) {
    Tensor first = call.get(0);
    Optional<Tensor> stop = call.find(1);
    Optional<Tensor> step = call.find(2);
    if (stop.isEmpty() && step.isEmpty()) {
      return Ranges.arange(first);
    }
    Scope scope = first.scope();
    return Ranges.arange(
        stop.isPresent() ? first : scope.integer(0),
        stop.orElse(first),
        step.orElse(scope.integer(1)));
  }

  private static Tensor concatenate(BuiltinCall call) {
    List<Tensor> parts = call.items(0);
    int rank = parts.get(0).rank();
    if (rank == 0) {
      throw new TypeMismatchException(
          "Numbers cannot be concatenated. Make an array of them with [a, b].");
    }
    return Joining.concatenate(parts, call.axis(rank, 0));
  }

  private static Tensor stack(BuiltinCall call) {
    List<Tensor> parts = call.items(0);
    return Joining.stack(parts, call.axis(parts.get(0).rank() + 1, 0));
  }
}
