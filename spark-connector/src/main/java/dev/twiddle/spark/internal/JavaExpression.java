package dev.twiddle.spark.internal;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/** What Catalyst expects of a Scala case class, for an expression written in Java. */
public abstract class JavaExpression extends Expression implements CaseClass, Serializable {
  private static final long serialVersionUID = 1;

  public final List<Expression> arguments;

  protected JavaExpression(Seq<Expression> arguments) {
    this.arguments = Seqs.toJava(arguments);
  }

  protected abstract Expression withArguments(Seq<Expression> newArguments);

  @Override
  public scala.collection.immutable.List<Expression> children() {
    return Seqs.of(arguments);
  }

  /** Overrides in Scala 2.12. */
  @SuppressWarnings("MissingOverride")
  public Expression withNewChildrenInternal(scala.collection.IndexedSeq<Expression> newChildren) {
    return withArguments(newChildren);
  }

  /** Overrides in Scala 2.13. */
  @SuppressWarnings("MissingOverride")
  public Expression withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<Expression> newChildren) {
    return withArguments(newChildren);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JavaExpression expression && product().equals(expression.product());
  }

  @Override
  public int hashCode() {
    return product().hashCode();
  }
}
