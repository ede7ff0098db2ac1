package dev.twiddle.internal.library.exact;

import dev.twiddle.internal.formula.Expression;
import dev.twiddle.internal.formula.Expression.Call;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The arguments of a call in a formula over residues, by the place of their parameter. */
final class ResidueCall {
  private final ResidueCompiler compiler;
  private final Call call;
  private final List<String> parameters;
  private final Map<String, Expression> byName = new HashMap<>();

  ResidueCall(ResidueCompiler compiler, Call call, String... parameters) {
    this.compiler = compiler;
    this.call = call;
    this.parameters = List.of(parameters);
    for (int i = 0; i < call.arguments().size(); i++) {
      if (i == parameters.length) {
        throw error(call.arguments().get(i).position(), "takes no more arguments");
      }
      byName.put(parameters[i], call.arguments().get(i));
    }
    call.keywords()
        .forEach(
            (name, value) -> {
              if (!this.parameters.contains(name)) {
                throw error(value.position(), "has no parameter '" + name + "'");
              }
              if (byName.put(name, value) != null) {
                throw error(value.position(), "is given '" + name + "' twice");
              }
            });
    Expression axis = byName.get("axis");
    if (axis != null
        && !(axis instanceof Expression.None)
        && !List.of(IntegerCompiler.known(0), IntegerCompiler.known(-1))
            .contains(compiler.integers.compile(axis))) {
      throw error(axis.position(), "has only the axis 0, since arrays of residues have one");
    }
  }

  @Nullable Expression optional(int place) {
    return byName.get(parameters.get(place));
  }

  Expression required(int place) {
    Expression argument = optional(place);
    if (argument == null) {
      throw error(call.position(), "lacks '" + parameters.get(place) + "'");
    }
    return argument;
  }

  ResidueCompiler.Code array(int place) {
    return compiler.array(required(place));
  }

  private RuntimeException error(int position, String complaint) {
    return compiler.formula.error(
        position, call.name() + "(" + String.join(", ", parameters) + ") " + complaint + ".");
  }
}
