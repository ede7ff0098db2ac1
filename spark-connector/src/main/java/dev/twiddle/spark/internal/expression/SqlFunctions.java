package dev.twiddle.spark.internal.expression;

import dev.twiddle.Norm;
import dev.twiddle.internal.function.ComplexAbs;
import dev.twiddle.internal.function.Fourier;
import dev.twiddle.internal.function.Ntt;
import dev.twiddle.internal.ring.PrimeField;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The table of SQL functions. Each has a {@code try_} twin, and its first parameter is its operand.
 */
public final class SqlFunctions {
  public static final List<SqlFunction> ALL =
      Stream.of(
              fourier(
                  Fourier.Kind.FFT,
                  "x",
                  "The discrete Fourier transform of a real or complex array."),
              fourier(Fourier.Kind.IFFT, "x", "The inverse of fft."),
              fourier(
                  Fourier.Kind.RFFT, "x", "The n/2+1 bins of a real array's Fourier transform."),
              fourier(Fourier.Kind.IRFFT, "z", "The inverse of rfft. n defaults to 2*(bins-1)."),
              new SqlFunction(
                  "complex_abs",
                  List.of("z"),
                  1,
                  "The magnitude of each element.",
                  given -> new ComplexAbs(),
                  false),
              ntt("ntt", /* inverse= */ false, "The number-theoretic transform modulo a prime."),
              ntt("intt", /* inverse= */ true, "The inverse of ntt."))
          .flatMap(function -> Stream.of(function, function.twin()))
          .toList();

  private SqlFunctions() {}

  private static SqlFunction fourier(Fourier.Kind kind, String operand, String summary) {
    return new SqlFunction(
        kind.name().toLowerCase(Locale.ROOT),
        List.of(operand, "n", "norm"),
        1,
        summary,
        given -> new Fourier(kind, given.size("n"), given.choice("norm", Norm.BACKWARD)),
        false);
  }

  private static SqlFunction ntt(String name, boolean inverse, String summary) {
    return new SqlFunction(
        name,
        List.of("x", "modulus"),
        2,
        summary,
        given -> new Ntt(PrimeField.parse(given.integerOrName("modulus")), inverse),
        false);
  }
}
