package dev.twiddle.internal.library.filter.design;

import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.PlainFunction;
import dev.twiddle.internal.value.Value;
import java.util.ArrayList;
import java.util.List;

/** A Butterworth or a Chebyshev filter. */
public record IirDesign(boolean hasRipple, int order, BandType band) implements FilterDesign {
  private static final Parameter.Constant<Integer> ORDER =
      Parameter.integer("order", null).required();
  private static final Parameter WN = Parameter.required("wn", Parameter.Form.NUMBERS);
  private static final Parameter.Constant<BandType> BTYPE =
      Parameter.Constant.of(
          "btype",
          Parameter.Form.CHOICE,
          BandType.LOWPASS.toString(),
          (name, given) -> BandType.parse(given.toString()));

  public static final Declaration<PlainFunction> BUTTER =
      Declaration.of("butter", ORDER, WN, BTYPE, FS)
          .summary("A Butterworth filter as second-order sections, 3 dB down at `wn`.")
          .details(
              """
              `btype` is `lowpass` or `highpass` with one frequency in `wn`, or `bandpass` or
              `bandstop` with an array of two. Those have twice the order.
              """)
          .example("butter(1, 250, 'highpass', 1000)[0][1]", "-0.5")
          .implementedBy(
              given -> new IirDesign(/* hasRipple= */ false, given.get(ORDER), given.get(BTYPE)));

  public static final Declaration<PlainFunction> CHEBY1 =
      Declaration.of(
              "cheby1", ORDER, Parameter.required("rp", Parameter.Form.NUMBER), WN, BTYPE, FS)
          .summary("A Chebyshev filter of type I as second-order sections.")
          .details(
              """
              Its gain ripples by `rp` decibels in the passband, and leaves that range at `wn`. The
              other arguments are those of `butter`.
              """)
          .example("cheby1(4, 1, array(40, 60), 'bandstop', 500)[3][3]", "1.0")
          .implementedBy(
              given -> new IirDesign(/* hasRipple= */ true, given.get(ORDER), given.get(BTYPE)));

  public IirDesign {
    Cutoffs.checkCount("order", order, Iir.MAX_ORDER);
  }

  @Override
  public String sqlName() {
    return (hasRipple ? CHEBY1 : BUTTER).name();
  }

  @Override
  public int size() {
    return 6 * order;
  }

  @Override
  public Value design(List<double[]> arguments) {
    double fs = arguments.get(arguments.size() - 1)[0];
    return FilterDesign.sections(
        hasRipple
            ? Iir.cheby1(order, arguments.get(0)[0], arguments.get(1), band, fs)
            : Iir.butter(order, arguments.get(0), band, fs));
  }

  @Override
  public List<String> withConstants(List<String> arguments) {
    List<String> all = new ArrayList<>(arguments);
    all.add(0, String.valueOf(order));
    all.add(all.size() - 1, "'" + band + "'");
    return all;
  }
}
