package dev.twiddle.testing.interpreter;

import dev.twiddle.internal.graph.FieldPower;
import dev.twiddle.internal.graph.Integral;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.ring.FiniteField;
import dev.twiddle.internal.ring.Residue;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import java.math.BigInteger;
import java.util.function.LongBinaryOperator;

/** The steps on residues and integers. Each overwrites its first operand. */
final class ExactArithmetic {

  private ExactArithmetic() {}

  static long[] onResidues(Op op, FiniteField field, long[] a, long[] b) {
    int length = a.length / field.words();
    if (op instanceof Op.Reduce) {
      field.reduce(a, length);
    } else if (op instanceof Op.Scale scale) {
      weighAll(field, a, new Residue(field, (BigInteger) scale.factor()));
    } else if (op instanceof FieldPower power) {
      for (int i = 0; i < length; i++) {
        BigInteger result = Values.of(field, a).unsigned(i).modPow(power.exponent(), field.prime());
        System.arraycopy(
            new Residue(field, result).words(), 0, a, i * field.words(), field.words());
      }
    } else if (op == Op.Basic.ADD) {
      for (int i = 0; i < length; i++) {
        field.add(a, i, a, i, b, i);
      }
    } else if (op == Op.Basic.SUBTRACT) {
      for (int i = 0; i < length; i++) {
        field.subtract(a, i, a, i, b, i);
      }
    } else {
      for (int i = 0; i < length; i++) {
        field.weigh(a, i, a, i, b, i);
      }
      // Neither operand was a weight, so the product lacks that factor.
      weighAll(field, a, new Residue(field, BigInteger.ONE.shiftLeft(Long.SIZE * field.words())));
    }
    return a;
  }

  private static void weighAll(FiniteField field, long[] a, Residue factor) {
    long[] weight = factor.weight();
    for (int i = 0, length = a.length / field.words(); i < length; i++) {
      field.weigh(a, i, a, i, weight, 0);
    }
  }

  static long[] onIntegers(Integral op, long[] a, long[] b) {
    long[] constants = op.constants().stream().mapToLong(Long::longValue).toArray();
    long c = constants.length == 0 ? 0 : constants[0];
    LongBinaryOperator step =
        switch (op.kind()) {
          case REMAINDER -> (x, y) -> x >= 0 && x < c ? x : Math.floorMod(x, c);
          case CENTRE -> (x, y) -> x - (c & (((c - 1) / 2 - x) >> 63));
          case MULTIPLY_ADD -> (x, y) -> x * c + y;
          case MULTIPLY_ADD_HIGH ->
              (x, y) -> Math.multiplyHigh(x, c) + Word.carryOf(x * c, y, x * c + y);
          case MULTIPLY_ADD_MODULO ->
              (x, y) ->
                  fold(
                      fold(x * c - Word.highOfProduct(x, constants[2]) * constants[1], constants[1])
                          + y,
                      constants[1]);
          case ADD_MODULO -> (x, y) -> unsigned(x).add(unsigned(y)).mod(unsigned(c)).longValue();
          case SUBTRACT_MODULO -> (x, y) -> Math.floorMod(x - y, c);
          case MULTIPLY_MODULO ->
              (x, y) -> unsigned(x).multiply(unsigned(y)).mod(unsigned(c)).longValue();
          case POWER_MODULO ->
              (x, y) -> unsigned(x).modPow(unsigned(constants[2]), unsigned(c)).longValue();
          case SPILLS -> (x, y) -> y == x >> 63 ? 0 : 1;
          case MASK -> (x, y) -> x & c;
          case SHIFT -> (x, y) -> x >> c;
          case DECIDER -> (x, y) -> y == Word.LIMB_MASK ? x : y;
        };
    for (int i = 0; i < a.length; i++) {
      a[i] = step.applyAsLong(a[i], b[i]);
    }
    return a;
  }

  private static BigInteger unsigned(long word) {
    return new BigInteger(Long.toUnsignedString(word));
  }

  /** From [0, 2m), unsigned, into [0, m). */
  private static long fold(long x, long m) {
    return x - m + (m & ((x - m) >> 63));
  }

  static Values carry(Values sums) {
    long[] limbs = sums.words();
    long carry = 0;
    for (int i = 0; i < limbs.length; i++) {
      carry += limbs[i];
      limbs[i] = carry & Word.LIMB_MASK;
      carry >>= Word.LIMB_BITS;
    }
    return Values.of(Word.LIMB, limbs);
  }
}
