package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.ring.ComplexRoot;
import dev.twiddle.internal.ring.FieldRoot;
import dev.twiddle.internal.ring.Values;

/** Hands each line of a transform node to the FFT or the NTT. */
final class LineTransforms {
  private LineTransforms() {}

  /** The transform of {@code source}, which it may overwrite. */
  static Values apply(Node.Transform transform, Values source) {
    if (transform instanceof Node.Dft dft) {
      if (dft.points() != dft.length()) {
        throw new IllegalArgumentException("the JVM transforms whole rows only");
      }
      return dft.root() instanceof FieldRoot root
          ? Values.of(dft.type(), JvmNtt.transform(source.words(), root))
          : Values.of(
              dft.type(), JvmFft.complex(source.floats(), ((ComplexRoot) dft.root()).sign()));
    }
    return Values.of(
        transform.type(),
        transform instanceof Node.RealDft
            ? JvmFft.realForward(source.floats())
            : JvmFft.realInverse(source.floats(), transform.points()));
  }
}
