package dev.twiddle.internal.wav;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.RowLimit;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Writes WAV files with the plain header, which every reader takes. */
public enum WavEncoder {
  PCM_16(2),
  PCM_24(3),
  PCM_32(4),
  FLOAT(4);

  /**
   * The most that libsndfile reads. A matrix with more probably has a frame in each inner array.
   */
  private static final int MOST_CHANNELS = 1024;

  private static final int PCM_HEADER_BYTES = 44;

  /** The format chunk of any other encoding has two more bytes, and a fact chunk follows it. */
  private static final int FLOAT_HEADER_BYTES = PCM_HEADER_BYTES + 2 + 12;

  private final int width;

  WavEncoder(int width) {
    this.width = width;
  }

  /** The file for equally long channels that lie back to back. */
  public ByteBuffer encode(ArrayValue samples, int channels, double fs) {
    check(samples.length(), channels, fs);
    int frames = samples.length() / channels;
    ByteBuffer file = withHeader(frames, channels, (int) fs);
    for (int frame = 0; frame < frames; frame++) {
      for (int channel = 0; channel < channels; channel++) {
        double sample = samples.real(channel * frames + frame);
        if (Double.isNaN(sample) && this != FLOAT) {
          throw new BadRowException(
              "sample "
                  + frame
                  + " of channel "
                  + channel
                  + " (counting from 0) is NaN, which only subtype => 'float' can hold");
        }
        int bits = this == FLOAT ? Float.floatToRawIntBits((float) sample) : quantize(sample);
        for (int i = 0; i < width; i++) {
          file.put((byte) (bits >> (Byte.SIZE * i)));
        }
      }
    }
    return file.clear();
  }

  private void check(int samples, int channels, double fs) {
    if (samples == 0) {
      throw new BadRowException("x is empty");
    }
    if (channels > MOST_CHANNELS) {
      throw new BadRowException(
          "x has "
              + channels
              + " inner arrays, each of which is a channel, and the most is "
              + MOST_CHANNELS);
    }
    int highest = Integer.MAX_VALUE / (channels * width);
    if (!(fs >= 1 && fs <= highest && fs == Math.rint(fs))) {
      throw new BadRowException(
          "fs is " + fs + ", but the file's header needs a whole number from 1 to " + highest);
    }
    RowLimit.check("a file", Word.BYTE, FLOAT_HEADER_BYTES + (long) samples * width);
  }

  private ByteBuffer withHeader(int frames, int channels, int rate) {
    boolean isFloat = this == FLOAT;
    int frameBytes = channels * width;
    int dataBytes = frames * frameBytes;
    int size = (isFloat ? FLOAT_HEADER_BYTES : PCM_HEADER_BYTES) + dataBytes + dataBytes % 2;
    ByteBuffer file = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    name(file, "RIFF").putInt(size - 8);
    name(file, "WAVEfmt ")
        .putInt(isFloat ? 18 : 16)
        .putChar((char) (isFloat ? WavFormat.Encoding.FLOAT : WavFormat.Encoding.PCM).tag)
        .putChar((char) channels)
        .putInt(rate)
        .putInt(rate * frameBytes)
        .putChar((char) frameBytes)
        .putChar((char) (Byte.SIZE * width));
    if (isFloat) {
      name(file.putChar((char) 0), "fact").putInt(Integer.BYTES).putInt(frames);
    }
    return name(file, "data").putInt(dataBytes);
  }

  private int quantize(double sample) {
    double fullScale = Math.scalb(1.0, Byte.SIZE * width - 1);
    return (int) Math.max(-fullScale, Math.min(fullScale - 1, Math.rint(sample * fullScale)));
  }

  private static ByteBuffer name(ByteBuffer file, String name) {
    return file.put(name.getBytes(StandardCharsets.US_ASCII));
  }
}
