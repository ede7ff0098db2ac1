package dev.twiddle.internal.array;

import dev.twiddle.internal.answer.Answer;
import java.io.Serializable;

/** The Java type of an answer, and its copy out of a batch. */
@FunctionalInterface
public interface AnswerForm<O> extends Serializable {
  AnswerForm<Double> TOTAL = answer -> ((Answer.Total) answer).value();

  O read(Answer answer);
}
