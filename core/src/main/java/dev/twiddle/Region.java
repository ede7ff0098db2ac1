package dev.twiddle;

import dev.twiddle.internal.array.Facade;
import dev.twiddle.internal.user.Placing;

/**
 * A rectangle or a box within a flat row. Each method returns a changed copy.
 *
 * <p>Its origin and extents count the row's elements or, for an {@link Image}, pixels. Its pitches
 * always count the row's elements, and by default are the least that hold it.
 */
public final class Region extends Facade<Placing> {
  private static final long serialVersionUID = 1;

  private Region(Placing placing) {
    super(placing);
  }

  public static Region of(long width, long height) {
    return of(width, height, 1);
  }

  public static Region of(long width, long height, long depth) {
    return new Region(new Placing(0, 0, 0, width, height, depth, 0, 0));
  }

  public Region withOrigin(long x, long y, long z) {
    Placing p = insideOf(this);
    return new Region(
        new Placing(x, y, z, p.width(), p.height(), p.depth(), p.rowPitch(), p.slicePitch()));
  }

  /** The distance from one line to the next. */
  public Region withRowPitch(long elements) {
    Placing p = insideOf(this);
    return new Region(
        new Placing(
            p.x(), p.y(), p.z(), p.width(), p.height(), p.depth(), elements, p.slicePitch()));
  }

  /** The distance from one slice to the next, which is a multiple of the row pitch. */
  public Region withSlicePitch(long elements) {
    Placing p = insideOf(this);
    return new Region(
        new Placing(p.x(), p.y(), p.z(), p.width(), p.height(), p.depth(), p.rowPitch(), elements));
  }
}
