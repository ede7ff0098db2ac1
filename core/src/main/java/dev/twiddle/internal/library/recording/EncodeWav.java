package dev.twiddle.internal.library.recording;

import dev.twiddle.internal.function.Constants;
import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.PlainFunction;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.Value;
import dev.twiddle.internal.value.ValueType;
import dev.twiddle.internal.wav.WavEncoder;
import java.util.List;
import java.util.Locale;

/** A signal, or a matrix of channels, as a WAV file. */
public record EncodeWav(WavEncoder subtype) implements PlainFunction {
  private static final Parameter.Constant<WavEncoder> SUBTYPE =
      Parameter.choice("subtype", WavEncoder.PCM_16);

  public static final Declaration<PlainFunction> ENCODE_WAV =
      Declaration.of(
              "encode_wav",
              Parameter.signal("x"),
              Parameter.required("fs", Parameter.Form.NUMBER),
              SUBTYPE)
          .summary("A WAV file of a signal, or of a matrix with a channel in each inner array.")
          .details(
              """
              `subtype` is `pcm_16`, `pcm_24`, `pcm_32` or `float`. In PCM, samples past 1 or -1 are clipped,
              and NaN makes a bad row. `fs` is a whole number.
              """)
          .example(
              "encode_wav(array(0.5, -2), 8000) = unbase64('UklGRigAAABXQVZFZm10IBAAAAABAAEAQB8AAIA+AAACABAAZGF0YQQAAAAAQACA')",
              "true")
          .implementedBy(given -> new EncodeWav(given.get(SUBTYPE)));

  /** Throws {@link IllegalArgumentException} if no subtype has this name. */
  public static EncodeWav of(String subtype) {
    return new EncodeWav(Constants.NONE.with(SUBTYPE, subtype).get(SUBTYPE));
  }

  @Override
  public String sqlName() {
    return ENCODE_WAV.name();
  }

  @Override
  public ValueType type() {
    return ValueType.vector(Word.BYTE);
  }

  @Override
  public int signals() {
    return 1;
  }

  @Override
  public Value apply(List<Object> arguments) {
    Value.Matrix x = (Value.Matrix) arguments.get(0);
    double fs = ((Number) arguments.get(1)).doubleValue();
    return new ArrayValue(Word.BYTE, subtype.encode(x.elements(), x.lines(), fs));
  }

  @Override
  public List<String> withConstants(List<String> arguments) {
    return List.of(
        arguments.get(0), arguments.get(1), "'" + subtype.name().toLowerCase(Locale.ROOT) + "'");
  }
}
