package dev.twiddle.spark.internal.operator;

import java.util.Iterator;
import java.util.function.Supplier;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Keeps {@code input_file_name()} right across reading ahead. A scan leaves its current file in a
 * thread-local, so each row must bring its own file back with it, and the scan must find its own
 * again when it is next asked for a row.
 */
final class InputFiles {
  record Block(UTF8String path, long start, long length) {
    static Block current() {
      return new Block(
          InputFileBlockHolder.getInputFilePath(),
          InputFileBlockHolder.getStartOffset(),
          InputFileBlockHolder.getLength());
    }
  }

  private Block ofScan = Block.current();
  private Block shown = ofScan;

  /** The same rows, read with the scan's own file in place. */
  <T> Iterator<T> track(Iterator<T> rows) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return inScan(rows::hasNext);
      }

      @Override
      public T next() {
        return inScan(rows::next);
      }
    };
  }

  Block ofLastRead() {
    return ofScan;
  }

  void show(Block block) {
    if (block.equals(shown)) {
      return;
    }
    shown = block;
    if (block.start() < 0) {
      InputFileBlockHolder.unset();
    } else {
      InputFileBlockHolder.set(block.path().toString(), block.start(), block.length());
    }
  }

  private <T> T inScan(Supplier<T> step) {
    show(ofScan);
    try {
      return step.get();
    } finally {
      ofScan = Block.current();
      shown = ofScan;
    }
  }
}
