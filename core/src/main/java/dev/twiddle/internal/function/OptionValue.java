package dev.twiddle.internal.function;

import dev.twiddle.BadRowException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The numbers of an option that a graph is built for, such as a filter's coefficients. It compares
 * by content, so rows that have equal values share a program.
 *
 * <p>A malformed option is a value too, which throws {@link BadRowException} when it is read. So it
 * fails only the calls that take it, and only in the rows that reach them.
 */
public final class OptionValue implements Serializable {
  private static final long serialVersionUID = 1;

  private final double[][] lines;
  private final @Nullable String fault;
  private final int hash;

  private OptionValue(double[][] lines, @Nullable String fault) {
    this.lines = lines;
    this.fault = fault;
    this.hash = Arrays.deepHashCode(lines);
  }

  /** A number or an array. */
  public static OptionValue of(double... numbers) {
    return ofMatrix(new double[][] {numbers});
  }

  public static OptionValue ofMatrix(double[][] lines) {
    return new OptionValue(copy(lines), null);
  }

  public static OptionValue malformed(String cause) {
    return new OptionValue(new double[0][], cause);
  }

  public double number() {
    return array()[0];
  }

  public double[] array() {
    return matrix()[0];
  }

  /** A copy of its inner arrays, whose lengths are for the function to check. */
  public double[][] matrix() {
    if (fault != null) {
      throw new BadRowException(fault);
    }
    return copy(lines);
  }

  /** The count of its numbers. */
  public long size() {
    return Arrays.stream(lines).mapToLong(line -> line.length).sum();
  }

  private static double[][] copy(double[][] lines) {
    double[][] copy = new double[lines.length][];
    Arrays.setAll(copy, i -> lines[i].clone());
    return copy;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof OptionValue that
        && hash == that.hash
        && Objects.equals(fault, that.fault)
        && Arrays.deepEquals(lines, that.lines);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
