package dev.twiddle.internal.batch;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.RowLengths;
import dev.twiddle.internal.program.Program;
import java.util.Arrays;
import java.util.List;

/** The size of each input and output of a program, for a row of given lengths. */
final class RowBytes {
  final long[] inputs;
  final long[] outputs;
  final long allInputs;

  /** A row counts as its inputs or its outputs, whichever are larger. */
  final long counted;

  private final int[] lengths;

  /** The lengths are those of the ragged operands. */
  RowBytes(Program program, int[] lengths) {
    this.lengths = lengths;
    inputs = bytesOf(program.inputs());
    outputs = bytesOf(program.graph().outputs());
    long ofInputs = 0;
    for (long bytes : inputs) {
      ofInputs += bytes;
    }
    long ofOutputs = 0;
    for (long bytes : outputs) {
      ofOutputs += bytes;
    }
    allInputs = ofInputs;
    counted = Math.max(ofInputs, ofOutputs);
  }

  int[] lengths() {
    return lengths;
  }

  private long[] bytesOf(List<? extends Node> nodes) {
    long[] bytes = new long[nodes.size()];
    Arrays.setAll(
        bytes,
        i -> (long) RowLengths.lengthOf(nodes.get(i), lengths) * nodes.get(i).type().bytes());
    return bytes;
  }
}
