package dev.twiddle.internal.opencl.generator;

/**
 * How the items of a work-group share {@code count} pieces of work on each of its lines. Item i
 * takes the tasks i, i + items, i + 2 · items and so on.
 *
 * @param acrossLines whether neighbouring items take neighbouring lines, not pieces of one line
 */
record Sharing(int lines, int count, boolean acrossLines) {
  int tasks() {
    return lines * count;
  }

  int line(int task) {
    return acrossLines ? task % lines : task / count;
  }

  int piece(int task) {
    return acrossLines ? task / lines : task % count;
  }

  String line(String task) {
    return acrossLines ? task + " % " + lines : task + " / " + count;
  }

  String piece(String task) {
    return acrossLines ? task + " / " + lines : task + " % " + count;
  }
}
