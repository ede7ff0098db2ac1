package dev.twiddle.spark.internal.expression;

import static java.util.stream.Collectors.joining;

import dev.twiddle.internal.backend.DeviceProvider;
import dev.twiddle.internal.backend.Metrics;
import dev.twiddle.internal.batch.Batch;
import dev.twiddle.internal.batch.Outcome;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.settings.Setting;
import dev.twiddle.internal.settings.Settings;
import dev.twiddle.spark.internal.Seqs;
import dev.twiddle.spark.internal.codec.ResultWriter;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/**
 * A call of any Twiddle function. The planner lifts it into the batching operator; where it cannot,
 * the call evaluates itself on the JVM, a row at a time.
 *
 * <p>Catalyst expects a Scala case class, so the {@code product} methods list the constructor's
 * arguments in their order.
 */
public final class TwiddleCall extends Expression implements CodegenFallback, Serializable {
  private static final long serialVersionUID = 1;

  private static final Settings ON_THE_JVM = Settings.of(Map.of(Setting.BACKEND.key(), "jvm"));

  private final Callee callee;
  private final List<Expression> children;
  private final String whyNotBatched;
  private transient @Nullable CallChain chain;

  /**
   * Makes a call whose children are its operands and then its per-row sizes.
   *
   * @param whyNotBatched for {@code explain}, or empty
   */
  public TwiddleCall(Callee callee, Seq<Expression> children, String whyNotBatched) {
    this.callee = callee;
    this.children = Seqs.toJava(children);
    this.whyNotBatched = whyNotBatched;
  }

  public TwiddleCall notBatched(String reason) {
    return new TwiddleCall(callee, children(), reason);
  }

  /** Whether an operand's result can stay in the batch. Residues that feed an FFT cannot. */
  public boolean fusesWith(TwiddleCall operand) {
    return (callee.function().domain() == RowFunction.Domain.INTEGER)
        != operand.chain().term().type().isFloating();
  }

  Callee callee() {
    return callee;
  }

  private CallChain chain() {
    if (chain == null) {
      chain = CallChain.of(this);
    }
    return chain;
  }

  @Override
  public @Nullable Object eval(InternalRow row) {
    try (Batch batch =
        new Batch(List.of(chain().term()), ON_THE_JVM, DeviceProvider.INSTALLED, Metrics.IGNORED)) {
      Outcome outcome = batch.add(0, chain().read(row));
      batch.run();
      return new ResultWriter().write(outcome.get());
    }
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode code) {
    return CodegenFallback.super.doGenCode(context, code);
  }

  @Override
  public DataType dataType() {
    return ResultWriter.sparkType(chain().term().type());
  }

  @Override
  public boolean nullable() {
    return callee.lenient() || children.stream().anyMatch(Expression::nullable);
  }

  /**
   * Keeps the optimizer from moving a filter on this call to rows that a join would have removed.
   * Even a twin's operands may fail. It overrides from Spark 4 on.
   */
  @SuppressWarnings("MissingOverride")
  public boolean throwable() {
    return true;
  }

  @Override
  public String prettyName() {
    return callee.name();
  }

  @Override
  public String sql() {
    return print(Expression::sql);
  }

  @Override
  public String toString() {
    String call = print(Expression::toString);
    return whyNotBatched.isEmpty()
        ? call
        : call + " [on the JVM, not batched: " + whyNotBatched + "]";
  }

  private String print(Function<Expression, String> child) {
    return Stream.concat(children.stream().map(child), callee.function().options().stream())
        .collect(joining(", ", prettyName() + "(", ")"));
  }

  @Override
  public scala.collection.immutable.List<Expression> children() {
    return Seqs.of(children);
  }

  /** Overrides in Scala 2.12. */
  @SuppressWarnings("MissingOverride")
  public Expression withNewChildrenInternal(scala.collection.IndexedSeq<Expression> newChildren) {
    return new TwiddleCall(callee, newChildren, whyNotBatched);
  }

  /** Overrides in Scala 2.13. */
  @SuppressWarnings("MissingOverride")
  public Expression withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<Expression> newChildren) {
    return new TwiddleCall(callee, newChildren, whyNotBatched);
  }

  /** The note for {@code explain} is no part of a call's meaning. */
  @Override
  public Expression canonicalized() {
    return new TwiddleCall(
        callee, Seqs.of(children.stream().map(Expression::canonicalized).toList()), "");
  }

  private List<Object> product() {
    return List.of(callee, children(), whyNotBatched);
  }

  @Override
  public int productArity() {
    return product().size();
  }

  @Override
  public Object productElement(int index) {
    return product().get(index);
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof TwiddleCall;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TwiddleCall call && product().equals(call.product());
  }

  @Override
  public int hashCode() {
    return product().hashCode();
  }
}
