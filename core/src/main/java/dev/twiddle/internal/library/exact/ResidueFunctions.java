package dev.twiddle.internal.library.exact;

import dev.twiddle.internal.formula.Advice;
import dev.twiddle.internal.formula.Expression;
import dev.twiddle.internal.formula.Expression.Call;
import dev.twiddle.internal.formula.Expression.Sequence;
import dev.twiddle.internal.library.exact.ResidueCompiler.Code;
import dev.twiddle.internal.library.exact.ResidueNodes.Fold;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;

/** The functions that a formula over residues may call. */
final class ResidueFunctions {
  private static final Map<String, BiFunction<ResidueCompiler, Call, Code>> BY_NAME =
      new TreeMap<>(
          Map.of(
              "sum", (compiler, call) -> total(compiler, call, Fold.SUM),
              "prod", (compiler, call) -> total(compiler, call, Fold.PRODUCT),
              "cumsum", (compiler, call) -> running(compiler, call, Fold.SUM),
              "cumprod", (compiler, call) -> running(compiler, call, Fold.PRODUCT),
              "roll", ResidueFunctions::roll,
              "flip", ResidueFunctions::flip,
              "concatenate", ResidueFunctions::concatenate,
              "len", ResidueCompiler::integer,
              "arange", ResidueFunctions::arange,
              "polyval", ResidueFunctions::polyval));

  private ResidueFunctions() {}

  static Code compile(ResidueCompiler compiler, Call call) {
    BiFunction<ResidueCompiler, Call, Code> function = BY_NAME.get(call.name());
    if (function == null) {
      String nearest = Advice.didYouMean(call.name(), BY_NAME.keySet());
      throw compiler.formula.error(
          call.position(),
          "Residues have no function '"
              + call.name()
              + "'."
              + (nearest.isEmpty()
                  ? " They have " + String.join(", ", BY_NAME.keySet()) + "."
                  : nearest));
    }
    return function.apply(compiler, call);
  }

  private static Code total(ResidueCompiler compiler, Call call, Fold fold) {
    Code x = compiler.compile(new ResidueCall(compiler, call, "x", "axis").required(0));
    return new Code(/* isArray= */ false, rows -> rows.folds.total(fold, x.of(rows)));
  }

  private static Code running(ResidueCompiler compiler, Call call, Fold fold) {
    Code x = new ResidueCall(compiler, call, "x", "axis").array(0);
    return new Code(/* isArray= */ true, rows -> rows.folds.running(fold, x.of(rows)));
  }

  private static Code roll(ResidueCompiler compiler, Call call) {
    ResidueCall given = new ResidueCall(compiler, call, "x", "shift", "axis");
    Code x = given.array(0);
    IntegerCompiler.Code shift = compiler.integers.compile(given.required(1));
    return new Code(/* isArray= */ true, rows -> rows.arrays.roll(x.of(rows), shift.of(rows)));
  }

  private static Code flip(ResidueCompiler compiler, Call call) {
    Code x = new ResidueCall(compiler, call, "x", "axis").array(0);
    return new Code(/* isArray= */ true, rows -> rows.arrays.flip(x.of(rows)));
  }

  private static Code concatenate(ResidueCompiler compiler, Call call) {
    if (call.arguments().isEmpty() || !(call.arguments().get(0) instanceof Sequence)) {
      throw compiler.formula.error(
          call.position(), "The arrays stand in parentheses, as in concatenate((a, b)).");
    }
    Sequence parts = (Sequence) new ResidueCall(compiler, call, "arrays", "axis").required(0);
    return ResidueCompiler.joined(parts.items().stream().map(compiler::compile).toList());
  }

  private static Code arange(ResidueCompiler compiler, Call call) {
    ResidueCall given = new ResidueCall(compiler, call, "start", "stop", "step");
    Expression second = given.optional(1);
    IntegerCompiler.Code start =
        second == null || given.optional(0) == null
            ? IntegerCompiler.known(0)
            : compiler.integers.compile(given.required(0));
    IntegerCompiler.Code stop =
        compiler.integers.compile(second == null ? given.required(0) : second);
    IntegerCompiler.Code step = compiler.integers.step(given.optional(2));
    return new Code(
        /* isArray= */ true,
        rows -> rows.arrays.arange(start.of(rows), stop.of(rows), step.of(rows)));
  }

  private static Code polyval(ResidueCompiler compiler, Call call) {
    ResidueCall given = new ResidueCall(compiler, call, "c", "x");
    Code coefficients = given.array(0);
    Code points = compiler.compile(given.required(1));
    return new Code(
        points.isArray(), rows -> rows.folds.evaluate(coefficients.of(rows), points.of(rows)));
  }
}
