package dev.twiddle.internal.jvm.tile;

import dev.twiddle.internal.ring.ElementType;
import java.util.Locale;

/** Allocates and counts the working memory of one compiled graph. */
public final class Scratch {
  private final long limit;
  private long bytes;

  /** With all of the heap as its limit. */
  public Scratch() {
    this(Runtime.getRuntime().maxMemory());
  }

  public Scratch(long limit) {
    this.limit = limit;
  }

  public long bytes() {
    return bytes;
  }

  /** Counts memory that was allocated elsewhere, or with a negative number, that was given up. */
  public void count(long heldBytes) {
    bytes += heldBytes;
  }

  /** Refuses elements that the heap could not hold beside those so far. It allocates nothing. */
  public void checkRoom(ElementType type, long length) {
    if (bytesWith(type, length) > limit) {
      throw new IllegalStateException(refusal(bytesWith(type, length), limit));
    }
  }

  public Tile tile(ElementType type, int length) {
    checkRoom(type, length);
    try {
      Tile tile = new Tile(type, length);
      bytes += tile.bytes();
      return tile;
    } catch (OutOfMemoryError othersHoldTheRest) {
      throw new IllegalStateException(refusal(bytesWith(type, length), limit), othersHoldTheRest);
    }
  }

  private long bytesWith(ElementType type, long length) {
    return bytes + length * type.planes() * type.words() * Long.BYTES;
  }

  /** The message for a row that needs more bytes than a heap can spare. */
  public static String refusal(long neededBytes, long heapBytes) {
    return String.format(
        Locale.ROOT,
        "one row needs at least %d MiB of working memory on the JVM, which a heap of %d MiB cannot"
            + " spare; give the executor more memory, or use shorter rows",
        neededBytes >> 20,
        heapBytes >> 20);
  }
}
