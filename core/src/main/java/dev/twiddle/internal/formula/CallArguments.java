package dev.twiddle.internal.formula;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The arguments of a call in a formula, by the place of their parameter. */
public final class CallArguments {
  private final Formula formula;
  private final Expression.Call call;
  private final List<String> parameters;
  private final Map<String, Expression> byName = new HashMap<>();

  /** Throws {@link FormulaException} at an argument that has no parameter of its own. */
  public CallArguments(Formula formula, Expression.Call call, List<String> parameters) {
    this.formula = formula;
    this.call = call;
    this.parameters = parameters;
    for (int i = 0; i < call.arguments().size(); i++) {
      if (i == parameters.size()) {
        throw error(call.arguments().get(i).position(), "takes no more arguments");
      }
      byName.put(parameters.get(i), call.arguments().get(i));
    }
    call.keywords()
        .forEach(
            (name, value) -> {
              if (!parameters.contains(name)) {
                throw error(value.position(), "has no parameter '" + name + "'");
              }
              if (byName.put(name, value) != null) {
                throw error(value.position(), "is given '" + name + "' twice");
              }
            });
  }

  public @Nullable Expression optional(String parameter) {
    return byName.get(parameter);
  }

  public @Nullable Expression optional(int place) {
    return optional(parameters.get(place));
  }

  public Expression required(int place) {
    Expression argument = optional(place);
    if (argument == null) {
      throw error(call.position(), "lacks '" + parameters.get(place) + "'");
    }
    return argument;
  }

  /** An error that shows the function's parameters. The complaint follows them in a sentence. */
  public FormulaException error(int position, String complaint) {
    return formula.error(
        position, call.name() + "(" + String.join(", ", parameters) + ") " + complaint + ".");
  }
}
