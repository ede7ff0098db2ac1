package dev.twiddle.internal.library.exact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.formula.Formula;
import dev.twiddle.internal.formula.FormulaException;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.jvm.JvmBackend;
import dev.twiddle.internal.plan.DeviceLimits;
import dev.twiddle.internal.plan.KernelShape;
import dev.twiddle.internal.plan.Planner;
import dev.twiddle.internal.plan.ResidentPlan;
import dev.twiddle.internal.program.Arguments;
import dev.twiddle.internal.program.CallGraph;
import dev.twiddle.internal.program.Program;
import dev.twiddle.internal.program.RowShape;
import dev.twiddle.internal.program.Term;
import dev.twiddle.internal.ring.Modulo;
import dev.twiddle.internal.ring.PrimeField;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.ring.Word;
import dev.twiddle.internal.settings.Strategy;
import dev.twiddle.internal.value.ValueType;
import dev.twiddle.testing.Harness;
import dev.twiddle.testing.ResidueFormulas;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Formulas over residues against BigInteger, on the JVM. */
class ModEvalTest {
  private static final List<Modulo> MODULI =
      Stream.of(
              "2",
              "3",
              "10",
              "17",
              "2147483647",
              "2147483648",
              "4294967295",
              "4611686018427387904",
              "9223372036854775783",
              "9223372036854775806",
              "9223372036854775807",
              "babybear",
              "goldilocks",
              "bn254",
              "bls12_381")
          .map(Modulo::parse)
          .toList();
  private static final ValueType LONGS = ValueType.vector(Word.LONG);
  private static final Term X = new Term.Column(0, Word.LONG);

  private final Harness jvm = new Harness(JvmBackend.INSTANCE, Strategy.SINGLE_PASS);

  @Test
  void randomFormulasAgreeWithBigInteger() {
    Random random = new Random(16);
    for (int trial = 0; trial < 900; trial++) {
      ResidueFormulas formulas =
          new ResidueFormulas(
              MODULI.get(trial % MODULI.size()),
              1 + random.nextInt(trial % 7 == 0 ? 80 : 12),
              trial);
      formulas.check(jvm, formulas.any(1 + random.nextInt(4)));
    }
  }

  @Test
  void rowsOfSeveralTilesAgreeWithBigInteger() {
    for (Modulo modulus : MODULI) {
      ResidueFormulas formulas = new ResidueFormulas(modulus, 2500, 1);
      formulas.check(jvm, formulas.everyStep());
    }
  }

