package dev.twiddle.internal.library.exact;

import static java.util.Objects.requireNonNull;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.PerRow;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.library.exact.ResidueNodes.Fold;
import dev.twiddle.internal.ring.Modulo;
import dev.twiddle.internal.ring.PrimeField;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.value.ValueType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** What a compiled formula sees of the rows of one shape: their operands and their modulus. */
final class ResidueRows {
  final ResidueNodes nodes;
  final ResidueFolds folds;
  final ResidueArrays arrays;
  private final Invocation call;
  private final List<Node> operands = new ArrayList<>();
  private final Map<Integer, BigInteger> sizes = new HashMap<>();

  /** The sizes are those of the function's operands, without a modulus. */
  ResidueRows(ModEval function, Invocation call, Modulo modulus, List<Long> givenSizes) {
    this.nodes = new ResidueNodes(modulus);
    this.folds = new ResidueFolds(nodes);
    this.arrays = new ResidueArrays(nodes);
    this.call = call;
    Iterator<Node> signals = call.signals().iterator();
    int numbers = 0;
    for (ValueType type : function.operands()) {
      int place = operands.size();
      if (type instanceof ValueType.Array) {
        operands.add(nodes.reduce(signals.next()));
      } else if (function.sizes().contains(place)) {
        BigInteger size = exact(type, BigInteger.valueOf(givenSizes.get(sizes.size())));
        sizes.put(place, size);
        operands.add(nodes.constant(size));
      } else {
        PerRow<BigInteger> number = call.integer(numbers++);
        operands.add(
            call.input(
                nodes.type(),
                1,
                (row, target) ->
                    Values.of(nodes.type(), modulus.words(exact(type, number.of(row))))
                        .write(target)));
      }
    }
  }

  /** The residues of an operand, by its place among the formula's parameters. */
  Node operand(int place) {
    return operands.get(place);
  }

  /** The exact value of a number that shapes the graph. */
  BigInteger size(int place) {
    return requireNonNull(sizes.get(place));
  }

  /**
   * Makes a row bad unless each of these residues has an inverse, which is so if their product has.
   *
   * @param fault makes the message from the bare cause
   */
  void requireInverses(Node divisors, UnaryOperator<String> fault) {
    Modulo modulus = nodes.modulus();
    call.check(
        folds.total(Fold.PRODUCT, divisors),
        product -> {
          BigInteger residue = Values.read(product.type(), product.row()).unsigned(0);
          if (!residue.gcd(modulus.value()).equals(BigInteger.ONE)) {
            throw new BadRowException(fault.apply("a divisor has no inverse modulo " + modulus));
          }
        });
  }

  /** Goldilocks reads a bigint as unsigned, so that its results can be operands. */
  private BigInteger exact(ValueType type, BigInteger number) {
    boolean isUnsigned = type.element() == Word.LONG && nodes.type().equals(PrimeField.GOLDILOCKS);
    return isUnsigned ? number.mod(BigInteger.ONE.shiftLeft(Long.SIZE)) : number;
  }
}
