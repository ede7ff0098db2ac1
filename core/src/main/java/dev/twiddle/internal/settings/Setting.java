package dev.twiddle.internal.settings;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One setting. The table in docs/settings.md is generated from {@link #ALL}. */
public final class Setting<T> {
  private static final String PREFIX = "spark.twiddle.";
  private static final String AUTO = "auto";
  private static final Pattern BYTES = Pattern.compile("(\\d{1,18})\\s*(?:([kmgt])i?)?b?");

  public static final Setting<BackendChoice> BACKEND =
      new Setting<>(
          "backend",
          AUTO,
          oneOf(
              Map.of(
                  AUTO,
                  BackendChoice.AUTO,
                  "opencl",
                  BackendChoice.OPENCL,
                  "jvm",
                  BackendChoice.JVM)),
          "`auto`: a GPU, else another OpenCL device, else the JVM, and the JVM for small work."
              + " `opencl`: every batched transform runs on a device, or the query fails and says"
              + " why. `jvm`: OpenCL is never loaded.");

  public static final Setting<Long> MIN_DEVICE_BYTES =
      new Setting<>(
          "minDeviceBytes",
          "1m",
          bytes(0, Long.MAX_VALUE),
          "Under `auto`, rows go to the device once one batch holds this many operand bytes for the"
              + " same plan. See [what `auto` chooses](#what-auto-chooses). At `0`, every transform"
              + " goes there.");

  public static final Setting<Strategy> STRATEGY =
      new Setting<>(
          "strategy",
          AUTO,
          oneOf(
              Map.of(
                  AUTO,
                  Strategy.SINGLE_PASS,
                  "six-step",
                  Strategy.SIX_STEP,
                  "column-two-pass",
                  Strategy.COLUMN_TWO_PASS)),
          "`six-step` or `column-two-pass` forces that strategy on the device wherever the length"
              + " can be split.");

  public static final Setting<Optional<Long>> BATCH_BYTES =
      new Setting<>(
          "batchBytes",
          AUTO,
          Setting::autoOrBytes,
          "Bytes of rows, passed-through columns included, gathered for one trip to the device. A row counts as its operands or its result, whichever is larger. A batch also ends at 1 GiB of rows of one length. `auto` is `4m`, and [up to `16m` on a GPU](#what-auto-chooses).");

  public static final Setting<Long> DISTRIBUTED_TASK_BYTES =
      new Setting<>(
          "distributedTaskBytes",
          "96m",
          bytes(1, 3L << 30),
          "The most of the signal that one task of a distributed transform holds at once; at most `3g`.");

  public static final Setting<Boolean> NULLABLE_FIELDS =
      new Setting<>(
          "nullableFields",
          "false",
          oneOf(Map.of("true", true, "false", false)),
          "`true` declares nullable the fields of a struct result that can be NULL, as PySpark's"
              + " `toArrow()` needs. See [nullable fields](functions.md#nullable-fields).");

  public static final Setting<String> DEVICE =
      new Setting<>(
          "device",
          "",
          text -> text,
          "Part of a device's name, in any letter case, to choose among several.");

  public static final Setting<Optional<Long>> DEVICE_MEMORY =
      new Setting<>(
          "deviceMemory",
          AUTO,
          Setting::autoOrBytes,
          "The most device memory that one executor holds, such as `2g`. `auto` is a quarter of"
              + " the device's.");

  public static final Setting<Long> PINNED_MEMORY =
      new Setting<>(
          "pinnedMemory",
          "512m",
          bytes(0, Long.MAX_VALUE),
          "The most host memory that one executor pins for transfers. Past it, batches use"
              + " ordinary native memory, which moves more slowly.");

  public static final List<Setting<?>> ALL =
      List.of(
          BACKEND,
          MIN_DEVICE_BYTES,
          STRATEGY,
          BATCH_BYTES,
          DISTRIBUTED_TASK_BYTES,
          NULLABLE_FIELDS,
          DEVICE,
          DEVICE_MEMORY,
          PINNED_MEMORY);

  /** These describe what an executor's tasks share, so they are fixed when it starts. */
  public static final List<Setting<?>> PER_EXECUTOR = List.of(DEVICE, DEVICE_MEMORY, PINNED_MEMORY);

  private final String key;
  private final String defaultText;
  private final Function<String, T> parser;
  private final String meaning;

  private Setting(String name, String defaultText, Function<String, T> parser, String meaning) {
    this.key = PREFIX + name;
    this.defaultText = defaultText;
    this.parser = parser;
    this.meaning = meaning;
  }

  public static void checkKeyIfOurs(String key) {
    if (key.toLowerCase(Locale.ROOT).startsWith(PREFIX)) {
      checkKey(key);
    }
  }

  public static void checkKey(String key) {
    List<String> keys = ALL.stream().map(Setting::key).toList();
    if (!keys.contains(key)) {
      throw new IllegalArgumentException(
          "'" + key + "' is no setting; the nearest is " + Spelling.nearest(key, keys));
    }
  }

  public String key() {
    return key;
  }

  public String defaultText() {
    return defaultText;
  }

  public String meaning() {
    return meaning;
  }

  /** The value in a map of settings by their full keys, or else the default. */
  public T in(Map<String, String> given) {
    return parse(given.getOrDefault(key, defaultText));
  }

  T parse(String text) {
    try {
      return parser.apply(text.strip().toLowerCase(Locale.ROOT));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(key + " " + e.getMessage() + ", but is '" + text + "'", e);
    }
  }

  private static <T> Function<String, T> oneOf(Map<String, T> choices) {
    return text -> {
      T choice = choices.get(text);
      if (choice == null) {
        throw new IllegalArgumentException(
            "must be one of "
                + new TreeSet<>(choices.keySet())
                + " (the nearest is "
                + Spelling.nearest(text, choices.keySet())
                + ")");
      }
      return choice;
    };
  }

  private static Optional<Long> autoOrBytes(String text) {
    return text.equals(AUTO) ? Optional.empty() : Optional.of(bytes(1, Long.MAX_VALUE).apply(text));
  }

  private static Function<String, Long> bytes(long least, long most) {
    return text -> {
      Matcher size = BYTES.matcher(text);
      if (!size.matches()) {
        throw new IllegalArgumentException("must be a size such as 65536, 512k, 24m or 2g");
      }
      long count = Long.parseLong(size.group(1));
      int shift = size.group(2) == null ? 0 : 10 * (1 + "kmgt".indexOf(size.group(2)));
      if (count < least || count > most >> shift) {
        throw new IllegalArgumentException("must be from " + least + " to " + most + " bytes");
      }
      return count << shift;
    };
  }
}
