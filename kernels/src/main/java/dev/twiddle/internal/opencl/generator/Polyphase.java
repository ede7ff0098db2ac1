package dev.twiddle.internal.opencl.generator;

import dev.twiddle.internal.graph.Bands;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.plan.KernelShape;

/** Computes a whole run of a filter's banded product at once, as {@code polyphase.cl} describes. */
final class Polyphase {
  /** The product's element at the kernel's {@code position}. */
  static final String RESULT = "products[position - start]";

  private static final int PERIODS = 64;

  /** With more, a run would hold too few periods to fill the lanes. */
  private static final int MOST_BANDS = 256;

  /** The weights are added one after another, so the rounding error grows with their count. */
  private static final int MOST_WEIGHTS = 256;

  private static final int PHASE_BYTES = 256 << 10;

  private final Node.Banded product;
  private final KernelWriter kernel;

  Polyphase(Node.Banded product, KernelWriter kernel, int run) {
    this.product = product;
    this.kernel = kernel;
    kernel.declarations.line("#define PERIODS %d", PERIODS);
    kernel.include("polyphase.cl");
    kernel.body.line("__local scalar phases[%d];", PHASE_BYTES / product.type().bytes());
    kernel.body.line("scalar products[%d];", run);
  }

  static boolean serves(Node.Banded product, KernelShape shape) {
    Bands bands = product.bands();
    return shape instanceof KernelShape.Lanes
        && shape.localBytes() >= PHASE_BYTES
        && product.blocks() == 1
        && bands.step() > 0
        && bands.count() <= MOST_BANDS
        && bands.weights().length() <= MOST_WEIGHTS * bands.count()
        && bands.step() * (PERIODS + depthOf(bands)) * product.type().bytes() <= PHASE_BYTES;
  }

  /** The kernel has declared {@code row}, {@code start} and {@code end}. */
  void computeRun() {
    Bands bands = product.bands();
    Parameters parameters = kernel.parameters;
    kernel.body.line(
        "polyphase(products, start, end, %s, %s, %s, %s, %s, %s, phases, %s, %s, %s);",
        kernel.memory.currentRow((Node.Input) product.source()),
        kernel.memory.print(Nodes.lengthOf(product.source())),
        parameters.length("bands", bands.count()),
        parameters.length("step", bands.step()),
        parameters.length("lowest", (int) bands.firstColumn()),
        parameters.length("depth", (int) depthOf(bands)),
        parameters.table(bands.starts(), "int"),
        parameters.table(bands.offsets(), "int"),
        parameters.table(bands.weights(), "scalar"));
  }

  /** The steps that one period reaches over. */
  private static long depthOf(Bands bands) {
    return (bands.endColumn() - bands.firstColumn()) / bands.step() + 1;
  }
}
