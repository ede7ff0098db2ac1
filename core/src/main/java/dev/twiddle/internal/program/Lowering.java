package dev.twiddle.internal.program;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.function.Invocation;
import dev.twiddle.internal.function.Lowered;
import dev.twiddle.internal.function.MatrixFunction;
import dev.twiddle.internal.function.OptionValue;
import dev.twiddle.internal.function.Parameter;
import dev.twiddle.internal.function.PerRow;
import dev.twiddle.internal.function.RowFunction;
import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Op;
import dev.twiddle.internal.graph.RaggedAxis;
import dev.twiddle.internal.ring.ElementType;
import dev.twiddle.internal.ring.Real;
import dev.twiddle.internal.value.ArrayValue;
import dev.twiddle.internal.value.RowLimit;
import dev.twiddle.internal.value.ValueType;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Lowers the terms of a call graph, each once, for rows of one shape. */
final class Lowering {
  /** The inputs so far, by slot: first the columns, and then those that functions add. */
  final List<Source> sources = new ArrayList<>();

  final List<Check> checks = new ArrayList<>();
  final List<ResultCheck> resultChecks = new ArrayList<>();

  /** What a row's lengths must meet, if the shape is ragged. */
  final List<Index> conditions = new ArrayList<>();

  private final CallGraph calls;
  private final RowShape shape;
  private final Map<Term, Lowered> done = new HashMap<>();

  /** Where an input of the graph comes from. */
  sealed interface Source {
    /** An operand of the row, with the calls that take it. */
    record OfColumn(Term.Column column, List<Term.Call> readers) implements Source {}

    /** Numbers that the host works out. */
    record OfHost(BiConsumer<PerRow.Row, ByteBuffer> filler) implements Source {}
  }

  /** A check of each row's options, and the call that answers for it. */
  record Check(Term.Call call, Consumer<PerRow.Row> test) {}

  /** The same of a node's values. */
  record ResultCheck(Term.Call call, Node evidence, Consumer<ArrayValue> test) {}

  /** Throws a {@link Rejection} if a function cannot take this shape. */
  Lowering(CallGraph calls, RowShape shape) {
    this.calls = calls;
    this.shape = shape;
    for (Term.Column column : calls.columns()) {
      sources.add(new Source.OfColumn(column, calls.readersOf(column)));
    }
    for (int i = 0; i < calls.calls().size(); i++) {
      Term.Call call = calls.calls().get(i);
      try {
        done.put(call, lowerCall(call, shape.calls().get(i)));
      } catch (BadRowException cause) {
        throw call.reject(cause);
      }
    }
  }

  /** Calls have been lowered already, in their order. */
  Lowered lowered(Term term) {
    Lowered value = done.get(term);
    if (value == null) {
      if (term instanceof Term.Column column) {
        value = column(column);
      } else if (term instanceof Term.Literal literal) {
        value = Lowered.vector(new Node.Constant(literal.table()));
      } else {
        value = field((Term.Field) term);
      }
      done.put(term, value);
    }
    return value;
  }

  private Lowered column(Term.Column column) {
    int slot = calls.columns().indexOf(column);
    RowShape.Extent extent = shape.extents().get(slot);
    if (extent.equals(RowShape.Extent.RAGGED)) {
      RaggedAxis axis = RaggedAxis.ofOperand(slot);
      conditions.add(axis.extent().atLeast(1).times(axis.extent().below(axis.capacity() + 1L)));
      return Lowered.vector(
          new Node.Input(slot, column.type().element().inGraph(), axis.capacity(), axis));
    }
    ValueType type = column.type();
    RowLimit.check("an operand", type.element(), extent.length());
    Lowered.Array array =
        new Lowered.Array(
            new Node.Input(slot, type.element().inGraph(), extent.length()),
            type.hasOuterAxis() ? OptionalInt.of(extent.lines()) : OptionalInt.empty(),
            null);
    if (!(type instanceof ValueType.Struct)) {
      return array;
    }
    Lowered freq =
        new Lowered.Axis(array.width(), /* isGrid= */ false, row -> row.frequencies(column.slot()));
    return new Lowered.Struct(List.of(freq, array));
  }

  private Lowered field(Term.Field field) {
    Lowered whole = lowered(field.struct());
    if (whole instanceof Lowered.Array complex) {
      Op part = field.ordinal() == 0 ? Op.Basic.REAL_PART : Op.Basic.IMAGINARY_PART;
      return new Lowered.Array(Nodes.map(part, complex.node()), complex.lines(), complex.gain());
    }
    return ((Lowered.Struct) whole).fields().get(field.ordinal());
  }

