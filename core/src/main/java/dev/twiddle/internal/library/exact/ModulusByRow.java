package dev.twiddle.internal.library.exact;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.ArrayFunction;
import dev.twiddle.internal.function.Domain;
import dev.twiddle.internal.graph.Integral;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Modulo;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.RowLimit;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;

/**
 * An exact function whose modulus each row brings, as in a residue number system. The modulus is
 * the first of the row's sizes, so the rows of one modulus share a graph.
 */
record ModulusByRow(Family family) implements ArrayFunction {
  /** A function with all its constants but the modulus. */
  interface Family extends Serializable {
    String sqlName();

    List<String> options();

    /** Throws {@link IllegalArgumentException} if the function cannot take this modulus. */
    ArrayFunction modulo(Modulo modulus);
  }

  @Override
  public String sqlName() {
    return family.sqlName();
  }

  @Override
  public Domain domain() {
    return Domain.INTEGER;
  }

  @Override
  public List<String> options() {
    return family.options();
  }

  @Override
  public ElementType resultType(List<ElementType> operands) {
    return Word.LONG;
  }

  @Override
  public Node lower(List<Node> operands, List<Long> sizes) {
    Node result = of(sizes, family::modulo).lower(operands, sizes.subList(1, sizes.size()));
    return asLongs(result);
  }

  /** Makes something for a row's modulus. A modulus that would fail an analysis makes a bad row. */
  static <T> T of(List<Long> sizes, Function<Modulo, T> maker) {
    try {
      return maker.apply(Modulo.of(sizes.get(0)));
    } catch (IllegalArgumentException unsuitable) {
      throw new BadRowException(String.valueOf(unsuitable.getMessage()));
    }
  }

  static Node asLongs(Node residues) {
    RowLimit.check("a result", Word.LONG, residues.length());
    return residues.type().bytes() == Long.BYTES ? residues : Nodes.map(Integral.TO_LONG, residues);
  }
}
