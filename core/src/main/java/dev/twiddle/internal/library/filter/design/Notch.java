package dev.twiddle.internal.library.filter.design;

import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.PlainFunction;
import dev.twiddle.internal.value.Value;
import java.util.List;

/** A filter that removes one frequency. */
public record Notch() implements FilterDesign {
  public static final Declaration<PlainFunction> IIRNOTCH =
      Declaration.of(
              "iirnotch",
              Parameter.required("w0", Parameter.Form.NUMBER),
              Parameter.required("q", Parameter.Form.NUMBER),
              FS)
          .summary("One second-order section that removes the frequency `w0`.")
          .details("The notch is `w0 / q` wide where it is 3 dB down.")
          .example("iirnotch(50, 30, 250)[0][0]", "0.9794827609814495")
          .implementedBy(given -> new Notch());

  @Override
  public String sqlName() {
    return IIRNOTCH.name();
  }

  @Override
  public int size() {
    return 6;
  }

  @Override
  public Value design(List<double[]> arguments) {
    return FilterDesign.sections(
        Iir.notch(arguments.get(0)[0], arguments.get(1)[0], arguments.get(2)[0]));
  }
}
