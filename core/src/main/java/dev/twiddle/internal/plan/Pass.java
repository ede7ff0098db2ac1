package dev.twiddle.internal.plan;

import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Table;
import dev.twiddle.internal.ring.Ring;
import java.util.List;
import java.util.stream.Stream;

/**
 * One kernel. Its values are graphs with no transform in them, whose inputs are the plan's buffers.
 */
public sealed interface Pass {
  /** The slot by which a store reads the lines that its own pass has transformed. */
  int TRANSFORMED = -1;

  /** The buffer that this pass fills. */
  Node.Input target();

  /** The graphs that this pass evaluates. */
  List<Node> values();

  default Stream<Table> tables() {
    return leaves(Node.Constant.class).map(Node.Constant::table);
  }

  default Stream<Node.Input> sources() {
    return leaves(Node.Input.class).filter(input -> input.slot() != TRANSFORMED);
  }

  private <N extends Node> Stream<N> leaves(Class<N> kind) {
    return values().stream().flatMap(value -> Nodes.all(kind, value).stream());
  }

  /** Element-wise steps and gathers that had no transform to ride in. */
  record Pointwise(Node value, Node.Input target) implements Pass {
    @Override
    public List<Node> values() {
      return List.of(value);
    }
  }

  /** Loads lines, runs their stages, and stores them. */
  record Butterflies(Lines lines, Access load, List<Stage> stages, Access store, Node.Input target)
      implements Pass {
    public Ring ring() {
      return stages.get(0).root().ring();
    }

    public int points() {
      return (int) stages.get(0).root().order();
    }

    /** Whether the store reads other elements of the line than the one at its own position. */
    public boolean storeGathers() {
      return Fusion.gathersFromTransformed(store.value());
    }

    /** The number of elements that are stored for each line. */
    public int storedPoints() {
      return lines.areWholeRows() ? target.length() : points();
    }

    @Override
    public List<Node> values() {
      return List.of(load.value(), store.value());
    }

    @Override
    public Stream<Table> tables() {
      return Stream.concat(
          Pass.super.tables(), stages.stream().filter(Stage::hasTwiddles).map(Stage::twiddles));
    }
  }

  /**
   * A load or a store.
   *
   * @param position where in the row each element of each line lies
   * @param strided whether neighbours in memory belong to different lines
   */
  record Access(Node value, Index position, boolean strided) {}
}
