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
 * version byte; a byte that is 1 if some {@code fs} was NULL; {@code fs} as a double, NaN if there
 * was none; a byte count and that many ASCII characters, which spell the earliest time if it is a
 * decimal of over 18 digits; each sample's {@link SparkTimeline} key as a long, less the key before
 * it; each sample's value as a double.
 */
public final class SignalBuffer {
  private static final byte VERSION = 1;
  private static final int HEADER_BYTES = 3 + Double.BYTES;

  final Samples samples = new Samples();
  boolean hasNullFs;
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
    hasNullFs |= other.hasNullFs;
    other.fs().ifPresent(this::noteFs);
    other.earliest().ifPresent(this::noteTime);
  }

  byte[] serialize() {
    byte[] time =
        earliest().map(BigDecimal::toString).orElse("").getBytes(StandardCharsets.US_ASCII);
    ByteBuffer bytes =
        ByteBuffer.allocate(HEADER_BYTES + time.length + samples.size() * Samples.BYTES_EACH)
            .order(ByteOrder.LITTLE_ENDIAN);
    bytes.put(VERSION).put((byte) (hasNullFs ? 1 : 0)).putDouble(fs);
    samples.write(bytes.put((byte) time.length).put(time));
    return bytes.array();
  }

  static SignalBuffer deserialize(byte[] stored) {
    ByteBuffer bytes = ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN);
    byte version = bytes.get();
    if (version != VERSION) {
      throw new IllegalStateException(
          "collect_signal: the stored state has version "
              + version
              + ", and needs a later Twiddle");
    }
    SignalBuffer buffer = new SignalBuffer();
    buffer.hasNullFs = bytes.get() == 1;
    buffer.fs = bytes.getDouble();
    byte[] time = new byte[bytes.get()];
    buffer.samples.read(bytes.get(time));
    if (time.length > 0) {
      buffer.noteTime(new BigDecimal(new String(time, StandardCharsets.US_ASCII)));
    }
    return buffer;
  }
}
