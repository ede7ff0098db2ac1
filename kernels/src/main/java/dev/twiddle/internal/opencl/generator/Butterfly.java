package dev.twiddle.internal.opencl.generator;

import dev.twiddle.internal.plan.Stage;
import dev.twiddle.internal.ring.Factors;
import dev.twiddle.internal.ring.Root;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Prints {@code dftN(v)}: a short transform of the array v, in place and without loops. */
final class Butterfly {
  private final Code code;
  private final Dialect dialect;
  private final String width;
  private int temporaries;

  private Butterfly(Code code, Dialect dialect, String width) {
    this.code = code;
    this.dialect = dialect;
    this.width = width;
  }

  /** Declares the butterfly of every radix that these stages use. */
  static void declare(Code code, Dialect dialect, List<Stage> stages, String width) {
    stages.stream()
        .map(stage -> stage.root().ofOrder(stage.radix()))
        .distinct()
        .forEach(root -> new Butterfly(code, dialect, width).declare(root));
  }

  static String call(Stage stage, String array) {
    return "dft" + stage.radix() + "(" + array + ");";
  }

  private void declare(Root root) {
    int radix = (int) root.order();
    code.block(
        Code.format("__attribute__((always_inline)) void dft%d(element%s *v)", radix, width),
        () -> {
          List<String> results = dft(list(radix, i -> let("v[" + i + "]")), root);
          for (int i = 0; i < radix; i++) {
            code.line("v[%d] = %s;", i, results.get(i));
          }
        });
    code.verbatim("\n");
  }

  private List<String> dft(List<String> x, Root root) {
    int n = x.size();
    if (n == 2) {
      return List.of(add(x.get(0), x.get(1)), subtract(x.get(0), x.get(1)));
    }
    if (!Factors.canSplit(n)) {
      return oddPrime(x, root);
    }
    // Fours first: their own twiddle is a quarter turn, which is free for complex numbers.
    int height = n > 4 && n % 4 == 0 ? 4 : Factors.smoothDivisors(n).get(1);
    return cooleyTukey(x, root, height, n / height);
  }

  /** Columns, twiddles and rows of a matrix, read out by columns. */
  private List<String> cooleyTukey(List<String> x, Root root, int height, int columns) {
    List<List<String>> byColumn =
        list(columns, j -> dft(list(height, i -> x.get(i * columns + j)), root.ofOrder(height)));
    List<List<String>> byRow =
        list(
            height,
            k ->
                dft(
                    list(
                        columns,
                        j -> let(dialect.timesPower(byColumn.get(j).get(k), root, j * k, width))),
                    root.ofOrder(columns)));
    return list(x.size(), k -> byRow.get(k % height).get(k / height));
  }

  /**
   * Bins k and n - k differ only in the sign of what the differences x[j] - x[n-j] contribute. In
   * any ring that halves the products, and for complex numbers each factor is then real or
   * imaginary.
   */
  private List<String> oddPrime(List<String> x, Root root) {
    int n = x.size();
    int half = n / 2;
    List<String> sums = list(half, j -> add(x.get(j + 1), x.get(n - 1 - j)));
    List<String> differences = list(half, j -> subtract(x.get(j + 1), x.get(n - 1 - j)));
    String[] bins = new String[n];
    bins[0] = add(x.get(0), sum(sums));
    for (int k = 1; k <= half; k++) {
      int bin = k;
      String even =
          sum(list(half, j -> dialect.timesEvenPart(sums.get(j), root, (j + 1) * bin, width)));
      String odd =
          sum(
              list(
                  half, j -> dialect.timesOddPart(differences.get(j), root, (j + 1) * bin, width)));
      String shared = add(x.get(0), even);
      bins[k] = add(shared, odd);
      bins[n - k] = subtract(shared, odd);
    }
    return List.of(bins);
  }

  private String sum(List<String> terms) {
    return let(terms.stream().reduce(this::add).orElseThrow());
  }

  private String add(String a, String b) {
    return let(Code.format("add%s(%s, %s)", width, a, b));
  }

  private String subtract(String a, String b) {
    return let(Code.format("subtract%s(%s, %s)", width, a, b));
  }

  /** Names an expression, unless it is a name already. */
  private String let(String expression) {
    if (expression.chars().allMatch(Character::isLetterOrDigit)) {
      return expression;
    }
    String name = "t" + temporaries++;
    code.line("const element%s %s = %s;", width, name, expression);
    return name;
  }

  private static <T> List<T> list(int count, IntFunction<T> element) {
    return IntStream.range(0, count).mapToObj(element).toList();
  }
}
