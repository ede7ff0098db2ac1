package dev.twiddle.internal.batch;

import dev.twiddle.internal.answer.Answer;
import org.jspecify.annotations.Nullable;

/** What will become of a row once its batch has run. */
@FunctionalInterface
public interface Outcome {
  Outcome NULL = () -> null;

  /**
   * The result, or null for SQL's NULL.
   *
   * @throws dev.twiddle.BadRowException if the row is bad. Raising it only now lets a LIMIT stop
   *     short of a bad row, as it would without batching.
   */
  @Nullable Answer get();
}
