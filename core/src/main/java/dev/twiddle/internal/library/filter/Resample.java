package dev.twiddle.internal.library.filter;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;

import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.OptionValue;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.Raggedness;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.value.RowLimit;

/** Resamples a periodic signal, by cutting its spectrum or padding it with zeros. */
public record Resample() implements SignalFilter {
  private static final Parameter NUM = Parameter.required("num", Parameter.Form.GRAPH_NUMBER);

  public static final Declaration<RowFunction> RESAMPLE =
      Declaration.of("resample", X, NUM)
          .summary("Resamples a signal to `num` samples, by its Fourier transform.")
          .details("It takes the signal as periodic, so ends that differ will ring.")
          .example("resample(array(1, 3), 4)", "[1.0, 2.0, 3.0, 2.0]")
          .implementedBy(given -> new Resample());

  /** The options of a call. It checks them. */
  public static RowOptions to(int num) {
    RowOptions.count(NUM, num);
    return RowOptions.NONE.with(NUM, OptionValue.of(num));
  }

  @Override
  public String sqlName() {
    return RESAMPLE.name();
  }

  @Override
  public Raggedness raggedness(int operand) {
    return Raggedness.NEEDS_THE_LENGTH;
  }

  @Override
  public Node filter(Node x, Invocation call) {
    int n = x.length();
    int num = RowOptions.count(NUM, call.get(NUM).number());
    RowLimit.check("a result", x.type(), num);
    Node bins = Nodes.resize(Nodes.scale(new Node.RealDft(x, n), 1.0 / n), num / 2 + 1);
    int shorter = Math.min(n, num);
    if (shorter % 2 == 0 && num != n) {
      // The shorter signal has one bin at its Nyquist frequency, where the longer has two.
      Node nyquist = Nodes.scale(bins, num < n ? 2 : 0.5);
      bins = Nodes.select(POSITION.below(shorter / 2), bins, nyquist);
    }
    return new Node.InverseRealDft(bins, num);
  }
}
