package dev.twiddle.spark.internal.recording;

import java.util.Iterator;
import java.util.function.Function;

/** Lazy steps over a task's rows. None reads ahead, as a row is a view that ends with the next. */
final class Iterators {
  private Iterators() {}

  static <T, R> Iterator<R> map(Iterator<T> items, Function<T, R> function) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return items.hasNext();
      }

      @Override
      public R next() {
        return function.apply(items.next());
      }
    };
  }
}
