package dev.twiddle.internal.wav;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.ring.Factors;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A file's {@code fmt} chunk, with the size of a sample settled where its fields disagree. */
record WavFormat(Encoding encoding, int channels, long rate, PcmLayout layout) {
  private static final int PLAIN_BYTES = 16;
  private static final int EXTENSIBLE_BYTES = 40;
  private static final int EXTENSIBLE = 0xfffe;
  private static final int SUBFORMAT = 24;

  /** The last eight bytes of the GUIDs that hold a plain format tag: the usual, and Ambisonics'. */
  private static final Set<Long> TAG_FAMILIES = Set.of(0x800000aa00389b71L, 0x8644c8c1ca000000L);

  enum Encoding {
    PCM(1),
    FLOAT(3),
    A_LAW(6),
    MU_LAW(7);

    final int tag;

    Encoding(int tag) {
      this.tag = tag;
    }

    private static Optional<Encoding> of(int tag) {
      return Stream.of(values()).filter(each -> each.tag == tag).findFirst();
    }

    private boolean allows(int width) {
      return switch (this) {
        case PCM -> width <= Long.BYTES;
        case FLOAT -> width == Float.BYTES || width == Double.BYTES;
        case A_LAW, MU_LAW -> width == 1;
      };
    }
  }

  static boolean isKnown(ByteBuffer chunk) {
    return Encoding.of(tagOf(chunk)).isPresent();
  }

  static WavFormat of(RiffChunks chunks) {
    ByteBuffer chunk = chunks.format();
    int tag = tagOf(chunk);
    Encoding encoding =
        Encoding.of(tag)
            .orElseThrow(
                () ->
                    new BadRowException(
                        "the encoding 0x"
                            + Integer.toHexString(tag)
                            + " is unsupported; only PCM, float, A-law and mu-law are read, and decode_audio reads more"));
    int channels = chunk.getChar(2);
    long rate = Integer.toUnsignedLong(chunk.getInt(4));
    long byteRate = Integer.toUnsignedLong(chunk.getInt(8));
    int blockAlign = chunk.getChar(12);
    int bits =
        encoding == Encoding.A_LAW || encoding == Encoding.MU_LAW ? Byte.SIZE : chunk.getChar(14);
    if (channels == 0 || rate == 0 || bits == 0) {
      throw new BadRowException(
          "the fmt chunk has "
              + channels
              + " channels of "
              + bits
              + " bits at a sample rate of "
              + rate);
    }
    int needed = Factors.ceilDiv(bits, Byte.SIZE);
    if (!encoding.allows(needed)) {
      throw new BadRowException(encoding + " samples of " + needed + " bytes are unsupported");
    }
    // Writers often get the block align wrong, so it counts only where it may mean padding.
    int stated = blockAlign / channels;
    boolean mayBePadded =
        encoding == Encoding.PCM
            && blockAlign % channels == 0
            && stated > needed
            && encoding.allows(stated);
    return new WavFormat(
        encoding,
        channels,
        rate,
        mayBePadded
            ? PcmLayout.ofPadded(
                chunks.data(), needed, stated, byteRate == rate * channels * needed)
            : new PcmLayout(needed, 0));
  }

  /**
   * The number of the encoding. An extensible header holds it in a GUID, if that is a known one.
   */
  private static int tagOf(ByteBuffer chunk) {
    int tag = chunk.capacity() < PLAIN_BYTES ? 0 : chunk.getChar(0);
    if (chunk.capacity() < (tag == EXTENSIBLE ? EXTENSIBLE_BYTES : PLAIN_BYTES)) {
      throw new BadRowException("the fmt chunk is too short, at " + chunk.capacity() + " bytes");
    }
    // A duplicate is big-endian, as these bytes are in every file.
    return tag == EXTENSIBLE
            && TAG_FAMILIES.contains(chunk.duplicate().getLong(SUBFORMAT + Long.BYTES))
        ? chunk.getInt(SUBFORMAT)
        : tag;
  }

  /** The bytes of one sample's container. */
  int width() {
    return layout.width();
  }

  /** A sample by its place among those of all channels. */
  float sample(ByteBuffer data, int index) {
    return switch (encoding) {
      case PCM -> layout.topAligned(data, index) * 0x1p-63f;
      case FLOAT ->
          width() == Float.BYTES
              ? data.getFloat(index * Float.BYTES)
              : (float) data.getDouble(index * Double.BYTES);
      case A_LAW -> aLaw(data.get(index) ^ 0x55) * 0x1p-15f;
      case MU_LAW -> muLaw(~data.get(index)) * 0x1p-15f;
    };
  }

  /** A G.711 code is a sign, three bits of exponent and four of mantissa. */
  private static int aLaw(int code) {
    int exponent = (code >> 4) & 7;
    int step = ((code & 15) << 4) + 8;
    int magnitude = exponent == 0 ? step : (step + 256) << (exponent - 1);
    return (code & 0x80) != 0 ? magnitude : -magnitude;
  }

  private static int muLaw(int code) {
    int bias = 132;
    int magnitude = ((((code & 15) << 3) + bias) << ((code >> 4) & 7)) - bias;
    return (code & 0x80) != 0 ? -magnitude : magnitude;
  }
}
