package dev.twiddle.spark.internal.recording;

/** What a block needs for its part in a pass of a filter. It is a class as Kryo takes no record. */
public final class CarriedState implements Message {
  private static final long serialVersionUID = 1;

  /** The filter's state as it reaches the block. */
  final double[] state;

  /** Samples of padding to put after the block's own. */
  final double[] padding;

  /** How many of the first results are those of padding, and are to be dropped. */
  final int dropped;

  CarriedState(double[] state, double[] padding, int dropped) {
    this.state = state;
    this.padding = padding;
    this.dropped = dropped;
  }

  @Override
  public long bytes() {
    return OVERHEAD_BYTES + (long) Double.BYTES * (state.length + padding.length);
  }
}
