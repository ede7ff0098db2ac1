package dev.twiddle.internal.library.audio;

import dev.twiddle.BadRowException;
import dev.twiddle.MelNorm;
import dev.twiddle.PadMode;
import dev.twiddle.internal.function.Constants;
import dev.twiddle.internal.function.OptionValue;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.library.spectral.Window;

/** The parameters that the audio functions have in common. */
public final class AudioParameters {
  private static final String GROUP = "AudioOptions";

  static final Parameter X = Parameter.signal("x");
  static final Parameter FS = Parameter.required("fs", Parameter.Form.GRAPH_NUMBER);
  static final Parameter FMIN =
      new Parameter.RowOption("fmin", Parameter.Form.GRAPH_BOUND, /* isRequired= */ false, 0.0);
  static final Parameter FMAX = Parameter.optional("fmax", Parameter.Form.GRAPH_BOUND);
  static final Parameter LENGTH = Parameter.optional("length", Parameter.Form.LENGTH);

  public static final Parameter.Constant<Integer> N_FFT =
      Parameter.integer("n_fft", 2048).in(GROUP);
  public static final Parameter.Constant<Integer> HOP_LENGTH =
      Parameter.integer("hop_length", null).in(GROUP);
  public static final Parameter.Constant<Integer> WIN_LENGTH =
      Parameter.integer("win_length", null).in(GROUP);
  public static final Parameter.Constant<Window> WINDOW =
      Window.parameter().withDefault("hann").in(GROUP);
  public static final Parameter.Constant<Boolean> CENTER =
      Parameter.flag("center").withDefault(true).in(GROUP);
  public static final Parameter.Constant<PadMode> PAD_MODE =
      Parameter.choice("pad_mode", PadMode.CONSTANT).in(GROUP);
  public static final Parameter.Constant<Double> POWER = Parameter.real("power", 2.0).in(GROUP);
  public static final Parameter.Constant<Integer> N_MELS =
      Parameter.integer("n_mels", 128).in(GROUP);
  public static final Parameter.Constant<Boolean> HTK = Parameter.flag("htk").in(GROUP);
  public static final Parameter.Constant<MelNorm> NORM =
      Parameter.choice("norm", MelNorm.SLANEY).in(GROUP);
  public static final Parameter.Constant<Integer> N_MFCC =
      Parameter.integer("n_mfcc", 20).in(GROUP);
  public static final Parameter.Constant<Double> LIFTER = Parameter.real("lifter", 0.0).in(GROUP);

  // An object of options holds these as constants, though in SQL each row may have its own.
  public static final Parameter.Constant<Double> CONSTANT_FMIN = Parameter.real(FMIN.name(), 0.0);
  public static final Parameter.Constant<Double> CONSTANT_FMAX = Parameter.real(FMAX.name(), null);
  public static final Parameter.Constant<Integer> CONSTANT_LENGTH =
      Parameter.integer(LENGTH.name(), null);

  /** The mel functions have a default hop that does not follow the window's length. */
  static final Parameter.Constant<Integer> MEL_HOP_LENGTH = HOP_LENGTH.withDefault(512);

  private AudioParameters() {}

  /** The options that SQL takes from each row, for a mel function that has them as constants. */
  public static RowOptions melOptions(double fs, Constants given) {
    return RowOptions.NONE
        .with(FS, OptionValue.of(fs))
        .with(FMIN, OptionValue.of(given.get(CONSTANT_FMIN)))
        .with(FMAX, OptionValue.of(given.find(CONSTANT_FMAX).orElse(fs / 2)));
  }

  /** The same for {@code istft}. */
  public static RowOptions istftOptions(Constants given) {
    return RowOptions.ofSizes(given.find(CONSTANT_LENGTH).map(Long::valueOf).stream().toList());
  }

  static void checkCount(Parameter parameter, int count, int most) {
    if (count < 1 || count > most) {
      throw new BadRowException(
          parameter.name() + " must be from 1 to " + most + ", but is " + count);
    }
  }
}