  private Lowered lowerCall(Term.Call call, RowShape.OfCall shape) {
    RowFunction function = call.function();
    for (Term operand : call.operands()) {
      if (operand instanceof Term.Literal literal) {
        function.checkValues(literal.table().type(), literal.table().row());
      }
    }
    List<Lowered> whole = call.operands().stream().map(this::lowered).map(this::inGraph).toList();
    if (!function.takesEmptyArrays()
        && whole.stream().anyMatch(operand -> operand.reads().isEmpty())) {
      throw new BadRowException("the array is empty");
    }
    LastAxis.OfLines lowering =
        (operands, forAllLines) ->
            function.lower(new CallInvocation(call, operands, shape, forAllLines));
    return function instanceof MatrixFunction
        ? lowering.lower(whole, UnaryOperator.identity())
        : LastAxis.apply(whole, lowering);
  }

  /** An array with what its epilogue would have done moved into the graph, for another function. */
  private Lowered inGraph(Lowered value) {
    if (value instanceof Lowered.Scalar scalar) {
      return Lowered.vector(scalar.node());
    }
    if (value instanceof Lowered.Axis axis) {
      return Lowered.vector(
          input(
              Real.DOUBLE,
              axis.length(),
              (row, target) -> target.put(axis.finish(row, Collections.emptyIterator()).row())));
    }
    if (!(value instanceof Lowered.Array array) || array.gain() == null) {
      return value;
    }
    Node node = array.node();
    Real precision = Real.precisionOf(node.type());
    Node gain =
        input(
            precision,
            1,
            (row, target) -> new ArrayValue(precision, target).setReal(0, array.gainOf(row)));
    Node factors = Nodes.gather(gain, Index.of(0), node.length());
    return new Lowered.Array(
        Nodes.eachPart(node, part -> Nodes.map(Op.Basic.MULTIPLY, part, factors)),
        array.lines(),
        null);
  }

  private Node input(ElementType type, int length, BiConsumer<PerRow.Row, ByteBuffer> filler) {
    sources.add(new Source.OfHost(filler));
    return new Node.Input(sources.size() - 1, type, length);
  }

  /** One call, as its function sees it. */
  private final class CallInvocation implements Invocation {
    private final Term.Call call;
    private final List<Lowered> operands;
    private final RowShape.OfCall shape;
    private final UnaryOperator<Node> forAllLines;

    CallInvocation(
        Term.Call call,
        List<Lowered> operands,
        RowShape.OfCall shape,
        UnaryOperator<Node> forAllLines) {
      this.forAllLines = forAllLines;
      this.call = call;
      this.operands = operands;
      this.shape = shape;
    }

    @Override
    public List<Node> signals() {
      return operands().stream().map(Lowered.Array::node).toList();
    }

    @Override
    public List<Lowered.Array> operands() {
      return operands.stream().map(Lowered.Array.class::cast).toList();
    }

    @Override
    public Lowered.Struct spectrum() {
      return (Lowered.Struct) operands.get(0);
    }

    @Override
    public List<Long> sizes() {
      return shape.sizes();
    }

    @Override
    public Optional<OptionValue> find(Parameter option) {
      return Optional.ofNullable(shape.values().get(option.name()));
    }

    @Override
    public boolean hasScalars() {
      return shape.scalars() > 0;
    }

    @Override
    public PerRow<Double> scalar(int index) {
      int slot = call.optionSlot();
      return row -> row.options(slot).scalars().get(index).doubleValue();
    }

    @Override
    public PerRow<BigInteger> integer(int index) {
      int slot = call.optionSlot();
      return row -> (BigInteger) row.options(slot).scalars().get(index);
    }

    @Override
    public void require(Index condition) {
      conditions.add(condition);
    }

    @Override
    public void check(Consumer<PerRow.Row> test) {
      checks.add(new Check(call, test));
    }

    @Override
    public void check(Node evidence, Consumer<ArrayValue> test) {
      resultChecks.add(new ResultCheck(call, forAllLines.apply(evidence), test));
    }

    @Override
    public Node input(ElementType type, int length, BiConsumer<PerRow.Row, ByteBuffer> filler) {
      return Lowering.this.input(type, length, filler);
    }
  }
}
