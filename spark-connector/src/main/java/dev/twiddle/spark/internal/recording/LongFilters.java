package dev.twiddle.spark.internal.recording;

import static dev.twiddle.internal.Preconditions.checkNotNull;

import dev.twiddle.BadRowException;
import dev.twiddle.Initial;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.library.filter.Coefficients;
import dev.twiddle.internal.library.filter.ZeroPhaseFilter;
import dev.twiddle.internal.library.filter.design.SteadyState;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Recursive filters along whole recordings. */
public final class LongFilters {
  /** The powers of the transition matrix take time that grows with the cube of this count. */
  private static final int MOST_SECTIONS = 100;

  private LongFilters() {}

  public static Dataset<Row> sosfilt(
      double[][] sos, Dataset<Row> blocks, Initial initial, List<String> by) {
    Sections sections = checked("sosfilt", sos, initial);
    return new FilterPass(sections, initial, /* isBackward= */ false, 0)
        .apply(FilterPass.recordingsOf("sosfilt", blocks, by));
  }

  public static Dataset<Row> sosfiltfilt(double[][] sos, Dataset<Row> blocks, List<String> by) {
    Sections sections = checked("sosfiltfilt", sos, Initial.STEADY);
    int padlen = ZeroPhaseFilter.padlenOf(sos);
    Recordings given = FilterPass.recordingsOf("sosfiltfilt", blocks, by);
    Dataset<Row> forward =
        new FilterPass(sections, Initial.STEADY, /* isBackward= */ false, padlen).apply(given);
    return new FilterPass(sections, Initial.STEADY, /* isBackward= */ true, padlen)
        .apply(new Recordings(given.keys, forward, Domain.REAL));
  }

  /** Refuses what the row function would, before any job runs. */
  private static Sections checked(String method, double[][] sos, Initial initial) {
    Stream.of(sos).forEach(section -> checkNotNull(section, "a section of sos"));
    if (sos.length > MOST_SECTIONS) {
      throw new IllegalArgumentException(
          method + ": sos may have at most " + MOST_SECTIONS + " sections, but has " + sos.length);
    }
    try {
      Coefficients.of(sos);
      if (initial == Initial.STEADY) {
        SteadyState.sosfiltZi(sos);
      }
      return new Sections(sos);
    } catch (BadRowException cause) {
      throw new IllegalArgumentException(method + ": " + cause.getMessage(), cause);
    }
  }
}
