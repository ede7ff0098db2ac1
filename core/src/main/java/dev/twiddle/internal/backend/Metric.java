package dev.twiddle.internal.backend;

import dev.twiddle.internal.settings.Strategy;

/** What Twiddle counts. Times are in nanoseconds. */
public enum Metric {
  DEVICE_ROWS("deviceRows"),
  JVM_ROWS("jvmRows"),
  BATCHES("batches"),
  LAUNCHES("launches"),
  SINGLE_PASS_ROWS("singlePassRows"),
  SIX_STEP_ROWS("sixStepRows"),
  COLUMN_TWO_PASS_ROWS("columnTwoPassRows"),
  BYTES_TO_DEVICE("bytesToDevice"),
  BYTES_FROM_DEVICE("bytesFromDevice"),
  READ_TIME("readTime"),
  PACK_TIME("packTime"),
  TRANSFER_TIME("transferTime"),
  KERNEL_TIME("kernelTime"),
  JVM_TIME("jvmTime"),
  WRITE_TIME("writeTime"),
  WAIT_TIME("waitTime"),
  RETRIES("retries"),
  FALLBACKS("fallbacks");

  private final String key;

  Metric(String key) {
    this.key = key;
  }

  /** The name that users see. */
  public String key() {
    return key;
  }

  public static Metric rowsUnder(Strategy strategy) {
    return switch (strategy) {
      case SINGLE_PASS -> SINGLE_PASS_ROWS;
      case SIX_STEP -> SIX_STEP_ROWS;
      case COLUMN_TWO_PASS -> COLUMN_TWO_PASS_ROWS;
    };
  }
}
