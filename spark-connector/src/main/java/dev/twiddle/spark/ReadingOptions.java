package dev.twiddle.spark;

import static dev.twiddle.internal.Preconditions.checkNotNull;

import dev.twiddle.spark.internal.recording.TimedBlocks;
import org.apache.spark.sql.Column;
import org.jspecify.annotations.Nullable;

/**
 * The options of {@code collect_signal}, for {@link Distributed#toBlocksByTime}. Each {@code with}
 * method returns a changed copy. They are checked when they are used.
 */
public final class ReadingOptions {
  final TimedBlocks.Options values;

  private ReadingOptions(
      String gaps, @Nullable Integer maxGap, String duplicates, @Nullable Column sequence) {
    values = new TimedBlocks.Options(gaps, maxGap, duplicates, sequence);
  }

  /** A gap or a duplicate is an error. */
  public static ReadingOptions defaults() {
    return new ReadingOptions("error", null, "error", null);
  }

  /** {@code error}, or {@code linear} or {@code zero} to fill a gap. */
  public ReadingOptions withGaps(String gaps) {
    checkNotNull(gaps, "gaps");
    return new ReadingOptions(gaps, values.maxGap(), values.duplicates(), values.sequence());
  }

  /** The most samples that one gap may be filled with. */
  public ReadingOptions withMaxGap(int maxGap) {
    return new ReadingOptions(values.gaps(), maxGap, values.duplicates(), values.sequence());
  }

  /** {@code error}, or {@code mean} to average the readings of one period. */
  public ReadingOptions withDuplicates(String duplicates) {
    checkNotNull(duplicates, "duplicates");
    return new ReadingOptions(values.gaps(), values.maxGap(), duplicates, values.sequence());
  }

  /** A column that orders the readings which share a stamp. */
  public ReadingOptions withSequence(Column sequence) {
    checkNotNull(sequence, "sequence");
    return new ReadingOptions(values.gaps(), values.maxGap(), values.duplicates(), sequence);
  }
}
