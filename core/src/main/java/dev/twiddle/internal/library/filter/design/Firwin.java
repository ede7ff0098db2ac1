package dev.twiddle.internal.library.filter.design;

import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.PlainFunction;
import dev.twiddle.internal.library.spectral.Window;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.ValueType;
import java.util.List;

/** The taps of a filter of finite response. */
public record Firwin(int numtaps, Window window, boolean passZero) implements FilterDesign {
  private static final int MAX_TAPS = 1_000_000;

  private static final Parameter.Constant<Integer> NUMTAPS =
      Parameter.integer("numtaps", null).required();
  private static final Parameter.Constant<Window> WINDOW =
      Window.parameter().withDefault("hamming");
  private static final Parameter.Constant<Boolean> PASS_ZERO =
      Parameter.flag("pass_zero").withDefault(true);

  public static final Declaration<PlainFunction> FIRWIN =
      Declaration.of(
              "firwin",
              NUMTAPS,
              Parameter.required("cutoff", Parameter.Form.NUMBERS),
              WINDOW,
              PASS_ZERO,
              FS)
          .summary("The taps of a linear-phase filter, by the window method.")
          .details(
              """
              `cutoff` is a frequency or a rising array of them, between bands that are passed and
              stopped in turn. `pass_zero` says whether the first band is passed. The window is in
              its symmetric form.
              """)
          .example("firwin(2, 100, fs => 1000)", "[0.5, 0.5]")
          .implementedBy(
              given -> new Firwin(given.get(NUMTAPS), given.get(WINDOW), given.get(PASS_ZERO)));

  public Firwin {
    Cutoffs.checkCount("numtaps", numtaps, MAX_TAPS);
  }

  @Override
  public String sqlName() {
    return FIRWIN.name();
  }

  @Override
  public ValueType type() {
    return ValueType.vector(Real.DOUBLE);
  }

  @Override
  public int size() {
    return numtaps;
  }

  @Override
  public ArrayValue design(List<double[]> arguments) {
    return FilterDesign.taps(
        Fir.firwin(numtaps, arguments.get(0), window, passZero, arguments.get(1)[0]));
  }

  @Override
  public List<String> withConstants(List<String> arguments) {
    return List.of(
        String.valueOf(numtaps),
        arguments.get(0),
        "'" + window + "'",
        String.valueOf(passZero),
        arguments.get(1));
  }
}
