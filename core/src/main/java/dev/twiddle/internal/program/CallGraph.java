package dev.twiddle.internal.program;

import dev.twiddle.internal.function.MatrixFunction;
import dev.twiddle.internal.function.Raggedness;
import dev.twiddle.internal.value.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some outputs of one operator, with each of their terms listed once. */
public final class CallGraph {
  private final List<Term> outputs;
  private final Set<Term> terms = new LinkedHashSet<>();
  private final List<Term.Column> columns;
  private final List<Term.Call> calls;
  private final Map<Term, List<Term.Call>> readers = new HashMap<>();
  private final int hash;

  public CallGraph(List<Term> outputs) {
    this.outputs = List.copyOf(outputs);
    outputs.forEach(this::collect);
    this.columns = all(Term.Column.class);
    this.calls = all(Term.Call.class);
    this.hash = outputs.hashCode();
    for (Term.Call call : calls) {
      call.operands()
          .forEach(term -> readers.computeIfAbsent(term, any -> new ArrayList<>()).add(call));
    }
  }

  public static CallGraph of(Term output) {
    return new CallGraph(List.of(output));
  }

  public List<Term> outputs() {
    return outputs;
  }

  /** From left to right. */
  public List<Term.Column> columns() {
    return columns;
  }

  /** Each call comes after those that it takes. */
  public List<Term.Call> calls() {
    return calls;
  }

  /** The calls that take a term directly. */
  public List<Term.Call> readersOf(Term term) {
    return readers.getOrDefault(term, List.of());
  }

  public boolean contains(Term term) {
    return terms.contains(term);
  }

  long literalBytes() {
    return all(Term.Literal.class).stream().mapToLong(literal -> literal.table().bytes()).sum();
  }

  /** The places, among the columns, of those for whose every length one graph serves. */
  public List<Integer> raggedColumns() {
    return IntStream.range(0, columns.size())
        .filter(i -> mayBeRagged(columns.get(i)))
        .boxed()
        .toList();
  }

  private boolean mayBeRagged(Term.Column column) {
    return column.type() instanceof ValueType.Array array
        && !array.isMatrix()
        && takeAnyLength(column);
  }

  /** Whether all that depends on a term's length can take that at run time. */
  private boolean takeAnyLength(Term term) {
    for (Term.Call call : readersOf(term)) {
      for (int operand = 0; operand < call.operands().size(); operand++) {
        Raggedness answer =
            call.operands().get(operand).equals(term)
                ? raggedness(call, operand)
                : Raggedness.FIXED_RESULT;
        if (answer == Raggedness.NEEDS_THE_LENGTH
            || (answer == Raggedness.RAGGED_RESULT && !takeAnyLength(call))) {
          return false;
        }
      }
    }
    return all(Term.Field.class).stream()
        .filter(field -> field.struct().equals(term))
        .allMatch(this::takeAnyLength);
  }

  private static Raggedness raggedness(Term.Call call, int operand) {
    if (call.function() instanceof MatrixFunction
        || call.operands().stream().noneMatch(each -> each.type().hasOuterAxis())) {
      return call.function().raggedness(operand);
    }
    // A function of each line takes any count of lines. A signal beside a matrix is repeated for
    // each line, and lines lie a fixed length apart.
    return call.operands().get(operand).type().hasOuterAxis()
        ? Raggedness.RAGGED_RESULT
        : Raggedness.NEEDS_THE_LENGTH;
  }

  /** Whether a row has a NULL among the arguments that these outputs need. */
  public boolean meetsNull(Arguments row) {
    for (Term.Column column : columns) {
      if (row.operands().get(column.slot()) == null) {
        return true;
      }
    }
    for (Term.Call call : calls) {
      if (row.options().get(call.optionSlot()) == null) {
        return true;
      }
    }
    return false;
  }

  /** The name of a user's kernel that only a device can run. */
  public Optional<String> stepWithoutJvmForm() {
    return calls.stream()
        .flatMap(call -> call.function().stepWithoutJvmForm().stream())
        .findFirst();
  }

  private void collect(Term term) {
    if (!terms.contains(term)) {
      term.operands().forEach(this::collect);
      terms.add(term);
    }
  }

  private <T extends Term> List<T> all(Class<T> kind) {
    return terms.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CallGraph that && hash == that.hash && outputs.equals(that.outputs);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
