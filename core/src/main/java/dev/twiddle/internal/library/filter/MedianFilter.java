package dev.twiddle.internal.library.filter;

import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Routine;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.ArrayValue;
import java.nio.ByteBuffer;
import java.util.List;

/** The median of the window around each sample, which the host selects. */
public record MedianFilter(int kernelSize) implements SignalFilter {
  private static final Parameter.Constant<Integer> KERNEL_SIZE =
      Parameter.integer("kernel_size", 3);

  public static final Declaration<RowFunction> MEDFILT =
      Declaration.of("medfilt", X, KERNEL_SIZE)
          .summary("The median of the `kernel_size` samples around each sample.")
          .details(
              """
              `kernel_size` is odd. The signal is taken as zero beyond its ends, and a window that
              holds a NaN gives NaN.
              """)
          .example("medfilt(array(1, 9, 2, 3))", "[1.0, 2.0, 3.0, 2.0]")
          .implementedBy(given -> new MedianFilter(given.get(KERNEL_SIZE)));

  public MedianFilter {
    if (kernelSize % 2 != 1) {
      throw new IllegalArgumentException(
          "kernel_size must be odd and positive, but is " + kernelSize);
    }
  }

  @Override
  public String sqlName() {
    return MEDFILT.name();
  }

  @Override
  public List<String> options() {
    return List.of("kernel_size => " + kernelSize);
  }

  @Override
  public Node filter(Node x, Invocation call) {
    Routine medians = new Medians((Real) x.type(), kernelSize / 2);
    return new Node.Opaque(x, medians, x.length(), x.type(), x.length(), x.axis());
  }

  /** Its windows reach so many samples to each side. */
  private record Medians(Real type, int reach) implements Routine {
    @Override
    public String name() {
      return "a median";
    }

    @Override
    public void onHost(int blocks, ByteBuffer from, ByteBuffer to) {
      List<ArrayValue> signals = new ArrayValue(type, from).split(blocks);
      List<ArrayValue> results = new ArrayValue(type, to).split(blocks);
      for (int block = 0; block < blocks; block++) {
        slide(signals.get(block), results.get(block));
      }
    }

    private void slide(ArrayValue x, ArrayValue result) {
      int n = x.length();
      // A window that reaches further holds only more zeros, which are the majority already.
      int half = Math.min(reach, n);
      RunningMedian window = new RunningMedian(2 * half + 1);
      int lastSpoiled = -1;
      for (int i = -half; i < n; i++) {
        double entering = i + half < n ? x.real(i + half) : 0;
        if (Double.isNaN(entering)) {
          lastSpoiled = i + 2 * half;
          entering = 0;
        }
        window.add(entering);
        if (i >= 0) {
          result.setReal(i, i <= lastSpoiled ? Double.NaN : window.median());
        }
      }
    }
  }
}
