package dev.twiddle.internal.opencl.generator;

import dev.twiddle.internal.graph.RaggedAxis;

/**
 * Prints where rows lie along one ragged axis. A launch gets one table of offsets, which has for
 * each of its plan's axes the first step of every row, and then the count of all steps.
 */
record RaggedRows(Parameters parameters, RaggedAxis axis, int number) {
  /** The steps in all the rows before one. */
  String offset(String row) {
    return Code.format("offset_of(%s, %s)", layout(), row);
  }

  /** The steps of the kernel's {@code row}. */
  String extent() {
    return "extent" + parameters.locate(this);
  }

  /** The items before the kernel's {@code row}, where each step has so many. */
  String start(String perStep) {
    return Code.format("start%d * %s", parameters.locate(this), perStep);
  }

  /** The statement that declares both for a row. */
  String declaration() {
    return Code.format(
        "const long start%1$d = %2$s;\nconst int extent%1$d = extent_of(%3$s, row);\n",
        parameters.locate(this), offset("row"), layout());
  }

  /** The items in all the rows before one, where each step has so many. */
  String before(String row, String perStep) {
    return Code.format("(long)%s * %s", offset(row), perStep);
  }

  String total(String perStep) {
    return before(parameters.rows(), perStep);
  }

  /** The row of an item, counted over all the rows. */
  String rowOf(String item, String perStep) {
    return Code.format("row_of(%s, %s, (%s) / %s)", layout(), parameters.rows(), item, perStep);
  }

  private String layout() {
    return table() + ", " + parameters.commonExtent(axis);
  }

  private String table() {
    return number == 0
        ? parameters.offsets()
        : Code.format("(%s + %d * (%s + 1))", parameters.offsets(), number, parameters.rows());
  }
}
