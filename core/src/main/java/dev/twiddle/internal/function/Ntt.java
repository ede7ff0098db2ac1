package dev.twiddle.internal.function;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.FiniteField;
import dev.twiddle.internal.ring.Modulo;
import dev.twiddle.internal.ring.PrimeField;
import dev.twiddle.internal.ring.Word;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The number-theoretic transform, or its exact inverse. */
public record Ntt(FiniteField field, boolean inverse, NttChoices choices) implements RowFunction {
  public Ntt {
    choices.check(field);
  }

  public Ntt(FiniteField field, boolean inverse) {
    this(field, inverse, NttChoices.DEFAULTS);
  }

  @Override
  public String sqlName() {
    return inverse ? "intt" : "ntt";
  }

  @Override
  public Domain domain() {
    return field.words() > 1 ? Domain.WIDE : Domain.INTEGER;
  }

  @Override
  public List<String> options() {
    return Stream.concat(Stream.of(Modulo.of(field).toString()), choices.asSql().stream()).toList();
  }

  @Override
  public ElementType resultType(List<ElementType> operands) {
    return field;
  }

  @Override
  public Node lower(List<Node> operands, List<Long> sizes) {
    Node x = operands.get(0);
    RowLimit.check("a result", field, x.length());
    NttChoices.Roots roots = choices.rootsFor(field, x.length());
    if (!inverse) {
      return inOrder(Nodes.dft(Nodes.twist(Nodes.reduce(x, field), roots.twist()), roots.w()));
    }
    Node sums = Nodes.dft(Nodes.reduce(inOrder(x), field), roots.w().inverse());
    return Nodes.twist(Nodes.divide(sums, x.length()), roots.twist().reciprocal());
  }

  private Node inOrder(Node bins) {
    return choices.bitReversed() ? Nodes.reverseBits(bins) : bins;
  }

  @Override
  public void checkValues(ElementType type, ByteBuffer operand) {
    checkSigns(field, type, operand);
  }

  static void checkSigns(@Nullable FiniteField field, ElementType type, ByteBuffer operand) {
    if (!PrimeField.GOLDILOCKS.equals(field) || type != Word.INT) {
      return;
    }
    IntBuffer values = operand.asIntBuffer();
    for (int i = 0; i < values.capacity(); i++) {
      if (values.get(i) < 0) {
        throw new BadRowException(
            "element "
                + i
                + " (counting from 0) is "
                + values.get(i)
                + ", but goldilocks reads 64 unsigned bits, and widening a negative value would change its meaning; give it as a bigint in [0, p)");
      }
    }
  }
}
