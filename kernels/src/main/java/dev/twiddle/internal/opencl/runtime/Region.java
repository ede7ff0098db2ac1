package dev.twiddle.internal.opencl.runtime;

/**
 * A box of bytes in a host buffer: {@code depth} slices of {@code height} rows. A driver cannot
 * know how large that buffer is, so every copy is checked here first.
 */
public record Region(
    long origin, long width, long height, long depth, long rowPitch, long slicePitch) {
  public Region {
    if (origin < 0 || width < 1 || height < 1 || depth < 1) {
      throw new IllegalArgumentException(
          "a region of "
              + width
              + " x "
              + height
              + " x "
              + depth
              + " at "
              + origin
              + " is empty or starts before its buffer");
    }
    if (rowPitch < width || slicePitch / rowPitch < height || slicePitch % rowPitch != 0) {
      throw new IllegalArgumentException(
          "the pitches "
              + rowPitch
              + " and "
              + slicePitch
              + " do not hold whole slices of "
              + width
              + " x "
              + height);
    }
  }

  /** The bytes inside the box. */
  public long bytes() {
    return Math.multiplyExact(width * height, depth);
  }

  /** One past the last byte that a copy touches. */
  public long end() {
    long lastSlice = Math.addExact(origin, Math.multiplyExact(depth - 1, slicePitch));
    return Math.addExact(lastSlice, (height - 1) * rowPitch + width);
  }
}
