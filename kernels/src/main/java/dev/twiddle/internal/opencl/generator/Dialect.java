package dev.twiddle.internal.opencl.generator;

import static java.util.Objects.requireNonNull;

import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.FiniteField;
import dev.twiddle.internal.ring.PrimeField;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Ring;
import dev.twiddle.internal.ring.Root;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/**
 * One ring in OpenCL C. Every dialect defines the types {@code scalar} and {@code element} and the
 * functions {@code add}, {@code subtract} and {@code weigh}. With the suffix of a vector width, the
 * same names work on that many lanes.
 */
sealed interface Dialect permits ComplexDialect, FieldDialect {
  static Dialect of(ElementType type) {
    if (type.isFloating()) {
      return new ComplexDialect(Real.precisionOf(type).complex());
    }
    // Every field's dialect has the steps on plain integers.
    return new FieldDialect(type instanceof FiniteField field ? field : PrimeField.GOLDILOCKS);
  }

  Ring ring();

  /** Constants that the arithmetic needs once, whatever the width. */
  void declareConstants(Code code);

  /** The types and arithmetic for one width. */
  void declareArithmetic(Code code, String width);

  /** An expression for value · root^exponent. */
  String timesPower(String value, Root root, int exponent, String width);

  /** An expression for value · (root^exponent + root^-exponent) / 2. */
  String timesEvenPart(String value, Root root, int exponent, String width);

  /** An expression for value · (root^exponent - root^-exponent) / 2. */
  String timesOddPart(String value, Root root, int exponent, String width);

  /** An expression for the factor of a step. */
  String factor(Op.Scale scale, Parameters parameters);

  static String resource(String name, String width) {
    try (InputStream stream = requireNonNull(Dialect.class.getResourceAsStream(name), name)) {
      return new String(stream.readAllBytes(), StandardCharsets.UTF_8).replace("$", width) + "\n";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
