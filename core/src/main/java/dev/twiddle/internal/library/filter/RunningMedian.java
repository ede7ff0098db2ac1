package dev.twiddle.internal.library.filter;

/**
 * The median of the latest numbers, in time that grows with the logarithm of their count. It starts
 * with zeros.
 *
 * <p>The lower half of the numbers is a heap with the median on top, and the upper half is a heap
 * with its least on top. A new number takes the place of the oldest, so neither changes its size.
 */
final class RunningMedian {
  private final Heap lower;

  /** It holds its numbers negated, so that it too keeps the greatest on top. */
  private final Heap upper;

  /** For each slot of the window, the heap that holds its number, and its place there. */
  private final Heap[] heapOf;

  private final int[] placeOf;
  private int oldest;

  /** For a window of an odd size. */
  RunningMedian(int size) {
    heapOf = new Heap[size];
    placeOf = new int[size];
    lower = new Heap(size / 2 + 1);
    upper = new Heap(size / 2);
    for (int slot = 0; slot < size; slot++) {
      (slot % 2 == 0 ? lower : upper).put(slot / 2, slot, 0);
    }
  }

  /** Puts a number that is not NaN in place of the oldest. */
  void add(double number) {
    Heap heap = heapOf[oldest];
    heap.replace(placeOf[oldest], oldest, heap == lower ? number : -number);
    if (upper.keys.length > 0 && lower.keys[0] > -upper.keys[0]) {
      int slot = lower.slots[0];
      double key = lower.keys[0];
      lower.replace(0, upper.slots[0], -upper.keys[0]);
      upper.replace(0, slot, -key);
    }
    oldest = oldest + 1 == placeOf.length ? 0 : oldest + 1;
  }

  double median() {
    // Adding zero turns a negated zero back into 0.0.
    return lower.keys[0] + 0.0;
  }

  /** A binary heap with its greatest key on top. */
  private final class Heap {
    final double[] keys;
    final int[] slots;

    Heap(int size) {
      keys = new double[size];
      slots = new int[size];
    }

    /** Overwrites the entry at a place, and moves the new one up or down to where it belongs. */
    void replace(int start, int slot, double key) {
      int place = start;
      while (place > 0 && keys[(place - 1) / 2] < key) {
        int parent = (place - 1) / 2;
        put(place, slots[parent], keys[parent]);
        place = parent;
      }
      for (int child = greaterChild(place);
          child < keys.length && keys[child] > key;
          child = greaterChild(place)) {
        put(place, slots[child], keys[child]);
        place = child;
      }
      put(place, slot, key);
    }

    void put(int place, int slot, double key) {
      keys[place] = key;
      slots[place] = slot;
      heapOf[slot] = this;
      placeOf[slot] = place;
    }

    private int greaterChild(int place) {
      int left = 2 * place + 1;
      return left + 1 < keys.length && keys[left + 1] > keys[left] ? left + 1 : left;
    }
  }
}
