package dev.twiddle.internal.graph;

import java.nio.ByteBuffer;

/** Code that is no graph of primitives: a user's own step, or one that has no form on a device. */
public interface Routine {
  /** For messages. */
  String name();

  /** Whether it has a kernel of its own. If not, a device hands its rows to {@link #onHost}. */
  default boolean hasKernel() {
    return false;
  }

  /** Runs it on blocks of reals or integers that lie back to back. */
  void onHost(int blocks, ByteBuffer from, ByteBuffer to);
}
