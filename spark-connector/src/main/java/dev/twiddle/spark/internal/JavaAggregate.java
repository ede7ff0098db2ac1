package dev.twiddle.spark.internal;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.ImperativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/**
 * What Catalyst expects of an aggregate written in Java, whose state is a {@code B}. A subclass's
 * constructor takes its own settings, which {@link #settings} lists, and then this one's arguments.
 */
public abstract class JavaAggregate<B> extends TypedImperativeAggregate<B>
    implements CaseClass, Serializable {
  private static final long serialVersionUID = 1;

  protected final List<Expression> arguments;
  private final int mutableOffset;
  private final int inputOffset;

  protected JavaAggregate(Seq<Expression> arguments, int mutableOffset, int inputOffset) {
    this.arguments = Seqs.toJava(arguments);
    this.mutableOffset = mutableOffset;
    this.inputOffset = inputOffset;
  }

  protected abstract List<Object> settings();

  protected abstract ImperativeAggregate copy(
      Seq<Expression> newArguments, int newMutableOffset, int newInputOffset);

  @Override
  public List<Object> product() {
    return Stream.concat(settings().stream(), Stream.of(children(), mutableOffset, inputOffset))
        .toList();
  }

  /** A plan's text shows the arguments alone. */
  @Override
  public scala.collection.Iterator<Object> stringArgs() {
    return Seqs.<Object>of(arguments).iterator();
  }

  /** A group may have no rows. */
  @Override
  public boolean nullable() {
    return true;
  }

  @Override
  public int mutableAggBufferOffset() {
    return mutableOffset;
  }

  @Override
  public int inputAggBufferOffset() {
    return inputOffset;
  }

  @Override
  public ImperativeAggregate withNewMutableAggBufferOffset(int offset) {
    return copy(children(), offset, inputOffset);
  }

  @Override
  public ImperativeAggregate withNewInputAggBufferOffset(int offset) {
    return copy(children(), mutableOffset, offset);
  }

  @Override
  public scala.collection.immutable.List<Expression> children() {
    return Seqs.of(arguments);
  }

  /** Overrides in Scala 2.12. */
  @SuppressWarnings("MissingOverride")
  public Expression withNewChildrenInternal(scala.collection.IndexedSeq<Expression> newChildren) {
    return copy(newChildren, mutableOffset, inputOffset);
  }

  /** Overrides in Scala 2.13. */
  @SuppressWarnings("MissingOverride")
  public Expression withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<Expression> newChildren) {
    return copy(newChildren, mutableOffset, inputOffset);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JavaAggregate<?> that && product().equals(that.product());
  }

  @Override
  public int hashCode() {
    return product().hashCode();
  }
}
