package dev.twiddle.internal.formula;

import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.twiddle.internal.formula.Expression.Call;
import dev.twiddle.internal.formula.Expression.Chain;
import dev.twiddle.internal.formula.Expression.Link;
import dev.twiddle.internal.formula.Expression.Name;
import dev.twiddle.internal.formula.Expression.None;
import dev.twiddle.internal.formula.Expression.Sequence;
import dev.twiddle.internal.formula.Expression.Slice;
import dev.twiddle.internal.formula.Expression.Subscript;
import dev.twiddle.internal.formula.Expression.Unary;
import dev.twiddle.internal.formula.Operator.Precedence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Parses one formula by recursive descent, and its infix operators by precedence climbing.
 *
 * <pre>
 * formula    = (name | "(" names ")") "->" expression
 * expression = signed {operator signed}
 * signed     = ("-" | "+" | "~") signed | primary ["**" signed]
 * primary    = atom {"[" indices "]"}
 * atom       = number | name | name "(" arguments ")" | "(" expressions ")" | "[" expressions "]"
 * index      = expression | [expression] ":" [expression] [":" [expression]]
 * </pre>
 */
final class Parser {
  private static final Map<String, Operator> OPERATORS =
      Arrays.stream(Operator.values()).collect(toUnmodifiableMap(Operator::symbol, each -> each));
  private static final Set<String> KEYWORDS =
      Set.of("None", "and", "or", "not", "if", "else", "for", "lambda");

  private final String text;
  private final List<Token> tokens;
  private int next;

  /** The levels of nesting around the next token. */
  private int depth;

  /** The greatest depth in the current primary, which each subscript after it adds to. */
  private int deepest;

  Parser(String text) {
    this.text = text;
    this.tokens = Lexer.tokens(text);
  }

  Formula formula() {
    List<String> parameters = parameters();
    Expression body = expression();
    if (peek().kind() != Token.Kind.END) {
      throw unexpected("an operator");
    }
    return new Formula(text, parameters, body);
  }

  private List<String> parameters() {
    if (tokens.stream()
        .noneMatch(token -> token.is("->") || token.is("=>") || token.is("lambda"))) {
      throw error(
          peek(), "A formula first names its operands, as in 'x -> 2 * x' or '(a, b) -> a * b'.");
    }
    Set<String> names = new LinkedHashSet<>();
    if (accept("(")) {
      commaSeparated(")", () -> parameter(names));
    } else {
      parameter(names);
      if (peek().is(",")) {
        throw error(peek(), "Several operands are named in parentheses, as in '(a, b) -> a * b'.");
      }
    }
    expect("->", "'->'");
    return List.copyOf(names);
  }

  private void parameter(Set<String> names) {
    if (!isName(peek())) {
      throw unexpected("the name of an operand");
    }
    Token name = take();
    if (!names.add(name.text())) {
      throw error(name, "Two operands are named " + name.quoted() + ".");
    }
  }

  private Expression expression() {
    return operators(/* outer= */ null);
  }

  /** Parses operands joined by operators that bind more tightly than the outer one, if any. */
  private Expression operators(@Nullable Precedence outer) {
    Expression left = signed();
    Operator operator = OPERATORS.get(peek().text());
    while (operator != null && (outer == null || operator.precedence().compareTo(outer) > 0)) {
      Precedence level = operator.precedence();
      List<Link> links = new ArrayList<>();
      while (operator != null && operator.precedence() == level) {
        if (operator.isComparison() && !links.isEmpty()) {
          throw chainedComparison(links.get(0).operand());
        }
        links.add(new Link(take().position(), operator, operators(level)));
        operator = OPERATORS.get(peek().text());
      }
      left = new Chain(left.position(), left, links);
    }
    return left;
  }

  private Expression signed() {
    for (PrefixOperator operator : PrefixOperator.values()) {
      if (peek().is(operator.symbol())) {
        return new Unary(take().position(), operator, nested(this::signed));
      }
    }
    Expression base = primary();
    if (!peek().is(Operator.POWER.symbol())) {
      return base;
    }
    Link exponent = new Link(take().position(), Operator.POWER, nested(this::signed));
    return new Chain(base.position(), base, List.of(exponent));
  }

  private Expression primary() {
    int deepestBefore = deepest;
    deepest = depth;
    Expression target = atom();
    while (peek().is("[")) {
      reach(deepest + 1);
      target = new Subscript(take().position(), target, nested(this::indices));
    }
    if (peek().is(".")) {
      throw attribute(target);
    }
    deepest = Math.max(deepest, deepestBefore);
    return target;
  }

  private Expression atom() {
    Token token = peek();
    if (token.kind() == Token.Kind.NUMBER) {
      return Lexer.number(text, take());
    }
    if (accept("None")) {
      return new None(token.position());
    }
    if (isName(token)) {
      take();
      return accept("(") ? nested(() -> call(token)) : new Name(token.position(), token.text());
    }
    if (accept("(") || accept("[")) {
      return nested(() -> bracketed(token));
    }
    throw unexpected("a value");
  }

