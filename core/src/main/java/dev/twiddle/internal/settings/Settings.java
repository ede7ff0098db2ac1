package dev.twiddle.internal.settings;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The settings that one query or job runs with. */
public record Settings(
    BackendChoice backend,
    long minDeviceBytes,
    Strategy strategy,
    Optional<Long> fixedBatchBytes,
    long distributedTaskBytes,
    PerExecutor executor) {

  private static final long USUAL_BATCH_BYTES = 4 << 20;

  /** Which device an executor's tasks share, and how much they may hold together. */
  public record PerExecutor(String device, Optional<Long> deviceMemory, long pinnedMemory) {}

  /**
   * Parses the settings that a map holds by their full keys. The others take their defaults.
   *
   * @throws IllegalArgumentException naming the key, if a value is bad
   */
  public static Settings of(Map<String, String> given) {
    return new Settings(
        Setting.BACKEND.in(given),
        Setting.MIN_DEVICE_BYTES.in(given),
        Setting.STRATEGY.in(given),
        Setting.BATCH_BYTES.in(given),
        Setting.DISTRIBUTED_TASK_BYTES.in(given),
        new PerExecutor(
            Setting.DEVICE.in(given),
            Setting.DEVICE_MEMORY.in(given),
            Setting.PINNED_MEMORY.in(given)));
  }

  /** The bytes that fill a batch, unless they are not fixed and a backend asks for more. */
  public long batchBytes() {
    return fixedBatchBytes.orElse(USUAL_BATCH_BYTES);
  }

  /** Picks Twiddle's settings out of a larger configuration. */
  public static Map<String, String> collect(Function<String, @Nullable String> configuration) {
    Map<String, String> given = new HashMap<>();
    for (Setting<?> setting : Setting.ALL) {
      String text = configuration.apply(setting.key());
      if (text != null) {
        given.put(setting.key(), text);
      }
    }
    return given;
  }
}
