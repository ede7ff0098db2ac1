package dev.twiddle.internal.graph;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Everything that is computed for one row: some outputs, and the nodes that they share. */
public final class Graph {
  private final List<Node> outputs;

  public Graph(List<Node> outputs) {
    this.outputs = List.copyOf(outputs);
  }

  public static Graph of(Node output) {
    return new Graph(List.of(output));
  }

  public List<Node> outputs() {
    return outputs;
  }

  @SuppressWarnings("ReferenceEquality")
  public boolean hasOutput(Node node) {
    return outputs.stream().anyMatch(output -> output == node);
  }

  /** Every node of one kind, once, with operands before their users. */
  public <N extends Node> List<N> all(Class<N> kind) {
    List<Node> found = new ArrayList<>();
    Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    outputs.forEach(output -> collect(output, seen, found));
    return found.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** By slot. */
  public List<Node.Input> inputs() {
    return all(Node.Input.class).stream()
        .distinct()
        .sorted(Comparator.comparingInt(Node.Input::slot))
        .toList();
  }

  public List<RaggedAxis> raggedAxes() {
    return all(Node.class).stream().map(Node::axis).filter(Objects::nonNull).distinct().toList();
  }

  /** Whether an output needs a node by some way that does not pass through {@code avoided}. */
  public boolean reaches(Node wanted, Node avoided) {
    Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    seen.add(avoided);
    outputs.forEach(output -> collect(output, seen, new ArrayList<>()));
    seen.remove(avoided);
    return seen.contains(wanted);
  }

  /** This graph with a substitute for one of its nodes. */
  public Graph replace(Node old, Node substitute) {
    IdentityHashMap<Node, Node> done = new IdentityHashMap<>();
    done.put(old, substitute);
    return rewrite(UnaryOperator.identity(), done);
  }

  /** Applies a rule to every node, operands first. What was shared stays shared. */
  public Graph rewrite(UnaryOperator<Node> rule) {
    return rewrite(rule, new IdentityHashMap<>());
  }

  /** This graph with one node for each set of nodes that do the same to the same operands. */
  public Graph withEqualNodesMerged() {
    IdentityHashMap<Node, Node> stubs = new IdentityHashMap<>();
    Map<Node, Node> byStep = new HashMap<>();
    return rewrite(
        node -> {
          // With numbered stubs for operands, a comparison does not walk down the graph.
          List<Node> numbered = node.operands().stream().map(stubs::get).toList();
          Node merged = byStep.computeIfAbsent(node.withOperands(numbered), step -> node);
          stubs.putIfAbsent(merged, Node.Input.holding(stubs.size(), node));
          return merged;
        });
  }

  private Graph rewrite(UnaryOperator<Node> rule, IdentityHashMap<Node, Node> done) {
    for (Node node : all(Node.class)) {
      if (!done.containsKey(node)) {
        done.put(
            node, rule.apply(node.withOperands(node.operands().stream().map(done::get).toList())));
      }
    }
    return new Graph(outputs.stream().map(done::get).toList());
  }

  /**
   * Every node with numbered stubs for its operands. Graphs compare by these in linear time, where
   * nodes would compare a shared operand again for each way to it.
   */
  List<Node> steps() {
    IdentityHashMap<Node, Node> stubs = new IdentityHashMap<>();
    List<Node> steps = new ArrayList<>();
    for (Node node : all(Node.class)) {
      steps.add(node.withOperands(node.operands().stream().map(stubs::get).toList()));
      stubs.put(node, Node.Input.holding(stubs.size(), node));
    }
    return steps;
  }

  private static void collect(Node node, Set<Node> seen, List<Node> found) {
    if (seen.add(node)) {
      for (Node operand : node.operands()) {
        collect(operand, seen, found);
      }
      found.add(node);
    }
  }
}
