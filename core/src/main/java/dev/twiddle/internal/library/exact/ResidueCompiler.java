package dev.twiddle.internal.library.exact;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.formula.Advice;
import dev.twiddle.internal.formula.Expression;
import dev.twiddle.internal.formula.Expression.Call;
import dev.twiddle.internal.formula.Expression.Chain;
import dev.twiddle.internal.formula.Expression.Link;
import dev.twiddle.internal.formula.Expression.Name;
import dev.twiddle.internal.formula.Expression.Sequence;
import dev.twiddle.internal.formula.Expression.Slice;
import dev.twiddle.internal.formula.Expression.Subscript;
import dev.twiddle.internal.formula.Expression.Unary;
import dev.twiddle.internal.formula.Formula;
import dev.twiddle.internal.formula.FormulaException;
import dev.twiddle.internal.formula.Operator;
import dev.twiddle.internal.formula.PrefixOperator;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.library.exact.ResidueNodes.Fold;
import dev.twiddle.internal.value.ValueType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Checks a formula over residues, and compiles it to code that builds its graph for rows of any
 * shape. A mistake in the formula is a {@link FormulaException} now, and one in a row is a {@link
 * BadRowException} when the code runs.
 */
final class ResidueCompiler {
  final Formula formula;
  final IntegerCompiler integers;
  private final List<ValueType> operands;

  /** A scalar, whose node has one element, or an array. */
  record Code(boolean isArray, Function<ResidueRows, Node> graph) {
    Node of(ResidueRows rows) {
      return graph.apply(rows);
    }
  }

  ResidueCompiler(Formula formula, List<ValueType> operands) {
    this.formula = formula;
    this.operands = operands;
    this.integers = new IntegerCompiler(this, formula);
  }

  Code compile(Expression expression) {
    if (expression instanceof Name name) {
      return operand(name);
    }
    if (expression instanceof Expression.Number number) {
      if (number.kind() != Expression.Number.Kind.INTEGER) {
        throw formula.error(
            number.position(), "A residue is an integer. A fraction is written as 1 / 2.");
      }
      return integer(number);
    }
    if (expression instanceof Unary unary) {
      return signed(unary);
    }
    if (expression instanceof Chain chain) {
      return chain(chain);
    }
    if (expression instanceof Call call) {
      return ResidueFunctions.compile(this, call);
    }
    if (expression instanceof Subscript subscript) {
      return subscript(subscript);
    }
    if (expression instanceof Sequence list) {
      return list(list);
    }
    throw formula.error(
        expression.position(), "None is no residue. Arrays of residues have one axis.");
  }

  Code array(Expression expression) {
    Code code = compile(expression);
    if (!code.isArray()) {
      throw formula.error(expression.position(), "An array is needed here, but this is a number.");
    }
    return code;
  }

  /** The residue of a plain integer. */
  Code integer(Expression expression) {
    IntegerCompiler.Code value = integers.compile(expression);
    return new Code(/* isArray= */ false, rows -> rows.nodes.constant(value.of(rows)));
  }

  /** The message of a bad row, which points at the formula as that of a mistake does. */
  String fault(int position, String cause) {
    return String.valueOf(formula.error(position, cause).getMessage());
  }

  /** Takes one step whose operands are ready, and says where it stands if it finds a bad row. */
  <T> T at(int position, Supplier<T> step) {
    try {
      return step.get();
    } catch (BadRowException cause) {
      throw new BadRowException(fault(position, String.valueOf(cause.getMessage())));
    }
  }

  private Code operand(Name name) {
    int place = formula.parameters().indexOf(name.name());
    if (place < 0) {
      throw formula.error(
          name.position(),
          "No operand is named '"
              + name.name()
              + "'."
              + Advice.didYouMean(name.name(), formula.parameters()));
    }
    return new Code(operands.get(place) instanceof ValueType.Array, rows -> rows.operand(place));
  }

  private Code signed(Unary unary) {
    if (unary.operator() == PrefixOperator.INVERT) {
      throw formula.error(unary.position(), "Residues have no '~'. The inverse of x is 1 / x.");
    }
    Code x = compile(unary.operand());
    return unary.operator() == PrefixOperator.PLUS
        ? x
        : new Code(
            x.isArray(), rows -> rows.nodes.subtract(rows.nodes.identity(Fold.SUM), x.of(rows)));
  }

