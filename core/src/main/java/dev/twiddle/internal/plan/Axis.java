package dev.twiddle.internal.plan;

/** One dimension of a pass's data, with its strides in elements where it is read and written. */
record Axis(int extent, int loadStride, int storeStride) {
  /** This axis in a pass that stores each element where it loaded it. */
  Axis inPlace() {
    return new Axis(extent, loadStride, loadStride);
  }
}
