package dev.twiddle.internal.jvm;

import static java.util.Objects.requireNonNull;

import dev.twiddle.internal.program.Program;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The compiled graphs that no thread is using. A task takes one out for each job, so that it has
 * the scratch arrays to itself. Past a limit in bytes, the least recently used are dropped.
 */
final class IdleGraphs {
  private final long maxBytes;
  private final Map<Program, Deque<Idle>> idle =
      new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
  private long bytes;

  private record Idle(CompiledGraph graph, long thread) {}

  IdleGraphs(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  /**
   * It prefers the graph that this thread gave back, whose arrays are still in its core's cache.
   */
  synchronized Optional<CompiledGraph> take(Program program) {
    Deque<Idle> graphs = idle.get(program);
    if (graphs == null) {
      return Optional.empty();
    }
    long thread = Thread.currentThread().getId();
    Idle chosen =
        graphs.stream().filter(each -> each.thread == thread).findFirst().orElse(graphs.element());
    return Optional.of(remove(program, chosen));
  }

  /** A graph that would push all the others out is not kept. */
  synchronized void giveBack(Program program, CompiledGraph graph) {
    if (graph.bytes() > maxBytes / 2) {
      return;
    }
    idle.computeIfAbsent(program, any -> new ArrayDeque<>(2))
        .push(new Idle(graph, Thread.currentThread().getId()));
    bytes += graph.bytes();
    while (bytes > maxBytes) {
      var eldest = idle.entrySet().iterator().next();
      remove(eldest.getKey(), eldest.getValue().getLast());
    }
  }

  private CompiledGraph remove(Program program, Idle chosen) {
    Deque<Idle> graphs = requireNonNull(idle.get(program));
    graphs.remove(chosen);
    if (graphs.isEmpty()) {
      idle.remove(program);
    }
    bytes -= chosen.graph.bytes();
    return chosen.graph;
  }
}
