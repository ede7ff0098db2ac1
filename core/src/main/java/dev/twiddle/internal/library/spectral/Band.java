package dev.twiddle.internal.library.spectral;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.PerRow;
import dev.twiddle.internal.value.Frequencies;

/** The frequencies from {@code fmin} to {@code fmax}, both included. */
record Band(double fmin, double fmax) {
  static final Parameter FMIN = Parameter.optional("fmin", Parameter.Form.LOWER_BOUND);
  static final Parameter FMAX = Parameter.optional("fmax", Parameter.Form.UPPER_BOUND);

  private static final Band WHOLE = new Band(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

  Band {
    if (Double.isNaN(fmin) || Double.isNaN(fmax)) {
      throw new BadRowException((Double.isNaN(fmin) ? "fmin" : "fmax") + " is NaN");
    }
  }

  /** Each row's band, for a call that has both bounds or neither. */
  static PerRow<Band> of(Invocation call) {
    if (!call.hasScalars()) {
      return row -> WHOLE;
    }
    PerRow<Double> fmin = call.scalar(0);
    PerRow<Double> fmax = call.scalar(1);
    PerRow<Band> band = row -> new Band(fmin.of(row), fmax.of(row));
    call.check(band::of);
    return band;
  }

  boolean holds(double frequency) {
    return frequency >= fmin && frequency <= fmax;
  }

  /** The first bin that may lie in this band. A stored spectrum's bins may be in any order. */
  int start(Frequencies bins) {
    return bins instanceof Frequencies.Grid grid ? grid.binsBelow(fmin) : 0;
  }

  /** One past the last such bin. */
  int end(Frequencies bins) {
    return bins instanceof Frequencies.Grid grid ? grid.binsUpTo(fmax) : bins.bins();
  }
}
