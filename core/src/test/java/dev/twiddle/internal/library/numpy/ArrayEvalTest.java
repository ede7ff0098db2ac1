package dev.twiddle.internal.library.numpy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.formula.Formula;
import dev.twiddle.internal.formula.FormulaException;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.jvm.JvmBackend;
import dev.twiddle.internal.program.Arguments;
import dev.twiddle.internal.program.Term;
import dev.twiddle.internal.ring.Complex;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.settings.Strategy;
import dev.twiddle.internal.value.Operand;
import dev.twiddle.internal.value.ValueType;
import dev.twiddle.testing.FormulaCase;
import dev.twiddle.testing.Harness;
import dev.twiddle.testing.Sweeps;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArrayEvalTest {
  private static final String HEAD = "(x, m, z, k) -> ";
  private static final Harness JVM = new Harness(JvmBackend.INSTANCE, Strategy.SINGLE_PASS);

  @TestFactory
  Stream<DynamicTest> agreesWithNumpy() {

    return FormulaCase.all().stream()
        .map(
            each ->
                DynamicTest.dynamicTest(
                    each.toString(),
                    () -> {
                      each.check(JVM, Real.DOUBLE, /* framed= */ true);
                      each.check(JVM, Real.FLOAT, /* framed= */ false);
                    }));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      sqr(x)                  | 0  | Did you mean 'sqrt'?
      2 * xx                  | 4  | Did you mean 'x'?
      x[0.5]                  | 1  | An index is an integer
      x[:len(x) / 2]          | 1  | Divide with //
      x[0, 1]                 | 5  | too many indices for an array of one axis
      x[::0]                  | 4  | cannot be 0
      m[:, :, None]           | 1  | 3 axes
      stack((m, m))           | 0  | 3 axes
      max(z)                  | 0  | no complex values
      z < 1                   | 2  | no complex values
      x & x                   | 2  | take comparisons
      sum(x, axis=1)          | 12 | from -1 to 0
      sum(m, axis=k)          | 12 | written out
      sum(m, axes=0)          | 12 | no parameter 'axes'
      len(k)                  | 4  | this is a number
      concatenate(x, x)       | 12 | brackets of their own
      concatenate((x, k))     | 12 | differ in their count of axes
      where(x > 0, x)         | 0  | lacks 'y'
      k @ x                   | 2  | takes arrays
      x + None                | 4  | None is no value
      """)
  void aMistakeIsPointedAt(String body, int position, String complaint) {
    assertThatThrownBy(() -> typed(body))
        .isInstanceOfSatisfying(
            FormulaException.class,
            error -> assertThat(error.position()).isEqualTo(HEAD.length() + position))
        .hasMessageContaining(complaint);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      x + m[0]               | the shapes (4,) and (2,) do not broadcast
      x[4]                   | the index 4 is out of range for an axis of length 4
      x[[0, -5]]             | the index -5 is out of range for an axis of length 4
      x[argmax(x) + 3]       | the index 6 is out of range for an axis of length 4
      x[m[0] > 0]            | an array and its condition have the shapes (4,) and (2,)
      max(x[x > 9])          | an empty array has no minimum or maximum
      m @ x                  | the shapes (2, 2) and (4,) have no matrix product
      percentile(x, 100 + k) | a percentile must be from 0 to 100, but is 102.0
      x[::k - 2]             | the step of a slice is 0
      int(1 / (x - 1))       | int(Infinity) is no 64-bit integer
      k * 2000000000         | the result 4000000000 does not fit an int
      arange(k * 1e9)        | would pass the limit of 2^30
      sum(arange(1e9))       | is too much for a heap
      """)
  void aBadRowNamesItsCause(String body, String cause) {
    assertThatThrownBy(() -> run(body))
        .isInstanceOf(BadRowException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      sum([9007199254740993, -1, 4611686018427387904])        | 4620693217682128896
      cumsum([-9007199254740993, 1])[1]                       | -9007199254740992
      max([9007199254740992, 9007199254740993, -5])           | 9007199254740993
      argmin([-9007199254740992, -9007199254740993, 7])       | 1
      min([0, -9223372036854775807 - 1])                      | -9223372036854775808
      argsort([1, nan, -0.0, 0, -inf, 1]) @ [1, 10, 100, 1000, 10000, 100000] | 150324
      """)
  void integersAreExact(String body, long expected) {
    assertThat(run(body).words()).containsExactly(expected);
  }

  @Test
  void theLongestAndDeepestFormulasAreComputed() {
    assertThat(run("x[3]" + "+x[0]".repeat(1990)).floats()).containsExactly(1994);
    assertThat(run("x" + "/k*k".repeat(2400)).floats()).containsExactly(1, 2, 3, 4);
    for (int depth : List.of(20, 99)) {
      assertThat(run("unwrap(".repeat(depth) + "x" + ")".repeat(depth)).floats())
          .containsExactly(1, 2, 3, 4);
    }
  }

  /**
   * Tokens of the cases, shuffled into one another, are mostly nonsense that is nearly a formula.
   */
  @Test
  void anyTextGivesAResultABadRowOrAMistake() {
    Pattern token = Pattern.compile("[\\w.]+|\\*\\*|//|[<>=!]=|\\S");
    List<List<String>> bodies =
        FormulaCase.all().stream()
            .map(
                each ->
                    each.toString()
                        .split("->", -1)[1]
                        .replaceAll("\\b[ywp]\\b", "x")
                        .replaceAll("\\bg\\b", "k"))
            .map(body -> token.matcher(body).results().map(MatchResult::group).toList())
            .toList();
    List<String> tokens = bodies.stream().flatMap(List::stream).distinct().toList();
    Random dice = new Random(1);
    int results = 0;
    for (int trial = 0; trial < (Sweeps.FULL ? 300_000 : 5_000); trial++) {
      List<String> text = new ArrayList<>(bodies.get(dice.nextInt(bodies.size())));
      List<String> other =
          dice.nextBoolean()
              ? bodies.get(dice.nextInt(bodies.size()))
              : List.of(tokens.get(dice.nextInt(tokens.size())));
      int place = dice.nextInt(text.size());
      text.set(place, String.join(" ", other));
      String body = String.join(" ", text);
      Throwable failure = catchThrowable(() -> run(body));
      if (failure == null) {
        results++;
      } else {
        assertThat(failure)
            .as(body)
            .isInstanceOfAny(FormulaException.class, BadRowException.class)
            .message()
            .doesNotContain("needs the lengths");
      }
    }
    assertThat(results).isGreaterThan(250);
  }

  private static ArrayEval typed(String body) {
    return ArrayEval.of(
        Formula.parse(HEAD + body),
        List.of(
            ValueType.vector(Real.DOUBLE),
            ValueType.vector(Real.DOUBLE).withOuterAxis(),
            ValueType.vector(Complex.DOUBLE),
            new ValueType.Scalar(Word.INT)));
  }

  /** For x and z of 1 to 4, m of the same in two lines, and k of 2. */
  private static Values run(String body) {
    ArrayEval function = typed(body);
    Values x = Values.of(Real.DOUBLE, new double[] {1, 2, 3, 4});
    Operand vector = Operand.of(x::length, x::write);
    Operand k = Operand.of(() -> 1, row -> row.putInt(0, 2));
    List<Term> terms =
        IntStream.range(0, function.hasSizes() ? 3 : 4)
            .<Term>mapToObj(i -> new Term.Column(i, function.operands().get(i)))
            .toList();
    Arguments row =
        new Arguments(
            List.of(
                vector,
                Operand.of(() -> 2, x::length, x::write),
                Operand.complex(Complex.DOUBLE, vector, vector),
                k),
            List.of(RowOptions.ofSizes(List.of(2L))));
    return JVM.run(new Term.Call(function, terms, 0, false), List.of(row)).get(0);
  }
}
