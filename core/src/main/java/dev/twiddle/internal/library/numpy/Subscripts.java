package dev.twiddle.internal.library.numpy;

import dev.twiddle.internal.formula.Expression;
import dev.twiddle.internal.tensor.Indexing;
import dev.twiddle.internal.tensor.Kind;
import dev.twiddle.internal.tensor.Slicing;
import dev.twiddle.internal.tensor.Tensor;
import dev.twiddle.internal.tensor.TypeMismatchException;
import java.util.ArrayList;
import java.util.List;

/** The brackets after an array: slices, indices, conditions and new axes, by numpy's rules. */
final class Subscripts {
  private static final List<String> RANKS = List.of("a number", "an array of one axis", "a matrix");

  private Subscripts() {}

  static Tensor apply(Evaluation evaluation, Expression.Subscript subscript) {
    Tensor x = evaluation.valueOf(subscript.target());
    List<Tensor> indices = new ArrayList<>();
    List<Integer> newAxes = new ArrayList<>();
    int indexedAxis = 0;
    // The array's axes that the items so far have used up, and the result's that they have given.
    int used = 0;
    int given = 0;
    for (Expression item : subscript.indices()) {
      if (item instanceof Expression.None) {
        newAxes.add(given++);
      } else if (item instanceof Expression.Slice slice) {
        checkRank(evaluation, x, ++used, item);
        x = slice(evaluation, x, used - 1, slice);
        given++;
      } else {
        Tensor index = evaluation.valueOf(item);
        indices.add(index);
        indexedAxis = used;
        used += isMatrixOfConditions(index) ? 2 : 1;
        checkRank(evaluation, x, used, item);
        given += index.kind() == Kind.BOOLEAN ? 1 : index.rank();
      }
    }
    if (indices.size() == 2) {
      if (!newAxes.isEmpty()) {
        throw new TypeMismatchException(
            "Beside two indices, None needs brackets of its own: m[i, j][None].");
      }
      return Indexing.take(x, indices.get(0), indices.get(1));
    }
    for (Tensor index : indices) {
      x =
          isMatrixOfConditions(index)
              ? Indexing.compress(x, index)
              : Indexing.take(x, indexedAxis, index);
    }
    if (x.rank() + newAxes.size() > 2) {
      throw Evaluation.tooManyAxes(x.rank() + newAxes.size());
    }
    for (int axis : newAxes) {
      x = x.withAxisAt(axis);
    }
    return x;
  }

  private static Tensor slice(Evaluation evaluation, Tensor x, int axis, Expression.Slice slice) {
    if (slice.step() instanceof Expression.Number step && step.toDouble() == 0) {
      throw evaluation.formula.error(step.position(), "The step of a slice cannot be 0.");
    }
    return Slicing.slice(
        x,
        axis,
        evaluation.optional(slice.start()),
        evaluation.optional(slice.stop()),
        evaluation.optional(slice.step()));
  }

  private static boolean isMatrixOfConditions(Tensor index) {
    return index.kind() == Kind.BOOLEAN && index.rank() == 2;
  }

  private static void checkRank(Evaluation evaluation, Tensor x, int axes, Expression item) {
    if (axes > x.rank()) {
      throw evaluation.formula.error(
          item.position(), "There are too many indices for " + RANKS.get(x.rank()) + ".");
    }
  }
}
