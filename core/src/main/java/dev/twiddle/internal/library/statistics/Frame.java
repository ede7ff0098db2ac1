package dev.twiddle.internal.library.statistics;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Declaration;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.Raggedness;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.value.RowLimit;
import dev.twiddle.internal.value.ValueType;
import java.util.List;

/** Cuts a signal into frames, which may overlap. */
public record Frame(int frameLength, int hopLength) implements RowFunction {
  private static final Parameter.Constant<Integer> FRAME_LENGTH =
      Parameter.integer("frame_length", null).required();
  private static final Parameter.Constant<Integer> HOP_LENGTH =
      Parameter.integer("hop_length", null);

  public static final Declaration<RowFunction> FRAME =
      Declaration.of("frame", Parameter.signal("x"), FRAME_LENGTH, HOP_LENGTH)
          .summary("A matrix with one frame of the signal in each inner array.")
          .details(
              """
              A frame starts every `hop_length` samples, which defaults to `frame_length`. A last partial
              frame is dropped, and a signal shorter than one frame is a bad row.
              """)
          .example("frame(array(1, 2, 3, 4, 5), 3, 2)", "[[1.0, 2.0, 3.0], [3.0, 4.0, 5.0]]")
          .implementedBy(
              given ->
                  new Frame(
                      given.get(FRAME_LENGTH),
                      given.find(HOP_LENGTH).orElse(given.get(FRAME_LENGTH))));

  public Frame {
    if (frameLength < 1) {
      throw new IllegalArgumentException("frame_length must be at least 1, but is " + frameLength);
    }
    if (hopLength < 1) {
      throw new IllegalArgumentException("hop_length must be at least 1, but is " + hopLength);
    }
  }

  @Override
  public String sqlName() {
    return FRAME.name();
  }

  @Override
  public Domain domain() {
    return Domain.COMPLEX;
  }

  @Override
  public List<String> options() {
    return List.of("frame_length => " + frameLength, "hop_length => " + hopLength);
  }

  @Override
  public ValueType type(List<ElementType> operands) {
    return ValueType.vector(operands.get(0)).withOuterAxis();
  }

  @Override
  public Raggedness raggedness(int operand) {
    return Raggedness.RAGGED_RESULT;
  }

  @Override
  public Lowered lower(Invocation call) {
    Node x = call.signals().get(0);
    if (x.length() < frameLength) {
      throw new BadRowException(
          "the row has "
              + x.length()
              + " samples, fewer than frame_length, which is "
              + frameLength);
    }
    call.require(Nodes.lengthOf(x).atLeast(frameLength));
    Node frames = Nodes.frames(x, frameLength, hopLength);
    RowLimit.checkMatrix(x.type(), frames.length() / frameLength, frameLength);
    return Lowered.matrix(frames, frames.length() / frameLength);
  }
}