  private Code chain(Chain chain) {
    for (Link link : chain.links()) {
      switch (link.operator()) {
        case ADD, SUBTRACT, MULTIPLY, DIVIDE -> {}
        case POWER -> {
          return power(compile(chain.first()), link);
        }
        case FLOOR_DIVIDE, REMAINDER -> {
          return ofIntegers(chain, link);
        }
        case MATRIX_MULTIPLY ->
            throw formula.error(
                link.position(), "A dot product of residues is written as sum(a * b).");
        default ->
            throw formula.error(
                link.position(),
                "Residues have + - * / and **, but no '" + link.operator().symbol() + "'.");
      }
    }
    List<Code> terms = new ArrayList<>(List.of(compile(chain.first())));
    chain.links().forEach(link -> terms.add(compile(link.operand())));
    return new Code(
        terms.stream().anyMatch(Code::isArray),
        rows -> regrouped(rows, terms.stream().map(term -> term.of(rows)).toList(), chain.links()));
  }

  /** Exact arithmetic lets a chain take one difference, or one inverse, for all its terms. */
  private Node regrouped(ResidueRows rows, List<Node> terms, List<Link> links) {
    List<Node> given = new ArrayList<>(List.of(terms.get(0)));
    List<Node> taken = new ArrayList<>();
    int length = terms.get(0).length();
    for (int i = 0; i < links.size(); i++) {
      Link link = links.get(i);
      Node term = terms.get(i + 1);
      int before = length;
      length = at(link.position(), () -> ResidueNodes.commonLength(before, term.length()));
      if (link.operator() == Operator.DIVIDE) {
        rows.requireInverses(term, cause -> fault(link.position(), cause));
      }
      boolean isTaken = link.operator() == Operator.SUBTRACT || link.operator() == Operator.DIVIDE;
      (isTaken ? taken : given).add(term);
    }
    ResidueNodes nodes = rows.nodes;
    Operator first = links.get(0).operator();
    Fold fold = first == Operator.ADD || first == Operator.SUBTRACT ? Fold.SUM : Fold.PRODUCT;
    Node whole = nodes.combine(fold, given);
    if (taken.isEmpty()) {
      return whole;
    }
    Node part = nodes.combine(fold, taken);
    return fold == Fold.SUM
        ? nodes.subtract(whole, part)
        : nodes.multiply(whole, nodes.power(part, BigInteger.ONE.negate()));
  }

  private Code power(Code base, Link link) {
    IntegerCompiler.Code exponent = integers.compile(link.operand());
    return new Code(
        base.isArray(),
        rows -> {
          Node x = base.of(rows);
          BigInteger e = exponent.of(rows);
          if (e.signum() < 0) {
            rows.requireInverses(x, cause -> fault(link.position(), cause));
          }
          return rows.nodes.power(x, e);
        });
  }

  private Code ofIntegers(Chain chain, Link link) {
    if (!integers.takes(chain)) {
      throw formula.error(
          link.position(),
          "'"
              + link.operator().symbol()
              + "' is for plain integers, as in len(x) // 2. Every result is reduced already, and '/' multiplies by an inverse.");
    }
    return integer(chain);
  }

  private Code subscript(Subscript subscript) {
    Code x = array(subscript.target());
    if (subscript.indices().size() > 1) {
      throw formula.error(
          subscript.indices().get(1).position(), "Arrays of residues have one axis.");
    }
    if (subscript.indices().get(0) instanceof Slice slice) {
      Optional<IntegerCompiler.Code> start =
          Optional.ofNullable(slice.start()).map(integers::compile);
      Optional<IntegerCompiler.Code> stop =
          Optional.ofNullable(slice.stop()).map(integers::compile);
      IntegerCompiler.Code step = integers.step(slice.step());
      return new Code(
          /* isArray= */ true,
          rows ->
              rows.arrays.slice(
                  x.of(rows),
                  start.map(bound -> bound.of(rows)).orElse(null),
                  stop.map(bound -> bound.of(rows)).orElse(null),
                  step.of(rows)));
    }
    IntegerCompiler.Code index = integers.compile(subscript.indices().get(0));
    return new Code(
        /* isArray= */ false,
        rows -> {
          Node elements = x.of(rows);
          BigInteger place = index.of(rows);
          return at(subscript.position(), () -> rows.arrays.element(elements, place));
        });
  }

  private Code list(Sequence list) {
    List<Code> items = new ArrayList<>();
    for (Expression item : list.items()) {
      items.add(compile(item));
      if (items.get(items.size() - 1).isArray()) {
        throw formula.error(
            item.position(), "A list holds numbers. Arrays are joined as concatenate((a, b)).");
      }
    }
    return joined(items);
  }

  static Code joined(List<Code> parts) {
    return new Code(
        /* isArray= */ true,
        rows -> rows.arrays.concatenate(parts.stream().map(part -> part.of(rows)).toList()));
  }
}
