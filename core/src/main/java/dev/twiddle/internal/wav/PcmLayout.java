package dev.twiddle.internal.wav;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Where an integer sample lies in its container.
 *
 * @param width the container's bytes
 * @param unusedTop how many of its most significant bytes are padding
 */
record PcmLayout(int width, int unusedTop) {
  /**
   * Settles a header whose block align gives each sample more bytes than its bits need. Either the
   * samples are padded, at one end or the other, or the block align is wrong. The data shows which.
   *
   * @param isRatePacked whether the header's byte rate is that of samples with no padding
   */
  static PcmLayout ofPadded(ByteBuffer data, int needed, int stated, boolean isRatePacked) {
    PcmLayout atTheTop = new PcmLayout(stated, 0);
    int topPadding = Byte.SIZE * (stated - needed);
    long everyBit = 0;
    boolean signExtends = true;
    for (int index = 0; index < data.capacity() / stated; index++) {
      long bits = atTheTop.topAligned(data, index);
      everyBit |= bits;
      signExtends &= (bits << topPadding) >> topPadding == bits;
    }
    if (everyBit != 0 && everyBit << (Byte.SIZE * needed) == 0) {
      return atTheTop;
    }
    if (isRatePacked || stated % needed == 0) {
      return new PcmLayout(needed, 0);
    }
    return signExtends || everyBit >>> (Long.SIZE - topPadding) == 0
        ? new PcmLayout(stated, stated - needed)
        : atTheTop;
  }

  /** Samples of one byte are unsigned, and wider ones are signed. */
  long topAligned(ByteBuffer data, int index) {
    boolean bigEndian = data.order() == ByteOrder.BIG_ENDIAN;
    int at = index * width;
    long bits = 0;
    for (int i = 0; i < width - unusedTop; i++) {
      bits = (bits >>> Byte.SIZE) | ((long) data.get(at + (bigEndian ? width - 1 - i : i)) << 56);
    }
    return width == 1 ? bits ^ Long.MIN_VALUE : bits;
  }
}
