package dev.twiddle.internal.tensor;

import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.ring.Real;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Brings tensors to one kind, precision and shape, as numpy does before an element-wise step. */
final class Broadcasting {
  private Broadcasting() {}

  /** A step on operands of one kind and precision. Its result is of the kind that is given. */
  static Tensor map(Op op, Kind result, List<Tensor> operands) {
    List<Tensor> alike = broadcast(operands);
    return alike
        .get(0)
        .with(new Node.Elementwise(op, alike.stream().map(Tensor::node).toList()), result);
  }

  /** A step that gives the kind that it takes, which is at least {@code least}. */
  static Tensor apply(Op op, Kind least, Tensor... operands) {
    List<Tensor> alike = promote(least, List.of(operands));
    return map(op, alike.get(0).kind(), alike);
  }

  /** The tensors in the narrowest kind that holds them all, and in float if any is. */
  static List<Tensor> promote(Kind least, List<Tensor> tensors) {
    Kind kind = tensors.stream().map(Tensor::kind).reduce(least, Kind::with);
    Real precision = precisionOf(tensors);
    return tensors.stream().map(tensor -> tensor.as(kind, precision)).toList();
  }

  /** Numbers and integers are double by themselves, but never widen a float. */
  static Real precisionOf(List<Tensor> tensors) {
    return tensors.stream().anyMatch(tensor -> tensor.precision() == Real.FLOAT)
        ? Real.FLOAT
        : Real.DOUBLE;
  }

  static List<Tensor> broadcast(List<Tensor> tensors) {
    int rank = tensors.stream().mapToInt(Tensor::rank).max().orElseThrow();
    List<Extent> shape = new ArrayList<>(Collections.nCopies(rank, Extent.ONE));
    for (Tensor tensor : tensors) {
      for (int axis = 0; axis < tensor.rank(); axis++) {
        int place = rank - tensor.rank() + axis;
        Extent extent = tensor.extent(axis);
        if (shape.get(place).equals(Extent.ONE)) {
          shape.set(place, extent);
        } else if (!extent.equals(Extent.ONE)) {
          tensor
              .scope()
              .common(shape.get(place), extent, () -> describe(tensors) + " do not broadcast");
        }
      }
    }
    return tensors.stream().map(tensor -> to(shape, tensor)).toList();
  }

  /** A tensor in a shape that it broadcasts to. */
  static Tensor to(List<Extent> shape, Tensor tensor) {
    int added = shape.size() - tensor.rank();
    if (shape.subList(added, shape.size()).equals(tensor.shape())
        && shape.subList(0, added).stream().allMatch(Extent.ONE::equals)) {
      return tensor.reshape(shape);
    }
    return tensor.gather(
        shape,
        at ->
            IntStream.range(0, tensor.rank())
                .mapToObj(
                    axis ->
                        tensor.extent(axis).equals(Extent.ONE) ? Index.of(0) : at.get(added + axis))
                .toList());
  }

  /** For a message: "the shapes (3,) and (4,)". */
  static String describe(List<Tensor> tensors) {
    return tensors.stream()
        .map(tensor -> Extent.describe(tensor.shape()))
        .collect(Collectors.joining(" and ", "the shapes ", ""));
  }
}