  /** The operand is 1, 2, 3, 4, 5, and the modulus is 100. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          -x + +1 - x - -x + 3; 3 2 1 0 99
          6 / 3 * x / 7 * 21; 6 12 18 24 30
          x[-1] * x[len(x) // 2] + (-7 // 2) + (-7 % 4); 12
          x[::-1][:-3] + x[3:][::10 ** 30]; 9 8
          concatenate(([0], x[:2], 7, x[9:], [8, 2 ** 10])); 0 1 2 7 8 24
          polyval([1, 0, 2], x); 3 9 19 33 51
          [sum(x[:0]), prod(x[:0]), polyval(x[:0], 3), len(x[7:] + 1)]; 0 1 0 0
          roll(x, shift=10 ** 30 + 1, axis=-1); 5 1 2 3 4
          arange(5, 0, -2) + arange(3); 5 4 3
          (10 * x) ** 0 + x ** 10 ** 40; 2 77 2 77 26
          """)
  void hasNumpysValues(String body, String values) {
    assertThat(run(body, 100, 1, 2, 3, 4, 5))
        .containsExactly(Stream.of(values.split(" ")).mapToLong(Long::parseLong).toArray());
  }

  /** A dollar sign stands before the place of each mistake. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          x + $xx; Did you mean 'x'?
          $cumsun(x); Did you mean 'cumsum'?
          $sqrt(x); They have arange, concatenate
          x * $0.5; 1 / 2
          x * x $% 17; reduced already
          x $@ x; sum(a * b)
          x $< 1; no '<'
          2 ** $x; An integer is needed
          x[1 $/ 2]; An integer is needed
          x[::$0]; cannot be zero
          x[1 $// 0]; divided by zero
          x[2 $** 2 ** 20]; 65536 bits
          x[0, $1]; one axis
          len($sum(x)); An array is needed
          $roll(x); lacks 'shift'
          sum(x, axis=$1); only the axis 0
          sum(x, ddof=$1); no parameter 'ddof'
          $concatenate(x, x); in parentheses
          [$x, x]; A list holds numbers
          """)
  void mistakesAreExplainedAtTheirPlace(String marked, String advice) {
    assertThatThrownBy(() -> function(marked.replace("$", ""), 17))
        .isInstanceOfSatisfying(
            FormulaException.class,
            error -> assertThat(error.position()).isEqualTo(("x -> " + marked).indexOf('$')))
        .hasMessageContaining(advice);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          17; 1 / (x - 3); no inverse modulo 17
          10; x[0] / x; no inverse modulo 10
          17; (x - 1) ** -2; no inverse
          17; (1 / (x - 3))[0] * 0; no inverse
          17; x / 17; no inverse
          17; x + x[1:]; lengths 3 and 2 do not broadcast
          17; x[-4]; out of range for the length 3
          17; x[::len(x) - 3]; a step is zero
          17; arange(10 ** 12); row limit
          17; polyval(arange(20000), arange(20000)); 2^27 products
          """)
  void aBadRowNamesItsCause(long modulus, String body, String cause) {
    assertThatThrownBy(() -> run(body, modulus, 1, 2, 3))
        .isInstanceOf(BadRowException.class)
        .hasMessageStartingWith("mod_eval: ")
        .hasMessageContaining(cause);
  }

  @Test
  void aDivisorWithNoInverseLosesOnlyTheOutputsThatNeedIt() {
    Term quotient = new Term.Call(function("1 / x", 17), List.of(X), 0, /* lenient= */ true);
    Term transform = new Term.Call(new Ntt(PrimeField.of(17), true), List.of(quotient), 0, false);
    Term square = new Term.Call(function("x * x", 17), List.of(X), 0, false);

    List<List<Values>> rows =
        jvm.runAll(List.of(transform, square), List.of(row(0, 5), row(1, 16)));

    assertThat(rows.get(0).get(0)).isNull();
    assertThat(rows.get(0).get(1).words()).containsExactly(0, 8);
    assertThat(rows.get(1).get(0).words()).containsExactly(0, 1);
  }

  @Test
  void aProductBetweenTransformsAddsNoPass() {
    Modulo modulus = Modulo.of(PrimeField.BABYBEAR);
    Ntt forward = new Ntt(PrimeField.BABYBEAR, false);
    ModEval product = ModEval.of(Formula.parse("(a, b) -> a * b"), modulus, List.of(LONGS, LONGS));
    Term spectrum =
        Harness.call(
            product,
            Harness.call(forward, X),
            Harness.call(forward, new Term.Column(1, Word.LONG)));
    CallGraph calls = CallGraph.of(Harness.call(new Ntt(PrimeField.BABYBEAR, true), spectrum));
    Program program = new Program(calls, RowShape.of(calls, List.of(1024, 1024), RowOptions.NONE));

    assertThat(planOf(program).passes()).hasSize(3);
  }

  @Test
  void formulasAtTheLimitsRunAndPlanOnATasksStack() throws Exception {
    String longest = "x" + "+x*2".repeat(2490);
    String deepest = "-roll(1+".repeat(49) + "x" + ",1)".repeat(49);
    Runnable work =
        () -> {
          assertThat(run(longest, 1 << 20, 1, 2)).containsExactly(4981, 9962);
          assertThat(run(deepest, 17, 1, 2)).containsExactly(14, 15);
          assertThat(run("(".repeat(99) + "x" + "*x+x)".repeat(99), 1000, 1, 0))
              .containsExactly(100, 0);
          for (String body : List.of(longest, deepest)) {
            Program program = Harness.program(Harness.call(function(body, 17), X), row(1, 2));
            assertThat(planOf(program).passes())
                .allMatch(pass -> Nodes.all(Node.class, pass.values().get(0)).size() < 200);
          }
          assertThatThrownBy(
                  () -> run("cumsum(".repeat(99) + "x" + ")".repeat(99), 17, new long[99]))
              .isInstanceOf(BadRowException.class)
              .hasMessageContaining("500 steps");
        };
    FutureTask<Boolean> task = new FutureTask<>(work, true);
    new Thread(null, task, "task", 1 << 20).start();
    assertThat(task.get()).isTrue();
  }

  @Test
  void anyTextGivesAResultOrAClearError() {
    String[] pieces =
        "x x x x 0 1 7 -1 ( ) ) ) [ ] , : + - * / ** // % sum( len( roll( arange( cumprod( polyval( concatenate(( None"
            .split(" ", -1);
    Random random = new Random(16);
    int results = 0;
    for (int trial = 0; trial < 40_000; trial++) {
      String body =
          String.join(
              " ",
              random
                  .ints(1 + random.nextInt(7), 0, pieces.length)
                  .mapToObj(i -> pieces[i])
                  .toList());
      try {
        assertThat(LongStream.of(run(body, 12, 5, 7, 11)))
            .as(body)
            .allMatch(each -> each >= 0 && each < 12);
        results++;
      } catch (FormulaException | BadRowException explained) {
        assertThat(explained.getMessage()).isNotBlank();
      }
    }
    assertThat(results).isGreaterThan(1000);
  }

  private static ResidentPlan planOf(Program program) {
    DeviceLimits limits =
        new DeviceLimits(new KernelShape.Registers(48 << 10, 256), 1L << 30, 1L << 30);
    return (ResidentPlan) Planner.plan(program.graph(), limits, Strategy.SINGLE_PASS);
  }

  private static ModEval function(String body, long modulus) {
    return ModEval.of(Formula.parse("x -> " + body), Modulo.of(modulus), List.of(LONGS));
  }

  private static Arguments row(long... x) {
    return Harness.arguments(Values.of(Word.LONG, x), List.of());
  }

  private long[] run(String body, long modulus, long... x) {
    return jvm.run(Harness.call(function(body, modulus), X), List.of(row(x))).get(0).words();
  }
}
