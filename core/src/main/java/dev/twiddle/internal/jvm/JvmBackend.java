package dev.twiddle.internal.jvm;

import dev.twiddle.internal.backend.Backend;
import dev.twiddle.internal.backend.Job;
import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.backend.Metrics;
import dev.twiddle.internal.graph.Graph;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Table;
import dev.twiddle.internal.jvm.tile.Scratch;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.memory.IdleCache;
import dev.twiddle.internal.program.Program;
import dev.twiddle.internal.ring.Values;
import dev.twiddle.internal.settings.Strategy;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntFunction;

/** Computes jobs row by row, on the calling thread. */
public enum JvmBackend implements Backend {
  INSTANCE;

  /** Idle graphs may have a thirty-second of the heap, up to this. */
  private static final long MOST_IDLE_BYTES = 256 << 20;

  /** A task takes a compiled graph out for each job, and so has its scratch arrays to itself. */
  private static final IdleCache<Program, CompiledGraph> IDLE =
      new IdleCache<>(Math.min(MOST_IDLE_BYTES, Runtime.getRuntime().maxMemory() / 32));

  /** A node's values, given the row that each input slot holds. */
  public static Values evaluate(Node node, IntFunction<ByteBuffer> inputs) {
    return new CompiledGraph(Graph.of(node), new Scratch()).values(inputs);
  }

  /** Computes a table, with no cache. */
  public static Values valuesOf(Table table) {
    return table.values(constant -> evaluate(constant, List.<ByteBuffer>of()::get));
  }

  @Override
  public HostMemory allocate(int bytes) {
    try {
      return HostMemory.onHeap(bytes);
    } catch (OutOfMemoryError othersHoldTheRest) {
      throw new IllegalStateException(
          Scratch.refusal(bytes, Runtime.getRuntime().maxMemory()), othersHoldTheRest);
    }
  }

  @Override
  public void prepare(Program program, Strategy least) {
    // Compiling is quick and refuses no graph, so it waits for the first job.
  }

  @Override
  public void run(List<Job> jobs, Strategy least, Metrics metrics) {
    long start = System.nanoTime();
    for (Job job : jobs) {
      Program program = job.program();
      CompiledGraph graph =
          IDLE.take(program).orElseGet(() -> new CompiledGraph(program.graph(), new Scratch()));
      graph.run(job.lengths(), job.operands()::get, job.results()::get);
      // A graph that has thrown may be half way through a step, and is not given back.
      IDLE.giveBack(program, graph, graph.bytes());
      metrics.add(Metric.JVM_ROWS, job.rows());
    }
    metrics.add(Metric.JVM_TIME, System.nanoTime() - start);
  }
}
