package dev.twiddle.internal.formula;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.twiddle.internal.formula.Expression.Call;
import dev.twiddle.internal.formula.Expression.Chain;
import dev.twiddle.internal.formula.Expression.Link;
import dev.twiddle.internal.formula.Expression.Name;
import dev.twiddle.internal.formula.Expression.Sequence;
import dev.twiddle.internal.formula.Expression.Slice;
import dev.twiddle.internal.formula.Expression.Subscript;
import dev.twiddle.internal.formula.Expression.Unary;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormulaTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          a - b + c * d / e // f % g @ h; ((a - b) + (((((c * d) / e) // f) % g) @ h))
          -a ** -b ** c * d; ((-(a ** (-(b ** c)))) * d)
          a | b & ~c + d <= +e; ((a | (b & ((~c) + d))) <= (+e))
          (a < b) != (c >= d); ((a < b) != (c >= d))
          a[1:][::-1] ** 2; (a[1::][::(-1)] ** 2)
          m[None:b:2, None, c,]; m[:b:2, None, c]
          f((a), (a,), [a], (), axis=0, ddof=1,); f(a, [a], [a], [], axis=0, ddof=1)
          1_000 + 0xfF + 1.e-3 + .5J + 2.; ((((1000 + 255) + 0.001) + 0.5j) + 2.0)
          """)
  void precedenceAndAssociativityArePythons(String body, String grouped) {
    assertEquals(grouped, show(Formula.parse("x -> " + body).body()));
  }

  @Test
  void parametersAndIntegersAreKeptExactly() {
    BigInteger large = BigInteger.TEN.pow(80).add(BigInteger.ONE);
    Formula formula = Formula.parse(" (b,\n\ta_1)->" + large + "\n");
    assertEquals(List.of("b", "a_1"), formula.parameters());
    assertEquals(large, ((Expression.Number) formula.body()).toBigInteger());
  }

  /** A dollar sign stands before the place of each mistake. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          x -> x $^ 2; '**'
          x -> (x > 0 $and x < 1); (a < b) & (c < d)
          x -> x > 0 $or x < 1; (a < b) | (c < d)
          x -> $not x; '~'
          x -> $np.sqrt(x); Write 'sqrt' without 'np.'
          x -> x$.mean(); mean(x)
          x -> x$.T; transpose(x)
          x -> 0 < x $< 1; cannot be chained
          x -> 0 < x $& x < 1; binds more tightly
          x -> x $= 1; '=='
          $2 * x; first names its operands
          $; first names its operands
          $lambda x: x; without 'lambda'
          x $=> x; '->'
          a$, b -> a; in parentheses
          (a, $a) -> a; Two operands are named 'a'
          x -> f($'hann'); no strings
          x -> f(a=1, $a=2); given twice
          x -> f(a=1, $2); cannot follow
          x -> 2$x; Expected an operator, but found 'x'
          x -> f(x$; Expected ',' or ')', but found the end
          x -> x[$]; Expected an index
          x -> x *$; Expected a value
          x -> $1e9999999999; too large
          """)
  void mistakesAreExplainedAtTheirPlace(String marked, String advice) {
    FormulaException error =
        assertThrows(FormulaException.class, () -> Formula.parse(marked.replace("$", "")));
    assertTrue(error.getMessage().contains(advice), error.getMessage());
    assertEquals(marked.indexOf('$'), error.position());
  }

  @Test
  void aSerializedFormulaComesBackWithItsTree() throws Exception {
    Formula formula = Formula.parse("(a, b) -> sum(a[1:] * b)");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new ObjectOutputStream(bytes).writeObject(formula);
    Object copy = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    assertEquals(formula, copy);
    assertEquals(formula.body(), ((Formula) copy).body());
  }

  @Test
  void theCaretStandsUnderTheMistake() {
    assertEquals(
        "No.\n  x ->  y\n        ^", Formula.parse("x ->\n\ty").error(6, "No.").getMessage());
    String text = "x -> " + "x+".repeat(200) + "y" + "+x".repeat(200);
    List<String> lines = Formula.parse(text).error(405, "No.").getMessage().lines().toList();
    assertEquals(lines.get(1).indexOf('y'), lines.get(2).indexOf('^'));
    assertTrue(lines.get(1).length() < 130);
  }

  @Test
  void theNearestNameIsSuggested() {
    List<String> known = List.of("sort", "sqrt", "mean", "median", "log10");
    assertEquals(" Did you mean 'mean'?", Advice.didYouMean("maen", known));
    assertEquals(" Did you mean 'sqrt'?", Advice.didYouMean("SQRT", known));
    assertEquals("", Advice.didYouMean("fft", known));
  }

  @Test
  void formulasAtTheLimitsFitASmallStackAndThosePastThemAreRefused() throws Exception {
    List<IntFunction<String>> nestings =
        List.of(
            n -> "x<x|x&x+x*f(".repeat(n) + "x" + ")".repeat(n),
            n -> "-".repeat(n) + "x",
            n -> "x**".repeat(n) + "x",
            n -> "x[".repeat(n) + "x" + "]".repeat(n),
            n -> "(x" + "[0]".repeat(50) + ")" + "[0]".repeat(n - 51));
    String longest = "x -> x" + "+x".repeat(4997);
    Runnable walk =
        () -> {
          assertEquals(4997, ((Chain) Formula.parse(longest).body()).links().size());
          assertRefused(longest + " ", "10000 characters");
          for (IntFunction<String> nesting : nestings) {
            assertTrue(show(Formula.parse("x -> " + nesting.apply(100)).body()).length() > 100);
            assertRefused("x -> " + nesting.apply(101), "100 levels");
          }
        };
    FutureTask<Boolean> task = new FutureTask<>(walk, true);
    new Thread(null, task, "small stack", 512 << 10).start();
    assertTrue(task.get());
  }

  @Test
  void anyTextGivesATreeThatPrintsBackOrAnErrorInsideIt() {
    String[] common = "x x x 1 2.5 3j f( ( ) ) [ ] , : + - * ** < & ~ None a=".split(" ");
    String[] rare = {".", "e", "_", "0x", "->", " ", "\n", "'", "not", "\ud83d", "\u00e9", "\0"};
    Random random = new Random(16);
    int parsed = 0;
    for (int trial = 0; trial < 30_000; trial++) {
      StringBuilder text = new StringBuilder(trial % 10 == 0 ? "" : "x -> ");
      for (int pieces = random.nextInt(9); pieces > 0; pieces--) {
        String[] from = random.nextInt(8) == 0 ? rare : common;
        text.append(trial % 100 == 1 ? (char) random.nextInt() : from[random.nextInt(from.length)]);
      }
      String printed;
      try {
        printed = show(Formula.parse(text.toString()).body());
      } catch (FormulaException e) {
        assertTrue(e.position() >= 0 && e.position() <= text.length(), text::toString);
        continue;
      }
      assertEquals(printed, show(Formula.parse("x -> " + printed).body()));
      parsed++;
    }
    assertTrue(parsed > 1000, "parsed " + parsed);
  }

  private static void assertRefused(String text, String reason) {
    String message = assertThrows(FormulaException.class, () -> Formula.parse(text)).getMessage();
    assertTrue(message.contains(reason), message);
  }

  /** Prints an expression with every operation in parentheses. */
  private static String show(Expression expression) {
    if (expression instanceof Expression.Number number) {
      return switch (number.kind()) {
        case INTEGER -> number.toBigInteger().toString();
        case REAL -> String.valueOf(number.toDouble());
        case IMAGINARY -> number.toBigDecimal() + "j";
      };
    } else if (expression instanceof Name name) {
      return name.name();
    } else if (expression instanceof Unary unary) {
      return "(" + unary.operator().symbol() + show(unary.operand()) + ")";
    } else if (expression instanceof Chain chain) {
      String shown = show(chain.first());
      for (Link link : chain.links()) {
        shown = "(" + shown + " " + link.operator().symbol() + " " + show(link.operand()) + ")";
      }
      return shown;
    } else if (expression instanceof Call call) {
      StringBuilder shown = new StringBuilder(show(call.arguments()));
      call.keywords()
          .forEach(
              (key, value) ->
                  shown.append(shown.isEmpty() ? "" : ", ").append(key + "=" + show(value)));
      return call.name() + "(" + shown + ")";
    } else if (expression instanceof Sequence sequence) {
      return "[" + show(sequence.items()) + "]";
    } else if (expression instanceof Subscript subscript) {
      return show(subscript.target()) + "[" + show(subscript.indices()) + "]";
    } else if (expression instanceof Slice slice) {
      return show(slice.start()) + ":" + show(slice.stop()) + ":" + show(slice.step());
    }
    return expression == null ? "" : "None";
  }

  private static String show(List<Expression> items) {
    return items.stream().map(FormulaTest::show).collect(joining(", "));
  }
}
