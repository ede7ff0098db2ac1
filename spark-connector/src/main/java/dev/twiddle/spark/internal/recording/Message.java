package dev.twiddle.spark.internal.recording;

import java.io.Serializable;

/** What is sent to a block. */
interface Message extends Serializable {
  /** The objects of a message and of its address. */
  int OVERHEAD_BYTES = 256;

  /** About how much of the heap it takes, with its address. */
  long bytes();
}
