package dev.twiddle.internal.function;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Factors;
import dev.twiddle.internal.ring.PrimeField;
import dev.twiddle.internal.ring.Word;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** The cyclic number-theoretic transform in natural order, or its exact inverse. */
public record Ntt(PrimeField field, boolean inverse) implements RowFunction {
  @Override
  public String sqlName() {
    return inverse ? "intt" : "ntt";
  }

  @Override
  public Domain domain() {
    return Domain.INTEGER;
  }

  @Override
  public List<String> options() {
    return List.of(field.isUnsigned() ? "'goldilocks'" : field.toString());
  }

  @Override
  public ElementType resultType(List<ElementType> operands) {
    return field;
  }

  @Override
  public Node lower(List<Node> operands, List<Long> sizes) {
    Node x = operands.get(0);
    int n = x.length();
    checkLength(n);
    RowLimit.check("a result", field, n);
    Node residues = x.type().equals(field) ? x : Nodes.map(new Op.Reduce(field), x);
    if (!inverse) {
      return Nodes.dft(residues, field.root(n));
    }
    Node sums = Nodes.dft(residues, field.root(n).inverse());
    return Nodes.map(new Op.Scale(field.reciprocal(n)), sums);
  }

  @Override
  public void checkValues(ElementType type, ByteBuffer operand) {
    if (!field.isUnsigned() || type != Word.INT) {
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
                + ", but goldilocks reads 64 unsigned bits, and widening a negative value would"
                + " change its meaning; give it as a bigint in [0, p)");
      }
    }
  }

  private void checkLength(int n) {
    boolean divides = field.hasRootOfOrder(n);
    if (divides && Factors.isSmooth(n)) {
      return;
    }
    NavigableSet<Integer> allowed = new TreeSet<>(Factors.smoothDivisors(field.modulus() - 1));
    Integer longer = allowed.higher(n);
    throw new BadRowException(
        "the length "
            + n
            + (divides ? " has a prime factor above 13" : " does not divide p - 1")
            + "; the modulus "
            + field
            + " allows "
            + (longer == null
                ? "at most " + allowed.lower(n)
                : allowed.lower(n) + " or " + longer + " as the nearest lengths"));
  }
}
