package dev.twiddle.internal.library.exact;

import static dev.twiddle.internal.graph.Index.Variable.POSITION;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.graph.FieldPower;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Integral;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.FiniteField;
import dev.twiddle.internal.ring.Modulo;
import java.math.BigInteger;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds the element-wise steps and the gathers of one formula, under any modulus. A field's nodes
 * have its own type and steps, and the others are integers in [0, m). A node may have no elements.
 *
 * <p>A formula may be far larger than a kernel can be, so parts of it are kept in memory.
 */
final class ResidueNodes {
  /** The most steps that one element may take. Each leaf costs a kernel a few parameters. */
  private static final int MOST_STEPS = 80;

  /** Graphs are walked by recursion, on a task's stack. */
  private static final int MOST_DEPTH = 500;

  /** Up to this exponent, a power is written out as products. */
  private static final int LARGEST_UNROLLED = 16;

  private final Modulo modulus;
  private final @Nullable FiniteField field;
  private final IdentityHashMap<Node, Size> sizes = new IdentityHashMap<>();

  /** The operations that can be regrouped at will. */
  enum Fold {
    SUM,
    PRODUCT
  }

  /** The steps down to stored nodes, and the depth of the whole graph. */
  private record Size(int steps, int depth) {}

  ResidueNodes(Modulo modulus) {
    this.modulus = modulus;
    this.field = modulus.fieldIfPrime();
  }

  Modulo modulus() {
    return modulus;
  }

  ElementType type() {
    return field == null ? modulus.word() : field;
  }

  /** The residues of an operand. A kernel has one field, so the steps of another are kept apart. */
  Node reduce(Node integers) {
    boolean isForeign = Nodes.fieldsOf(integers).stream().anyMatch(other -> !other.equals(field));
    Node source = isForeign ? new Node.Kept(integers) : integers;
    return field == null ? Integral.remainder(source, modulus) : Nodes.reduce(source, field);
  }

  Node constant(BigInteger integer) {
    return progression(integer, BigInteger.ZERO, 1);
  }

  Node identity(Fold fold) {
    return constant(fold == Fold.SUM ? BigInteger.ZERO : BigInteger.ONE);
  }

  Node progression(BigInteger start, BigInteger step, int length) {
    BigInteger m = modulus.value();
    Node table = new Node.Constant(new Progression(modulus, start.mod(m), step.mod(m), length));
    return field == null ? table : Nodes.reduce(table, field);
  }

  Node add(Node a, Node b) {
    return step(Op.Basic.ADD, Integral.Kind.ADD_MODULO, a, b);
  }

  Node subtract(Node a, Node b) {
    return step(Op.Basic.SUBTRACT, Integral.Kind.SUBTRACT_MODULO, a, b);
  }

  Node multiply(Node a, Node b) {
    return step(Op.Basic.MULTIPLY, Integral.Kind.MULTIPLY_MODULO, a, b);
  }

  Node combine(Fold fold, Node a, Node b) {
    return fold == Fold.SUM ? add(a, b) : multiply(a, b);
  }

  /** By halves, so that a long chain makes a shallow graph. */
  Node combine(Fold fold, List<Node> terms) {
    int half = terms.size() / 2;
    if (half == 0) {
      return terms.isEmpty() ? identity(fold) : terms.get(0);
    }
    return combine(
        fold,
        combine(fold, terms.subList(0, half)),
        combine(fold, terms.subList(half, terms.size())));
  }

  /** Where the exponent is negative, the result is right only for residues that have an inverse. */
  Node power(Node base, BigInteger exponent) {
    // A factor that a residue shares with the modulus has done all that it can by the 63rd power.
    BigInteger periodicFrom = BigInteger.valueOf(field == null ? Long.SIZE - 1 : 1);
    BigInteger reduced =
        exponent.signum() >= 0 && exponent.compareTo(periodicFrom) < 0
            ? exponent
            : exponent.subtract(periodicFrom).mod(modulus.totient()).add(periodicFrom);
    if (reduced.compareTo(BigInteger.valueOf(LARGEST_UNROLLED)) <= 0) {
      return byProducts(base, reduced.intValue());
    }
    Op op =
        field == null
            ? onIntegers(Integral.Kind.POWER_MODULO, modulus.reciprocal(), reduced.longValue())
            : new FieldPower(reduced);
    return bounded(Nodes.map(op, base));
  }

  Node gather(Node source, Index from, int length) {
    return gather(source, from, length, Index.always());
  }

  /** Zero where the condition does not hold. */
  Node gather(Node source, Index from, int length, Index when) {
    return bounded(new Node.Gather(source, from, length, when));
  }

  /** The same with the identity of an operation in place of zero. */
  Node gather(Fold fold, Node source, Index from, int length, Index when) {
    Node gathered = gather(source, from, length, when);
    return fold == Fold.SUM || when.equals(Index.always())
        ? gathered
        : bounded(Nodes.select(when, gathered, repeat(identity(fold), length)));
  }

  /** The elements of a node over and over, each computed once. */
  Node repeat(Node source, int length) {
    return source.length() == length
        ? source
        : gather(kept(source), POSITION.modulo(source.length()), length);
  }

  Node kept(Node node) {
    return node instanceof Node.Collective || node.operands().isEmpty()
        ? node
        : new Node.Kept(node);
  }

  /** Equal lengths go together, and a single element goes with any length. */
  static int commonLength(int a, int b) {
    if (a != b && a != 1 && b != 1) {
      throw new BadRowException("arrays of lengths " + a + " and " + b + " do not broadcast");
    }
    return a == 1 ? b : a;
  }

  private Node byProducts(Node base, int exponent) {
    if (exponent <= 1) {
      return exponent == 1 ? base : repeat(identity(Fold.PRODUCT), base.length());
    }
    Node root = byProducts(base, exponent / 2);
    Node square = multiply(root, root);
    return exponent % 2 == 0 ? square : multiply(square, base);
  }

  private Node step(Op inField, Integral.Kind otherwise, Node a, Node b) {
    int length = commonLength(a.length(), b.length());
    Op op = inField;
    if (field == null) {
      op =
          otherwise == Integral.Kind.MULTIPLY_MODULO
              ? onIntegers(otherwise, modulus.reciprocal())
              : onIntegers(otherwise);
    }
    return bounded(Nodes.map(op, repeat(a, length), repeat(b, length)));
  }

  private Integral onIntegers(Integral.Kind kind, Long... afterModulus) {
    return new Integral(
        kind,
        modulus.word(),
        Stream.concat(Stream.of(modulus.value().longValue()), Stream.of(afterModulus)).toList());
  }

  /** The node, over kept operands if it would otherwise be too large for a kernel. */
  private Node bounded(Node node) {
    Size size = sizeOf(node);
    if (size.depth() > MOST_DEPTH) {
      throw new BadRowException(
          "at these lengths the formula takes over "
              + MOST_DEPTH
              + " steps that each wait for the one before, which is the limit");
    }
    return size.steps() <= MOST_STEPS
        ? node
        : node.withOperands(
            node.operands().stream()
                .map(each -> sizeOf(each).steps() > MOST_STEPS / 4 ? kept(each) : each)
                .toList());
  }

  private Size sizeOf(Node node) {
    Size size = sizes.get(node);
    if (size == null) {
      int steps = 0;

      int depth = 0;
      for (Node operand : node.operands()) {
        Size below = sizeOf(operand);
        steps += below.steps();

        depth = Math.max(depth, below.depth());
      }
      size = new Size(node instanceof Node.Collective ? 1 : steps + 1, depth + 1);
      sizes.put(node, size);
    }
    return size;
  }
}
