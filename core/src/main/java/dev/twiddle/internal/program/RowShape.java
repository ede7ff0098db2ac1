package dev.twiddle.internal.program;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.OptionValue;
import dev.twiddle.internal.function.RowOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * All that a row's graph depends on, so rows of one shape are computed together.
 *
 * @param extents for each of {@link CallGraph#columns}
 * @param calls for each of {@link CallGraph#calls}
 */
public record RowShape(List<Extent> extents, List<OfCall> calls) {
  /**
   * A call's {@link RowOptions#sizes} and {@link RowOptions#values}, and the count of its scalars.
   */
  public record OfCall(List<Long> sizes, int scalars, Map<String, OptionValue> values) {
    public static OfCall of(RowOptions options) {
      return new OfCall(options.sizes(), options.scalars().size(), options.values());
    }
  }

  /** An operand's count of elements, and the count of lines that share them. */
  public record Extent(int length, int lines) {
    /** Stands for every length that a ragged axis can have. */
    public static final Extent RAGGED = new Extent(-1, 1);
  }

  /** This shape with any length in some of its columns. */
  public RowShape withRagged(List<Integer> columns) {
    List<Extent> changed = new ArrayList<>(extents);
    columns.forEach(column -> changed.set(column, Extent.RAGGED));
    return new RowShape(changed, calls);
  }

  /** What the values of its options take on the heap. */
  long optionBytes() {
    return calls.stream()
        .flatMap(call -> call.values().values().stream())
        .mapToLong(value -> Double.BYTES * value.size())
        .sum();
  }

  public int[] lengths() {
    int[] lengths = new int[extents.size()];
    Arrays.setAll(lengths, column -> extents.get(column).length());
    return lengths;
  }

  /** For operands of one axis, and these options in every call. */
  public static RowShape of(CallGraph calls, List<Integer> lengths, RowOptions options) {
    return new RowShape(
        lengths.stream().map(length -> new Extent(length, 1)).toList(),
        Collections.nCopies(calls.calls().size(), OfCall.of(options)));
  }

  /** Measures a row that has no NULL, and throws a {@link Rejection} if an operand is malformed. */
  public static RowShape of(CallGraph calls, Arguments row) {
    List<Extent> extents = new ArrayList<>(calls.columns().size());
    for (Term.Column column : calls.columns()) {
      try {
        extents.add(new Extent(row.operand(column).length(), row.operand(column).lines()));
      } catch (BadRowException cause) {
        throw calls.readersOf(column).get(0).reject(cause);
      }
    }
    List<OfCall> ofCalls = new ArrayList<>(calls.calls().size());
    for (Term.Call call : calls.calls()) {
      ofCalls.add(OfCall.of(row.optionsOf(call)));
    }
    return new RowShape(extents, ofCalls);
  }
}
