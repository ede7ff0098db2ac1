package dev.twiddle.internal.series;

/** Sorts keys with what goes with each. Two runs that are already in order take one comparison. */
final class MergeSort {
  private final long[] keys;
  private final long[] payloads;
  private long[] leftKeys = {};
  private long[] leftPayloads = {};

  private MergeSort(long[] keys, long[] payloads) {
    this.keys = keys;
    this.payloads = payloads;
  }

  static void sort(long[] keys, long[] payloads, int size) {
    MergeSort sort = new MergeSort(keys, payloads);
    for (int run = 1; run < size; run *= 2) {
      for (int start = 0; start + run < size; start += 2 * run) {
        if (keys[start + run - 1] > keys[start + run]) {
          sort.merge(start, run, Math.min(size, start + 2 * run));
        }
      }
    }
  }

  private void merge(int start, int run, int end) {
    if (leftKeys.length < run) {
      leftKeys = new long[run];
      leftPayloads = new long[run];
    }
    System.arraycopy(keys, start, leftKeys, 0, run);
    System.arraycopy(payloads, start, leftPayloads, 0, run);
    int right = start + run;
    for (int left = 0, to = start; left < run; to++) {
      boolean fromRight = right < end && keys[right] < leftKeys[left];
      keys[to] = fromRight ? keys[right] : leftKeys[left];
      payloads[to] = fromRight ? payloads[right++] : leftPayloads[left++];
    }
  }
}
