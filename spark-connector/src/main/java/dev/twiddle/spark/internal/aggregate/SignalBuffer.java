package dev.twiddle.spark.internal.aggregate;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.series.Samples;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * What {@code collect_signal} has seen of one group.
 *
 * <p>Streaming checkpoints store its serialised form. Version 1 is, in little-endian order: the
 * version byte; a byte that is 1 if the result is NULL, as it is if some {@code fs} was; {@code fs}
 * as a double, NaN if there was none; a byte count and that many ASCII characters, which spell the
 * earliest time if it is a decimal of over 18 digits; each sample's {@link SparkTimeline} key as a
 * long, less the key before it; each sample's value as a double.
 *
 * <p>Version 2 has a byte of flags after the earliest time, and more after the values. With flag 1,
 * what each key leaves out of its time follows, as a double. With flag 2, each sample's key of
 * {@code sequence} follows that, as a long. A buffer that needs neither flag is written as version
 * 1.
 */
public final class SignalBuffer {
  private static final byte PLAIN_VERSION = 1;
  private static final byte FLAGGED_VERSION = 2;
  private static final int HAS_REMAINDERS = 1;
  private static final int HAS_SEQUENCE = 2;
  private static final int HEADER_BYTES = 3 + Double.BYTES;

  final Samples samples = new Samples();
  boolean isNull;
  private double fs = Double.NaN;
  private @Nullable BigDecimal earliest;

  OptionalDouble fs() {
    return Double.isNaN(fs) ? OptionalDouble.empty() : OptionalDouble.of(fs);
  }

  Optional<BigDecimal> earliest() {
    return Optional.ofNullable(earliest);
  }

  void noteFs(double rate) {
    if (!(rate > 0 && Double.isFinite(rate))) {
      throw new BadRowException("fs must be finite and above zero, but is " + rate);
    }
    if (!Double.isNaN(fs) && fs != rate) {
      throw new BadRowException("fs is both " + fs + " and " + rate + " in one group");
    }
    fs = rate;
  }

  void noteTime(BigDecimal time) {
    earliest = earliest == null ? time : earliest.min(time);
  }

  void merge(SignalBuffer other) {
    samples.addAll(other.samples);
    isNull |= other.isNull;
    other.fs().ifPresent(this::noteFs);
    other.earliest().ifPresent(this::noteTime);
  }

  byte[] serialize() {
    byte[] time =
        earliest().map(BigDecimal::toString).orElse("").getBytes(StandardCharsets.US_ASCII);
    int flags =
        (samples.hasRemainders() ? HAS_REMAINDERS : 0) | (samples.hasSequence() ? HAS_SEQUENCE : 0);
    ByteBuffer bytes =
        ByteBuffer.allocate(HEADER_BYTES + time.length + (flags == 0 ? 0 : 1) + samples.bytes())
            .order(ByteOrder.LITTLE_ENDIAN);
    bytes
        .put(flags == 0 ? PLAIN_VERSION : FLAGGED_VERSION)
        .put((byte) (isNull ? 1 : 0))
        .putDouble(fs);
    bytes.put((byte) time.length).put(time);
    samples.write(flags == 0 ? bytes : bytes.put((byte) flags));
    return bytes.array();
  }

  static SignalBuffer deserialize(byte[] stored) {
    ByteBuffer bytes = ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN);
    byte version = bytes.get();
    if (version != PLAIN_VERSION && version != FLAGGED_VERSION) {
      throw new IllegalStateException(
          "collect_signal: the stored state has version "
              + version
              + ", and needs a later Twiddle");
    }
    SignalBuffer buffer = new SignalBuffer();
    buffer.isNull = bytes.get() == 1;
    buffer.fs = bytes.getDouble();
    byte[] time = new byte[bytes.get()];
    bytes.get(time);
    int flags = version == PLAIN_VERSION ? 0 : bytes.get();
    buffer.samples.read(bytes, (flags & HAS_REMAINDERS) != 0, (flags & HAS_SEQUENCE) != 0);
    if (time.length > 0) {
      buffer.noteTime(new BigDecimal(new String(time, StandardCharsets.US_ASCII)));
    }
    return buffer;
  }
}
