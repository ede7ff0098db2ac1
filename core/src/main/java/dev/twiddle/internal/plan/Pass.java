package dev.twiddle.internal.plan;

import static dev.twiddle.internal.graph.Index.Variable.BLOCK;
import static dev.twiddle.internal.graph.Index.Variable.FIRST_COLUMN;
import static dev.twiddle.internal.graph.Index.Variable.LANE;
import static dev.twiddle.internal.graph.Index.Variable.POINT;

import dev.twiddle.internal.graph.Index;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.Recursion;
import dev.twiddle.internal.graph.StaticBuffer;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.ring.Ring;
import dev.twiddle.internal.user.KernelArgument;
import dev.twiddle.internal.user.Port;
import dev.twiddle.internal.user.UserStep;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** One kernel. Its values are graphs of pointwise steps, whose inputs are the plan's buffers. */
public sealed interface Pass {
  /** The slot by which a store reads what its own pass has computed. */
  int TRANSFORMED = -1;

  /** The buffer that this pass fills. */
  Node.Input target();

  /** The graphs that this pass evaluates. */
  List<Node> values();

  default Stream<StaticBuffer> staticBuffers() {
    return Stream.concat(
        leaves(Node.Constant.class).map(Node.Constant::table),
        leaves(Node.Banded.class).flatMap(product -> product.bands().tables().stream()));
  }

  /** The most rows that one launch can take. */
  default int mostRows() {
    return Integer.MAX_VALUE;
  }

  default Stream<Node.Input> sources() {
    return leaves(Node.Input.class).filter(input -> input.slot() != TRANSFORMED);
  }

  private <N extends Node> Stream<N> leaves(Class<N> kind) {
    return values().stream().flatMap(value -> Nodes.all(kind, value).stream());
  }

  /**
   * Element-wise steps and gathers that could not be fused into another pass, or a banded product.
   */
  record Pointwise(Node value, Node.Input target) implements Pass {
    @Override
    public List<Node> values() {
      return List.of(value);
    }
  }

  /**
   * Loads lines, runs their stages, and stores them.
   *
   * @param storeGathers whether the store reads other elements of a line than its own
   */
  record Butterflies(
      Lines lines,
      Access load,
      List<Stage> stages,
      Access store,
      boolean storeGathers,
      Node.Input target)
      implements Pass {
    public Ring ring() {
      return stages.get(0).root().ring();
    }

    public int points() {
      return load.points();
    }

    @Override
    public List<Node> values() {
      return List.of(load.value(), store.value());
    }

    @Override
    public Stream<StaticBuffer> staticBuffers() {
      return Stream.concat(
          Pass.super.staticBuffers(),
          stages.stream().filter(Stage::hasTwiddles).map(Stage::twiddles));
    }
  }

  /** Loads lines, and stores one number for each. */
  record Sums(Node.Reduction.Kind kind, Lines lines, Access load, Access store, Node.Input target)
      implements Pass {
    static Sums of(Node.Reduction sum, Store store, Node.Input target, KernelShape shape) {
      int stride = sum.stride();
      Lines lines =
          new Lines(sum.blocks(), sum.axis(), 1, stride, shape.sumsPerGroup(sum.count(), stride));
      Index column = stride == 1 ? Index.of(0) : FIRST_COLUMN.plus(LANE);
      Index term = BLOCK.times((long) sum.count() * stride).plus(POINT.times(stride)).plus(column);
      Index total = BLOCK.times(stride).plus(column);
      return new Sums(
          sum.kind(),
          lines,
          Access.of(sum.source(), term, stride > 1, sum.count(), lines),
          Access.of(store.value(), total, stride > 1, 1, lines)
              .cutFrom(sum.length())
              .within(target, lines),
          target);
    }

    @Override
    public List<Node> values() {
      return List.of(load.value(), store.value());
    }
  }

  /**
   * Walks each line from its start to its end.
   *
   * @param warmUp if present, a work-group's items share one line. Each starts so many samples
   *     before its own stretch, by when the filter has forgotten what came earlier.
   */
  record Recursive(
      Recursion recursion,
      OptionalInt warmUp,
      Lines lines,
      Access load,
      Access store,
      Node.Input target)
      implements Pass {
    static Recursive of(Node.Recurrence node, Store store, Node.Input target, KernelShape shape) {
      int points = node.sourceBlock();
      OptionalInt warmUp =
          shape instanceof KernelShape.Registers ? Settling.warmUp(node) : OptionalInt.empty();
      Lines lines =
          new Lines(
              node.blocks(),
              node.isAlongRaggedAxis() ? null : node.axis(),
              1,
              1,
              warmUp.isPresent() ? 1 : shape.recurrencesPerGroup());
      Index position = BLOCK.times(points).plus(POINT);
      return new Recursive(
          node.recursion(),
          warmUp,
          lines,
          Access.of(node.source(), position, false, points, lines),
          Access.of(store.value(), position, false, points, lines)
              .cutFrom(node.length())
              .within(target, lines),
          target);
    }

    @Override
    public List<Node> values() {
      return List.of(load.value(), store.value());
    }

    @Override
    public Stream<StaticBuffer> staticBuffers() {
      return Stream.concat(
          Pass.super.staticBuffers(),
          recursion instanceof Recursion.Cascade cascade
              ? Stream.of(cascade.table())
              : Stream.empty());
    }
  }

  /** Walks each run of a row, for a {@link Node.Largest} or a {@link Node.Deciders}. */
  record Runs(Node.Collective node, Node.Input target) implements Pass {
    @Override
    public List<Node> values() {
      return List.of(node.source());
    }
  }

  /** A routine that the host runs on the device's buffers. */
  record OnHost(Node.Opaque step, Node.Input source, Node.Input target) implements Pass {
    @Override
    public List<Node> values() {
      return List.of(source);
    }

    /** The host sees a mapped buffer through an int. */
    @Override
    public int mostRows() {
      return (int) Math.max(1, HostMemory.MAX_BYTES / Math.max(source.bytes(), target.bytes()));
    }
  }

  /** A user's own kernel, from one buffer to another. */
  record UserKernel(UserStep.Call call, Node.Input source, Node.Input target) implements Pass {
    @Override
    public List<Node> values() {
      return List.of(source);
    }

    public Stream<Canvas> images() {
      return Stream.of(false, true)
          .flatMap(
              written ->
                  (written ? call.step().out() : call.step().in()) instanceof Port.Pixels image
                      ? Stream.of(new Canvas(image, written))
                      : Stream.empty());
    }

    @Override
    public Stream<StaticBuffer> staticBuffers() {
      Stream<KernelArgument> arguments =
          Stream.ofNullable(call.step().kernel()).flatMap(code -> code.given().stream());
      return Stream.concat(
          images(),
          arguments
              .filter(KernelArgument.Array.class::isInstance)
              .map(each -> ((KernelArgument.Array) each).table()));
    }

    /** An image holds one row. */
    @Override
    public int mostRows() {
      return call.step().hasImages() ? 1 : Integer.MAX_VALUE;
    }
  }

  /** The image that a user's kernel reads or writes. */
  record Canvas(Port.Pixels pixels, boolean written) implements StaticBuffer {
    @Override
    public long bytes() {
      return pixels.box().bytes();
    }
  }
}
