package dev.twiddle.internal.jvm;

import dev.twiddle.internal.graph.FieldPower;
import dev.twiddle.internal.graph.Integral;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.jvm.tile.Tile;
import dev.twiddle.internal.ring.FiniteField;
import dev.twiddle.internal.ring.Residue;
import dev.twiddle.internal.ring.Word;
import java.math.BigInteger;
import java.util.function.LongBinaryOperator;

/** The loops of the steps on residues and integers. */
final class ExactArithmetic {
  private ExactArithmetic() {}

  static Loop onResidues(Op op, FiniteField field) {
    if (op instanceof Op.Reduce) {
      return (out, a, b, c, n) -> {
        out.copy(0, a, 0, n);
        field.reduce(out.words, n);
      };
    }
    if (op instanceof Op.Scale scale) {
      long[] weight = new Residue(field, (BigInteger) scale.factor()).weight();
      return (out, a, b, c, n) -> weighAll(field, out, a, weight, n);
    }
    if (op instanceof FieldPower power) {
      return new FieldPowerLoop(field, power.exponent());
    }
    if (op == Op.Basic.ADD) {
      return (out, a, b, c, n) -> {
        for (int i = 0; i < n; i++) {
          field.add(out.words, i, a.words, i, b.words, i);
        }
      };
    }
    if (op == Op.Basic.SUBTRACT) {
      return (out, a, b, c, n) -> {
        for (int i = 0; i < n; i++) {
          field.subtract(out.words, i, a.words, i, b.words, i);
        }
      };
    }
    if (op != Op.Basic.MULTIPLY && op != Op.Basic.WEIGH) {
      throw new IllegalArgumentException(op + " is no step on residues");
    }
    // Neither operand is a weight here, so their product lacks this factor.
    long[] lacking =
        new Residue(field, BigInteger.ONE.shiftLeft(Long.SIZE * field.words())).weight();
    return (out, a, b, c, n) -> {
      for (int i = 0; i < n; i++) {
        field.weigh(out.words, i, a.words, i, b.words, i);
      }
      weighAll(field, out, out, lacking, n);
    };
  }

  static Loop onIntegers(Integral op) {
    long[] constants = op.constants().stream().mapToLong(Long::longValue).toArray();
    long k = constants.length == 0 ? 0 : constants[0];
    LongBinaryOperator step =
        switch (op.kind()) {
          case REMAINDER -> (x, y) -> x >= 0 && x < k ? x : Math.floorMod(x, k);
          case CENTRE -> (x, y) -> x - (k & (((k - 1) / 2 - x) >> 63));
          case MULTIPLY_ADD -> (x, y) -> x * k + y;
          case MULTIPLY_ADD_HIGH ->
              (x, y) -> Math.multiplyHigh(x, k) + Word.carryOf(x * k, y, x * k + y);
          case MULTIPLY_ADD_MODULO ->
              (x, y) -> multiplyAddModulo(x, y, k, constants[1], constants[2]);
          case ADD_MODULO -> (x, y) -> fold(x + y, k);
          case SUBTRACT_MODULO -> (x, y) -> fold(x + k - y, k);
          case MULTIPLY_MODULO -> (x, y) -> multiplyModulo(x, y, k, constants[1]);
          case POWER_MODULO -> (x, y) -> powerModulo(x, k, constants[1], constants[2]);
          case SPILLS -> (x, y) -> y == x >> 63 ? 0 : 1;
          case MASK -> (x, y) -> x & k;
          case SHIFT -> (x, y) -> x >> k;
          case DECIDER -> (x, y) -> y == Word.LIMB_MASK ? x : y;
        };
    return (out, a, b, c, n) -> {
      for (int i = 0; i < n; i++) {
        out.words[i] = step.applyAsLong(a.words[i], b.words[i]);
      }
    };
  }

  static void less(Tile out, Tile a, Tile b, Tile c, int n) {
    for (int i = 0; i < n; i++) {
      out.words[i] = a.words[i] < b.words[i] ? 1 : 0;
    }
  }

  static void atMost(Tile out, Tile a, Tile b, Tile c, int n) {
    for (int i = 0; i < n; i++) {
      out.words[i] = a.words[i] <= b.words[i] ? 1 : 0;
    }
  }

  static void equal(Tile out, Tile a, Tile b, Tile c, int n) {
    for (int i = 0; i < n; i++) {
      out.words[i] = a.words[i] == b.words[i] ? 1 : 0;
    }
  }

  /** Turns the sums at each limb's place into limbs. */
  static void carry(long[] limbs, int count) {
    long carry = 0;
    for (int i = 0; i < count; i++) {
      carry += limbs[i];
      limbs[i] = carry & Word.LIMB_MASK;
      carry >>= Word.LIMB_BITS;
    }
  }

  private static void weighAll(FiniteField field, Tile out, Tile a, long[] weight, int n) {
    for (int i = 0; i < n; i++) {
      field.weigh(out.words, i, a.words, i, weight, 0);
    }
  }

  /** Shoup's product, where {@code ratio} is factor · 2^64 / m. */
  private static long multiplyAddModulo(long x, long y, long factor, long m, long ratio) {
    return fold(fold(x * factor - Word.highOfProduct(x, ratio) * m, m) + y, m);
  }

  /** Möller and Granlund's remainder, with the product and m shifted until m fills a word. */
  private static long multiplyModulo(long x, long y, long m, long reciprocal) {
    int shift = Long.numberOfLeadingZeros(m);
    long divisor = m << shift;
    long high = Word.highOfProduct(x << shift, y);
    long low = (x << shift) * y;
    long fraction = high * reciprocal + low;
    long quotient =
        Word.highOfProduct(high, reciprocal)
            + high
            + Word.carryOf(high * reciprocal, low, fraction)
            + 1;
    long rest = low - quotient * divisor;
    rest += Long.compareUnsigned(rest, fraction) > 0 ? divisor : 0;
    return fold(rest >>> shift, m);
  }

  private static long powerModulo(long x, long m, long reciprocal, long exponent) {
    long power = 1;
    long square = x;
    for (long bits = exponent; bits != 0; bits >>>= 1) {
      if ((bits & 1) != 0) {
        power = multiplyModulo(power, square, m, reciprocal);
      }
      square = multiplyModulo(square, square, m, reciprocal);
    }
    return power;
  }

  /** From [0, 2m), unsigned, into [0, m). */
  private static long fold(long x, long m) {
    return x - m + (m & ((x - m) >> 63));
  }
}
