package dev.twiddle.internal.library.recording;

import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.PlainFunction;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.Value;
import dev.twiddle.internal.value.ValueType;
import dev.twiddle.internal.wav.Channels;
import dev.twiddle.internal.wav.Sound;
import dev.twiddle.internal.wav.WavFile;
import java.util.List;

/** One channel of a WAV file. */
public record DecodeWav(int channel) implements PlainFunction {
  static final Parameter CONTENT = new Parameter.Operand("content", Parameter.Form.BINARY);
  static final Parameter.Constant<Integer> CHANNEL = Parameter.integer("channel", 0);
  static final ValueType TYPE =
      ValueType.Struct.of(
          new ValueType.Field("fs", new ValueType.Scalar(Real.DOUBLE)),
          new ValueType.Field("channels", new ValueType.Scalar(Word.INT)),
          new ValueType.Field("x", ValueType.vector(Real.FLOAT)));

  public static final Declaration<PlainFunction> DECODE_WAV =
      Declaration.of("decode_wav", CONTENT, CHANNEL)
          .summary("One channel of a WAV file, as `struct<fs, channels, x>`.")
          .example(
              "decode_wav(unbase64('UklGRiYAAABXQVZFZm10IBAAAAABAAEAQB8AAIA+AAACABAAZGF0YQIAAAAAQA=='))",
              "{8000.0, 1, [0.5]}")
          .implementedBy(given -> new DecodeWav(given.get(CHANNEL)));

  public DecodeWav {
    checkChannel(channel);
  }

  static void checkChannel(int channel) {
    if (channel < 0) {
      throw new IllegalArgumentException("channel counts from 0, but is " + channel);
    }
  }

  @Override
  public String sqlName() {
    return DECODE_WAV.name();
  }

  @Override
  public ValueType type() {
    return TYPE;
  }

  @Override
  public Value apply(List<Object> arguments) {
    return valueOf(WavFile.decode((byte[]) arguments.get(0), Channels.only(channel)));
  }

  static Value valueOf(Sound sound) {
    return Value.Struct.of(
        new Value.Scalar(sound.fs()), new Value.Scalar(sound.channels()), sound.x());
  }

  @Override
  public List<String> withConstants(List<String> arguments) {
    return List.of(arguments.get(0), Integer.toString(channel));
  }
}
