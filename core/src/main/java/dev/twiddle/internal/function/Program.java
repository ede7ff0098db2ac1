package dev.twiddle.internal.function;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.plan.Bluestein;
import dev.twiddle.internal.plan.HalfLength;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A term lowered for rows of one shape. Two programs are equal if those two things are. */
public final class Program {
  private final Term.Call term;
  private final RowShape shape;
  private final List<Node.Input> inputs;
  private final Node graph;
  private final KernelFamily kernels;
  private final boolean cheaperOnTheJvm;

  /** What programs that run on the same kernels have in common, however their rows are padded. */
  public record KernelFamily(Term term, List<Long> transformLengths) {}

  /**
   * Checks and lowers a term. It allocates nothing of the row's size.
   *
   * @throws Rejection if a function cannot take this shape
   */
  public Program(Term.Call term, RowShape shape) {
    this.term = term;
    this.shape = shape;
    this.graph = lower(term, new ArrayDeque<>(shape.sizes()));
    this.inputs =
        Nodes.all(Node.Input.class, graph).stream()
            .sorted(Comparator.comparingInt(Node.Input::slot))
            .toList();
    this.kernels =
        new KernelFamily(
            term,
            Nodes.all(Node.Transform.class, graph).stream()
                .map(HalfLength::complexPoints)
                .map(Bluestein::deviceLength)
                .toList());
    this.cheaperOnTheJvm =
        kernels.transformLengths().isEmpty()
            && Nodes.all(Node.class, graph).stream()
                .anyMatch(
                    node ->
                        node instanceof Node.Shortcut
                            || (node instanceof Node.Opaque opaque
                                && opaque.call().step().kernel() == null));
  }

  private Node lower(Term.Call call, Queue<List<Long>> sizes) {
    try {
      List<Node> operands = new ArrayList<>();
      for (Term operand : call.operands()) {
        operands.add(
            operand instanceof Term.Call inner
                ? lower(inner, sizes)
                : input((Term.Operand) operand));
      }
      return call.function().lower(operands, sizes.remove());
    } catch (BadRowException cause) {
      throw call.reject(cause);
    }
  }

  private Node input(Term.Operand operand) {
    int length = shape.lengths().get(operand.slot());
    if (length == 0) {
      throw new BadRowException("the array is empty");
    }
    RowLimit.check("an operand", operand.type(), length);
    return new Node.Input(operand.slot(), operand.type(), length);
  }

  /** The graph's inputs, by slot: the operands, and then any that a function adds. */
  public List<Node.Input> inputs() {
    return inputs;
  }

  public Node graph() {
    return graph;
  }

  /** Whether the JVM has a shortcut for all of the work, or must do it anyway. */
  public boolean isCheaperOnTheJvm() {
    return cheaperOnTheJvm;
  }

  /** The name of a user's kernel that only a device can run. */
  public Optional<String> stepWithoutJvmForm() {
    return term.stepWithoutJvmForm();
  }

  public KernelFamily kernels() {
    return kernels;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Program that && term.equals(that.term) && shape.equals(that.shape);
  }

  @Override
  public int hashCode() {
    return 31 * term.hashCode() + shape.hashCode();
  }
}
