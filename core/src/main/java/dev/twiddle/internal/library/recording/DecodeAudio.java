package dev.twiddle.internal.library.recording;

import dev.twiddle.internal.audio.AudioFile;
import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.PlainFunction;
import dev.twiddle.internal.value.Value;
import dev.twiddle.internal.value.ValueType;
import dev.twiddle.internal.wav.Channels;
import java.util.List;

/** One signal out of an audio file of any format. */
public record DecodeAudio(Channels wanted) implements PlainFunction {
  private static final Parameter.Constant<Boolean> MONO = Parameter.flag("mono");

  public static final Declaration<PlainFunction> DECODE_AUDIO =
      Declaration.of("decode_audio", DecodeWav.CONTENT, DecodeWav.CHANNEL, MONO)
          .summary("One channel of an audio file, as `struct<fs, channels, x>`.")
          .details(
              """
              It reads what libsndfile reads, such as FLAC, Ogg, Opus, MP3 and AIFF, and needs that library
              for all but uncompressed WAV. `mono` takes the mean of the channels.
              """)
          .example(
              "decode_audio(encode_wav(array(array(0.5), array(0.25)), 8000), mono => true)",
              "{8000.0, 2, [0.375]}")
          .implementedBy(
              given ->
                  new DecodeAudio(new Channels(given.get(DecodeWav.CHANNEL), given.get(MONO))));

  public DecodeAudio {
    DecodeWav.checkChannel(wanted.channel());
    if (wanted.mono() && wanted.channel() != 0) {
      throw new IllegalArgumentException(
          "mono takes the mean of all channels, but channel is " + wanted.channel());
    }
  }

  @Override
  public String sqlName() {
    return DECODE_AUDIO.name();
  }

  @Override
  public ValueType type() {
    return DecodeWav.TYPE;
  }

  @Override
  public Value apply(List<Object> arguments) {
    return DecodeWav.valueOf(AudioFile.decode((byte[]) arguments.get(0), wanted));
  }

  @Override
  public List<String> withConstants(List<String> arguments) {
    return List.of(
        arguments.get(0), Integer.toString(wanted.channel()), Boolean.toString(wanted.mono()));
  }
}
