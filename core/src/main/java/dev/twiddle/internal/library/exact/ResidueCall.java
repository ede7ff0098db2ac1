package dev.twiddle.internal.library.exact;

import dev.twiddle.internal.formula.CallArguments;
import dev.twiddle.internal.formula.Expression;
import dev.twiddle.internal.formula.Expression.Call;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of a call in a formula over residues, by the place of their parameter. */
final class ResidueCall {
  private final ResidueCompiler compiler;
  private final CallArguments given;

  ResidueCall(ResidueCompiler compiler, Call call, String... parameters) {
    this.compiler = compiler;
    this.given = new CallArguments(compiler.formula, call, List.of(parameters));
    Expression axis = given.optional("axis");
    if (axis != null
        && !(axis instanceof Expression.None)
        && !List.of(IntegerCompiler.known(0), IntegerCompiler.known(-1))
            .contains(compiler.integers.compile(axis))) {
      throw given.error(axis.position(), "has only the axis 0, since arrays of residues have one");
    }
  }

  @Nullable Expression optional(int place) {
    return given.optional(place);
  }

  Expression required(int place) {
    return given.required(place);
  }

  ResidueCompiler.Code array(int place) {
    return compiler.array(required(place));
  }
}
