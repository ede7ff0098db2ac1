package dev.twiddle.spark.internal.expression;

import dev.twiddle.internal.backend.DeviceProvider;
import dev.twiddle.internal.backend.Metrics;
import dev.twiddle.internal.batch.Batch;
import dev.twiddle.internal.batch.PendingValue;
import dev.twiddle.internal.function.FormulaFunction;
import dev.twiddle.internal.program.Term;
import dev.twiddle.internal.settings.AmbientSettings;
import dev.twiddle.internal.settings.Setting;
import dev.twiddle.internal.settings.Settings;
import dev.twiddle.internal.user.UserStep;
import dev.twiddle.internal.value.ValueType;
import dev.twiddle.spark.internal.Seqs;
import dev.twiddle.spark.internal.codec.ResultWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/**
 * A call of any function that has a graph. The planner lifts it into the batching operator; where
 * it cannot, the call evaluates itself on the JVM, a row at a time.
 */
public final class TwiddleCall extends Call {
  private static final long serialVersionUID = 1;
  private static final Settings ON_THE_JVM = Settings.of(Map.of(Setting.BACKEND.key(), "jvm"));

  private final Callee callee;
  private final String whyNotBatched;
  private transient @Nullable CallTerms terms;
  private transient @Nullable ValueType type;

  /**
   * Makes a call.
   *
   * @param whyNotBatched for {@code explain}, or empty
   */
  public TwiddleCall(
      Callee callee, Seq<Expression> children, String whyNotBatched, boolean hasExactType) {
    super(children, hasExactType);
    this.callee = callee;
    this.whyNotBatched = whyNotBatched;
  }

  public TwiddleCall notBatched(String reason) {
    return new TwiddleCall(callee, children(), reason, hasExactType);
  }

  /** Whether a child is an operand whose value can stay in the graph. */
  @SuppressWarnings("ReferenceEquality")
  public boolean fusesWith(Expression argument) {
    return operands().stream().anyMatch(operand -> operand == argument)
        && typeInGraph(argument).filter(callee.function().domain()::takes).isPresent();
  }

  /**
   * Of a call or a field of one, unless the host makes its value. Values also pass through Spark's
   * types between an exact function and a floating one.
   */
  private Optional<ValueType> typeInGraph(Expression tree) {
    if (tree instanceof GetStructField field) {
      return typeInGraph(field.child()).map(struct -> struct.field(field.ordinal()));
    }
    return tree instanceof TwiddleCall call
            && !call.callee.function().finishesOnHost()
            && call.callee.function().domain().isExact() == callee.function().domain().isExact()
        ? Optional.of(call.valueType())
        : Optional.empty();
  }

  List<Expression> operands() {
    return arguments.subList(0, callee.operandCount());
  }

  List<Expression> rowOptions() {
    return arguments.subList(callee.operandCount(), arguments.size());
  }

  /** Whether the function is Twiddle's own. A user's step may have effects, or fail in any way. */
  public boolean isBuiltIn() {
    return !(callee.function() instanceof UserStep);
  }

  Callee callee() {
    return callee;
  }

  @Override
  ValueType valueType() {
    if (type == null) {
      List<ValueType> types = new ArrayList<>();
      for (Expression operand : operands()) {
        types.add(callee.reader(types.size(), operand.dataType()).type());
      }
      type = Term.Call.resultType(callee.function(), types);
    }
    return type;
  }

  /** Whether this call or one within it is a user's kernel that has no form for the JVM. */
  private boolean needsDevice() {
    return callee.function().stepWithoutJvmForm().isPresent()
        || operands().stream()
            .filter(this::fusesWith)
            .anyMatch(
                operand ->
                    ((TwiddleCall) operand.find(TwiddleCall.class::isInstance).get())
                        .needsDevice());
  }

  @Override
  public @Nullable Object eval(InternalRow row) {
    if (terms == null) {
      terms = new CallTerms(List.of(this));
    }
    Settings settings =
        needsDevice() ? Settings.of(AmbientSettings.INSTALLED.current()) : ON_THE_JVM;
    try (Batch batch =
        new Batch(terms.outputs(), settings, DeviceProvider.INSTALLED, Metrics.IGNORED)) {
      PendingValue value = batch.add(terms.read(row)).get(0);
      batch.run();
      return new ResultWriter(dataType()).write(value.get());
    }
  }

  @Override
  public Expression withExactType() {
    return new TwiddleCall(callee, children(), whyNotBatched, true);
  }

  @Override
  public boolean nullable() {
    return callee.lenient() || arguments.stream().anyMatch(Expression::nullable);
  }

  @Override
  public String prettyName() {
    return SqlFunction.nameOf(callee.function().sqlName(), callee.lenient());
  }

  @Override
  String print(List<String> children) {
    if (callee.function() instanceof FormulaFunction formula) {
      List<String> operands = children.subList(0, callee.operandCount());
      List<String> all =
          formula.asSql(operands, children.subList(operands.size(), children.size()));
      return prettyName() + "(" + String.join(", ", all) + ")";
    }
    return print(children, callee.options(), callee.function().options());
  }

  @Override
  public String toString() {
    return super.toString()
        + (whyNotBatched.isEmpty()
            ? ""
            : " [" + (needsDevice() ? "" : "on the JVM, ") + "not batched: " + whyNotBatched + "]");
  }

  /** The note for {@code explain} is no part of a call's meaning. */
  @Override
  public Expression canonicalized() {
    return new TwiddleCall(
        callee,
        Seqs.of(arguments.stream().map(Expression::canonicalized).toList()),
        "",
        hasExactType);
  }

  @Override
  protected Expression withArguments(Seq<Expression> newArguments) {
    return new TwiddleCall(callee, newArguments, whyNotBatched, hasExactType);
  }

  @Override
  public List<Object> product() {
    return List.of(callee, children(), whyNotBatched, hasExactType);
  }
}