  private Expression bracketed(Token opening) {
    List<Expression> items = new ArrayList<>();
    commaSeparated(opening.is("(") ? ")" : "]", () -> items.add(expression()));
    boolean onlyGroups = opening.is("(") && items.size() == 1 && !tokens.get(next - 2).is(",");
    return onlyGroups ? items.get(0) : new Sequence(opening.position(), items);
  }

  private Expression call(Token function) {
    List<Expression> arguments = new ArrayList<>();
    Map<String, Expression> keywords = new LinkedHashMap<>();
    commaSeparated(")", () -> argument(arguments, keywords));
    return new Call(function.position(), function.text(), arguments, keywords);
  }

  private void argument(List<Expression> arguments, Map<String, Expression> keywords) {
    Token first = peek();
    if (isName(first) && tokens.get(next + 1).is("=")) {
      next += 2;
      if (keywords.put(first.text(), expression()) != null) {
        throw error(first, "The keyword " + first.quoted() + " is given twice.");
      }
      return;
    }
    arguments.add(expression());
    if (!keywords.isEmpty()) {
      throw error(
          first,
          "An argument without a keyword cannot follow one with a keyword. Values are compared with '=='.");
    }
  }

  private List<Expression> indices() {
    if (peek().is("]")) {
      throw unexpected("an index");
    }
    List<Expression> indices = new ArrayList<>();
    commaSeparated("]", () -> indices.add(index()));
    return indices;
  }

  private Expression index() {
    int position = peek().position();
    Expression start = peek().is(":") ? new None(position) : expression();
    if (!accept(":")) {
      return start;
    }
    Expression stop = partOfSlice();
    Expression step = accept(":") ? partOfSlice() : null;
    return new Slice(position, start instanceof None ? null : start, stop, step);
  }

  private @Nullable Expression partOfSlice() {
    if (peek().is(":") || peek().is(",") || peek().is("]")) {
      return null;
    }
    Expression part = expression();
    return part instanceof None ? null : part;
  }

  /** Parses items up to and including a closing bracket. A comma may follow the last. */
  private void commaSeparated(String closing, Runnable item) {
    while (!peek().is(closing)) {
      item.run();
      if (!accept(",")) {
        break;
      }
    }
    expect(closing, "',' or '" + closing + "'");
  }

  private <T> T nested(Supplier<T> part) {
    reach(++depth);
    T parsed = part.get();
    depth--;
    return parsed;
  }

  private void reach(int level) {
    if (level > Formula.MAX_NESTING) {
      throw error(
          peek(), "A formula may have at most " + Formula.MAX_NESTING + " levels of nesting.");
    }
    deepest = Math.max(deepest, level);
  }

  private static boolean isName(Token token) {
    return token.kind() == Token.Kind.NAME && !KEYWORDS.contains(token.text());
  }

  private Token peek() {
    return tokens.get(next);
  }

  private Token take() {
    return tokens.get(next++);
  }

  private boolean accept(String symbol) {
    boolean found = peek().is(symbol);
    if (found) {
      next++;
    }
    return found;
  }

  private void expect(String symbol, String expected) {
    if (!accept(symbol)) {
      throw unexpected(expected);
    }
  }

  private FormulaException chainedComparison(Expression middle) {
    if (middle instanceof Chain chain) {
      Link link = chain.links().get(0);
      if (link.operator() == Operator.AND || link.operator() == Operator.OR) {
        String symbol = link.operator().symbol();
        return new FormulaException(
            text,
            link.position(),
            "'"
                + symbol
                + "' binds more tightly than a comparison. Put each comparison in parentheses, as in (a < b) "
                + symbol
                + " (c < d).");
      }
    }
    return error(peek(), "Comparisons cannot be chained. Write a < b < c as (a < b) & (b < c).");
  }

  /** The error for a dot after a value, as in {@code np.sqrt(x)} or {@code x.mean()}. */
  private FormulaException attribute(Expression target) {
    Token member = tokens.get(next + 1);
    if (!isName(member)) {
      return unexpected("an operator");
    }
    String owner = target instanceof Name name ? name.name() : "...";
    if (Set.of("np", "numpy", "math").contains(owner)) {
      return new FormulaException(
          text, target.position(), "Write " + member.quoted() + " without '" + owner + ".'.");
    }
    String function =
        switch (member.text()) {
          case "T" -> "transpose";
          case "size", "shape" -> "len";
          case "re" -> "real";
          case "im" -> "imag";
          default -> member.text();
        };
    return error(
        peek(),
        "A formula has functions, and no methods or fields: write "
            + function
            + "("
            + owner
            + ").");
  }

  private FormulaException unexpected(String expected) {
    Token found = peek();
    return error(
        found,
        Advice.insteadOf(found)
            .orElse("Expected " + expected + ", but found " + found.quoted() + "."));
  }

  private FormulaException error(Token token, String message) {
    return new FormulaException(text, token.position(), message);
  }
}
