package dev.twiddle.spark.internal.operator;

import dev.twiddle.spark.internal.Seqs;
import dev.twiddle.spark.internal.expression.TwiddleCall;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Complete$;
import org.apache.spark.sql.catalyst.expressions.aggregate.Partial$;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.GenerateExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;

/** Moves the Twiddle calls of physical nodes into operators below them. */
final class Lifting {
  private Lifting() {}

  static SparkPlan lift(SparkPlan plan) {
    if (plan instanceof ProjectExec project) {
      List<NamedExpression> columns = Seqs.toJava(project.projectList());
      return project.child() instanceof FilterExec filter && Calls.occurIn(filter.condition())
          ? filter(conjuncts(filter.condition()), columns, lift(filter.child()))
          : project(columns, lift(project.child()));
    }
    if (plan instanceof FilterExec filter && Calls.occurIn(filter.condition())) {
      return filter(
          conjuncts(filter.condition()),
          List.copyOf(Seqs.toJava(filter.output())),
          lift(filter.child()));
    }
    if (plan.children().isEmpty()) {
      return plan;
    }
    SparkPlan node = plan.mapChildren(Lifting::lift);
    if (expressionsOf(node).stream().noneMatch(Calls::occurIn)) {
      return node;
    }
    if (node instanceof BaseAggregateExec aggregate) {
      return aggregate(aggregate);
    }
    if (node instanceof GenerateExec || node instanceof SortExec) {
      return below(node, expressionsOf(node));
    }
    if (node instanceof TakeOrderedAndProjectExec top) {
      return below(node, Seqs.toJava(top.sortOrder()));
    }
    return explainRemaining(node);
  }

  static SparkPlan project(List<NamedExpression> columns, SparkPlan child) {
    LiftedCalls calls = new LiftedCalls(expressions(columns));
    List<NamedExpression> computed =
        columns.stream().filter(column -> !(column instanceof Attribute)).toList();
    boolean onlyCalls =
        computed.stream()
            .allMatch(
                column -> column instanceof Alias alias && alias.child() instanceof TwiddleCall);
    if (calls.count() > 0 && calls.count() == computed.size() && onlyCalls) {
      // A projection above the operator would only copy every result once more.
      return LiftedCalls.operator(columns, child);
    }
    List<NamedExpression> rest = substitute(calls, columns);
    return explainRemaining(new ProjectExec(Seqs.of(rest), calls.over(child, expressions(rest))));
  }

  /**
   * Filters by one conjunct after another, so that each guards the calls of the next. Later
   * conjuncts and the columns reuse what an earlier one computed.
   */
  private static SparkPlan filter(
      List<Expression> conjuncts, List<NamedExpression> columns, SparkPlan child) {
    if (conjuncts.isEmpty()) {
      return project(columns, child);
    }
    LiftedCalls calls = new LiftedCalls(conjuncts.subList(0, 1));
    List<Expression> conditions = conjuncts.stream().map(calls::substitute).toList();
    List<NamedExpression> outputs = substitute(calls, columns);
    int ready =
        1
            + (int)
                conditions.stream()
                    .skip(1)
                    .takeWhile(c -> Calls.unguarded(c).findAny().isEmpty())
                    .count();
    SparkPlan input =
        calls.over(
            child, Stream.concat(conditions.stream(), expressions(outputs).stream()).toList());
    Expression condition = conditions.stream().limit(ready).reduce(And::new).orElseThrow();
    return filter(
        conditions.subList(ready, conditions.size()),
        outputs,
        explainRemaining(new FilterExec(condition, input)));
  }

  /** Calls on an aggregate's results go above it, and calls on its input rows go below. */
  private static SparkPlan aggregate(BaseAggregateExec aggregate) {
    SparkPlan node = (SparkPlan) aggregate;
    List<NamedExpression> results = Seqs.toJava(aggregate.resultExpressions());
    if (expressions(results).stream().anyMatch(Calls::occurIn)) {
      List<Attribute> needed =
          expressions(results).stream()
              .flatMap(result -> Seqs.toJava(result.references().toSeq()).stream())
              .distinct()
              .toList();
      return project(results, aggregate((BaseAggregateExec) withResults(aggregate, needed)));
    }
    List<AggregateExpression> functions = Seqs.toJava(aggregate.aggregateExpressions());
    if (functions.stream().allMatch(Lifting::readsInputRows)) {
      return below(node, expressionsOf(node));
    }
    // A function that merges buffers carries its arguments, but never evaluates them.
    return node.mapExpressions(
        each ->
            each instanceof AggregateExpression function && readsInputRows(function)
                ? explainRemaining(each, node)
                : each);
  }

  private static boolean readsInputRows(AggregateExpression function) {
    return function.mode() instanceof Partial$ || function.mode() instanceof Complete$;
  }

  /** The three kinds of aggregate have no common way to copy, but all are case classes. */
  @SuppressWarnings("ReferenceEquality")
  private static SparkPlan withResults(BaseAggregateExec aggregate, List<Attribute> results) {
    SparkPlan node = (SparkPlan) aggregate;
    return node.makeCopy(
        IntStream.range(0, node.productArity())
            .mapToObj(node::productElement)
            .map(field -> field == aggregate.resultExpressions() ? Seqs.of(results) : field)
            .toArray());
  }

  /**
   * Computes the calls of some of a node's expressions below it, and leaves its output as it was.
   */
  private static SparkPlan below(SparkPlan node, List<? extends Expression> expressions) {
    LiftedCalls calls = new LiftedCalls(expressions);
    SparkPlan rewritten = node.mapExpressions(calls::substitute);
    List<Attribute> output = Seqs.toJava(node.output());
    List<Expression> users =
        Stream.concat(expressionsOf(rewritten).stream(), output.stream()).toList();
    SparkPlan input = calls.over(node.children().head(), users);
    SparkPlan lifted = explainRemaining(rewritten.withNewChildren(Seqs.of(List.of(input))));
    return lifted.output().size() == output.size()
        ? lifted
        : new ProjectExec(Seqs.of(output), lifted);
  }

  private static SparkPlan explainRemaining(SparkPlan node) {
    return node.mapExpressions(expression -> explainRemaining(expression, node));
  }

  private static Expression explainRemaining(Expression expression, SparkPlan node) {
    return Calls.explainRemaining(expression, node.nodeName() + " evaluates it row by row");
  }

  private static List<Expression> conjuncts(Expression condition) {
    return condition instanceof And and
        ? Stream.concat(conjuncts(and.left()).stream(), conjuncts(and.right()).stream()).toList()
        : List.of(condition);
  }

  private static List<NamedExpression> substitute(
      LiftedCalls calls, List<NamedExpression> columns) {
    return expressions(columns).stream()
        .map(column -> (NamedExpression) calls.substitute(column))
        .toList();
  }

  private static List<Expression> expressions(List<NamedExpression> columns) {
    return columns.stream().map(Expression.class::cast).toList();
  }

  private static List<Expression> expressionsOf(SparkPlan node) {
    return Seqs.toJava(node.expressions());
  }
}
