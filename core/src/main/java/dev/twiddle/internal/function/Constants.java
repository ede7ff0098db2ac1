package dev.twiddle.internal.function;

import static dev.twiddle.internal.Preconditions.checkNotNull;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The constant options of one call, by name and as the caller gave them: strings, numbers, booleans
 * and arrays of doubles. SQL, the {@code Column} methods and {@code Operation} all come through
 * here.
 */
public record Constants(Map<String, Object> given) implements Serializable {
  public static final Constants NONE = new Constants(Map.of());

  /** Stands for the value of a {@link Parameter.Form#MODULUS} that is no constant. */
  private enum Marker {
    BY_ROW
  }

  /** Throws {@link IllegalArgumentException} if the parameter cannot take the value. */
  public Constants with(Parameter.Constant<?> parameter, Object value) {
    checkNotNull(value, parameter.name());
    Constants changed = plus(parameter, value);
    changed.get(parameter);
    return changed;
  }

  /** These constants, and the fact that one more parameter comes with each row. */
  public Constants withByRow(Parameter.Constant<?> parameter) {
    return plus(parameter, Marker.BY_ROW);
  }

  public boolean isByRow(Parameter.Constant<?> parameter) {
    return given.get(parameter.name()) == Marker.BY_ROW;
  }

  private Constants plus(Parameter parameter, Object value) {
    Map<String, Object> more = new HashMap<>(given);
    more.put(parameter.name(), value);
    return new Constants(Map.copyOf(more));
  }

  /** The value that was given, or else the default if there is one. */
  public <T> Optional<T> find(Parameter.Constant<T> parameter) {
    return Optional.ofNullable(given.getOrDefault(parameter.name(), parameter.defaultValue()))
        .map(value -> parameter.parser().apply(parameter.name(), value));
  }

  public <T> T get(Parameter.Constant<T> parameter) {
    return find(parameter)
        .orElseThrow(() -> new IllegalArgumentException(parameter.name() + " is NULL"));
  }

  /** Fails at an option that a function does not have, which would otherwise do nothing. */
  public void checkTakenBy(String function, List<Parameter> parameters) {
    for (String name : given.keySet()) {
      if (parameters.stream().map(Parameter::name).noneMatch(name::equals)) {
        throw new IllegalArgumentException(function + " has no option " + name);
      }
    }
  }
}
