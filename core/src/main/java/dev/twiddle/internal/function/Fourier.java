package dev.twiddle.internal.function;

import dev.twiddle.BadRowException;
import dev.twiddle.Norm;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Root;
import java.util.List;
import java.util.Locale;

/** The four Fourier transforms, with scipy's conventions. */
public record Fourier(Kind kind, Norm norm) implements RowFunction {
  public enum Kind {
    FFT,
    IFFT,
    RFFT,
    IRFFT
  }

  @Override
  public String sqlName() {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public Domain domain() {
    return kind == Kind.RFFT ? Domain.REAL : Domain.COMPLEX;
  }

  @Override
  public List<String> options() {
    return RowFunction.choice("norm", norm, Norm.BACKWARD);
  }

  @Override
  public ElementType resultType(List<ElementType> operands) {
    Real precision = Real.precisionOf(operands.get(0));
    return kind == Kind.IRFFT ? precision : precision.complex();
  }

  @Override
  public Node lower(List<Node> operands, List<Long> sizes) {
    Node x = operands.get(0);
    int points = points(x, sizes);
    Root forward = Real.precisionOf(x.type()).complex().root(points);
    Node transformed =
        switch (kind) {
          case FFT -> Nodes.dft(Nodes.resize(Nodes.toComplex(x), points), forward);
          case IFFT -> Nodes.dft(Nodes.resize(Nodes.toComplex(x), points), forward.inverse());
          case RFFT -> new Node.RealDft(Nodes.resize(x, points), points);
          case IRFFT ->
              new Node.InverseRealDft(Nodes.resize(Nodes.toComplex(x), points / 2 + 1), points);
        };
    return Nodes.scale(transformed, scale(norm, kind == Kind.IFFT || kind == Kind.IRFFT, points));
  }

  private int points(Node x, List<Long> sizes) {
    long points = RowOptions.n(sizes, kind == Kind.IRFFT ? 2L * (x.length() - 1) : x.length());
    if (points < 1) {
      throw new BadRowException("one bin gives the default length n = 0; pass n => 1");
    }
    RowLimit.check(
        "a result", resultType(List.of(x.type())), kind == Kind.RFFT ? points / 2 + 1 : points);
    return (int) points;
  }

  /** The factor of a transform whose round trip would multiply by {@code gain}. */
  public static double scale(Norm norm, boolean inverse, long gain) {
    return switch (norm) {
      case BACKWARD -> inverse ? 1.0 / gain : 1;
      case ORTHO -> 1 / Math.sqrt((double) gain);
      case FORWARD -> inverse ? 1 : 1.0 / gain;
    };
  }
}
