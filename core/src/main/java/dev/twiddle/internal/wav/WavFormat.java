package dev.twiddle.internal.wav;

import dev.twiddle.BadRowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Set;

/**
 * A file's {@code fmt} chunk.
 *
 * @param width the bytes of one sample's container
 */
public record WavFormat(Encoding encoding, int channels, long rate, int width) {
  private static final int PLAIN_BYTES = 16;
  private static final int EXTENSIBLE_BYTES = 40;
  private static final int EXTENSIBLE = 0xfffe;
  private static final int SUBFORMAT = 24;

  /** The last eight bytes of the GUIDs that hold a plain format tag: the usual, and Ambisonics'. */
  private static final Set<Long> TAG_FAMILIES = Set.of(0x800000aa00389b71L, 0x8644c8c1ca000000L);

  public enum Encoding {
    PCM,
    FLOAT,
    A_LAW,
    MU_LAW;

    private static Encoding of(int tag) {
      return switch (tag) {
        case 1 -> PCM;
        case 3 -> FLOAT;
        case 6 -> A_LAW;
        case 7 -> MU_LAW;
        default ->
            throw new BadRowException(
                "the encoding 0x"
                    + Integer.toHexString(tag)
                    + " is unsupported; only PCM, float, A-law and mu-law are read");
      };
    }

    private boolean allows(int width) {
      return switch (this) {
        case PCM -> width <= Long.BYTES;
        case FLOAT -> width == Float.BYTES || width == Double.BYTES;
        case A_LAW, MU_LAW -> width == 1;
      };
    }
  }

  static WavFormat parse(ByteBuffer chunk) {
    int tag = chunk.capacity() < PLAIN_BYTES ? 0 : chunk.getChar(0);
    if (chunk.capacity() < (tag == EXTENSIBLE ? EXTENSIBLE_BYTES : PLAIN_BYTES)) {
      throw new BadRowException("the fmt chunk is too short, at " + chunk.capacity() + " bytes");
    }
    Encoding encoding = Encoding.of(tag == EXTENSIBLE ? subformat(chunk) : tag);
    int channels = chunk.getChar(2);
    long rate = Integer.toUnsignedLong(chunk.getInt(4));
    int frame = chunk.getChar(12);
    int bits = chunk.getChar(14);
    if (channels == 0 || rate == 0) {
      throw new BadRowException(
          "the fmt chunk has " + channels + " channels at a sample rate of " + rate);
    }
    int width = frame / channels;
    if (frame % channels != 0 || bits == 0 || bits > Byte.SIZE * width) {
      throw new BadRowException(
          "the fmt chunk's frame of "
              + frame
              + " bytes does not hold "
              + channels
              + " channels of "
              + bits
              + " bits");
    }
    if (!encoding.allows(width)) {
      throw new BadRowException(encoding + " samples of " + width + " bytes are unsupported");
    }
    return new WavFormat(encoding, channels, rate, width);
  }

  private static int subformat(ByteBuffer chunk) {
    // A duplicate is big-endian, as these bytes are in every file.
    if (!TAG_FAMILIES.contains(chunk.duplicate().getLong(SUBFORMAT + Long.BYTES))) {
      throw new BadRowException("the extensible header has an unsupported encoding");
    }
    return chunk.getInt(SUBFORMAT);
  }

  int frameBytes() {
    return channels * width;
  }

  float sample(ByteBuffer data, int at) {
    return switch (encoding) {
      case PCM -> topAligned(data, at) * 0x1p-63f;
      case FLOAT -> width == Float.BYTES ? data.getFloat(at) : (float) data.getDouble(at);
      case A_LAW -> aLaw(data.get(at) ^ 0x55) * 0x1p-15f;
      case MU_LAW -> muLaw(~data.get(at)) * 0x1p-15f;
    };
  }

  /** Samples of one byte are unsigned, and wider ones are signed. */
  private long topAligned(ByteBuffer data, int at) {
    boolean bigEndian = data.order() == ByteOrder.BIG_ENDIAN;
    long bits = 0;
    for (int i = 0; i < width; i++) {
      bits = (bits >>> Byte.SIZE) | ((long) data.get(at + (bigEndian ? width - 1 - i : i)) << 56);
    }
    return width == 1 ? bits ^ Long.MIN_VALUE : bits;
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
