package dev.twiddle;

import static dev.twiddle.internal.Preconditions.checkNotNull;

import dev.twiddle.internal.audio.AudioFile;
import dev.twiddle.internal.library.recording.EncodeWav;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.RowLimit;
import dev.twiddle.internal.wav.Channels;
import dev.twiddle.internal.wav.Sound;
import dev.twiddle.internal.wav.WavEncoder;
import dev.twiddle.internal.wav.WavFile;
import java.io.Serializable;

/** One channel of a WAV file, or of another audio file. */
public final class Wav implements Serializable {
  private static final long serialVersionUID = 1;

  private final double fs;
  private final int channels;
  private final float[] x;

  private Wav(Sound sound) {
    this.fs = sound.fs();
    this.channels = sound.channels();
    this.x = new float[sound.x().length()];
    sound.x().row().asFloatBuffer().get(x);
  }

  /**
   * Decodes a channel, counting from 0, as {@code decode_wav} does.
   *
   * @throws BadRowException if the file is truncated or unsupported, or lacks that channel
   */
  public static Wav decode(byte[] content, int channel) {
    checkNotNull(content, "content");
    return new Wav(WavFile.decode(content, Channels.only(channel)));
  }

  /**
   * Decodes a channel of any format that libsndfile reads, as {@code decode_audio} does.
   *
   * @throws BadRowException if the file is damaged or unsupported, or lacks that channel
   * @throws IllegalStateException if the file needs libsndfile, and that is not installed
   */
  public static Wav decodeAudio(byte[] content, int channel) {
    checkNotNull(content, "content");
    return new Wav(AudioFile.decode(content, Channels.only(channel)));
  }

  /**
   * Makes a file of equally long channels, as {@code encode_wav} does.
   *
   * @param subtype {@code pcm_16}, {@code pcm_24}, {@code pcm_32} or {@code float}
   * @throws BadRowException if a WAV file cannot hold the samples or the rate
   */
  public static byte[] encode(double[][] channels, double fs, String subtype) {
    checkNotNull(channels, "channels");
    checkNotNull(subtype, "subtype");
    WavEncoder encoder = EncodeWav.of(subtype).subtype();
    for (double[] channel : channels) {
      if (channel == null || channel.length != channels[0].length) {
        throw new BadRowException("the channels must be equally long, and none may be null");
      }
    }
    int frames = channels.length == 0 ? 0 : channels[0].length;
    RowLimit.check("an operand", Real.DOUBLE, (long) frames * channels.length);
    ArrayValue samples =
        ArrayValue.tabulate(
            Real.DOUBLE, frames * channels.length, i -> channels[i / frames][i % frames]);
    return encoder.encode(samples, channels.length, fs).array();
  }

  /** The sample rate in Hz. */
  public double fs() {
    return fs;
  }

  /** How many channels the file has. */
  public int channels() {
    return channels;
  }

  /** The samples. Integers are scaled to lie from -1 to 1. */
  public float[] x() {
    return x;
  }
}
