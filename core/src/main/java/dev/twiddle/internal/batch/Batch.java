package dev.twiddle.internal.batch;

import dev.twiddle.internal.backend.Backend;
import dev.twiddle.internal.backend.DeviceException;
import dev.twiddle.internal.backend.DeviceProvider;
import dev.twiddle.internal.backend.Job;
import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.backend.Metrics;
import dev.twiddle.internal.jvm.JvmBackend;
import dev.twiddle.internal.memory.IdleCache;
import dev.twiddle.internal.program.Arguments;
import dev.twiddle.internal.program.Program;
import dev.twiddle.internal.program.Rejection;
import dev.twiddle.internal.program.RowShape;
import dev.twiddle.internal.program.Term;
import dev.twiddle.internal.settings.AmbientSettings;
import dev.twiddle.internal.settings.Settings;
import dev.twiddle.internal.settings.Strategy;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The rows that make one trip to the device: add them, run, read their values, clear, and add
 * again. One batch object serves one partition, on one thread.
 */
public final class Batch implements AutoCloseable {
  private static final int[] NO_LENGTHS = {};

  /** The JVM gains nothing from a larger batch, and rows of this size stay in a core's cache. */
  private static final long JVM_BATCH_BYTES = 256 << 10;

  /**
   * A batch forgets the programs that it did not use. So batches stay large once each set of
   * outputs has needed more than this many, which small ones would build again and again.
   */
  private static final int FEW_PROGRAMS = 4;

  /** Lowering the calls again would cost a short task, or a call on one row, more than its rows. */
  private static final IdleCache<Program.Key, Program> IDLE_PROGRAMS = new IdleCache<>(8 << 20);

  private final int outputs;
  private final List<OutputSet> outputSets;
  private final Settings settings;
  private final Metrics metrics;
  private final Router router;
  private final Workload workload;
  private final Map<Program.Key, RowGroup> groups = new LinkedHashMap<>();

  /**
   * The ragged shapes that the functions refused in this batch, for a limit or for a short operand.
   */
  private final Set<Program.Key> refused = new HashSet<>();

  private final Arena arena = new Arena();
  private long programsBuilt;

  /** It changes only between batches, since a row that has filled one may not have been copied. */
  private long fullBytes;

  private long bytes;
  private boolean hasFullGroup;

  public Batch(List<Term> outputs, Settings settings, DeviceProvider devices, Metrics metrics) {
    this.outputs = outputs.size();
    this.outputSets = OutputSet.independent(outputs);
    this.settings = settings;
    this.metrics = metrics;

    this.workload = new Workload(settings.minDeviceBytes());
    this.router = new Router(settings, devices, metrics);
    this.fullBytes = router.batchBytes();
  }

  /**
   * Copies in one row's arguments, and returns what will become of each output. A row that fills
   * the batch may be read where it lies instead, so it must stay unchanged until the batch has run.
   */
  public List<PendingValue> add(Arguments row) {
    PendingValue[] values = new PendingValue[outputs];
    for (OutputSet set : outputSets) {
      OutputSet left =
          set.calls().meetsNull(row)
              ? set.without(output -> output.meetsNull(row), PendingValue.NULL, values)
              : set;
      // A call that rejects the row takes its own outputs away, and the others are tried again.
      while (!left.numbers().isEmpty()) {
        try {
          add(row, left, values);
          break;
        } catch (Rejection rejection) {
          left =
              left.without(each -> each.contains(rejection.call()), rejection::nullOrRaise, values);
        }
      }
    }
    return Arrays.asList(values);
  }

  /** Counts bytes that the caller holds until the batch has run. */
  public void charge(long heldBytes) {
    bytes += heldBytes;
  }

  public boolean isFull() {
    return hasFullGroup || bytes >= fullBytes || (bytes >= JVM_BATCH_BYTES && staysOnTheJvm());
  }

  public void run() {
    AmbientSettings.INSTALLED.stopIfCancelled();
    List<RowGroup> filled = groups.values().stream().filter(RowGroup::hasWork).toList();
    filled.forEach(this::route);
    filled.stream().collect(Collectors.groupingBy(RowGroup::backend)).forEach(this::runOn);
    filled.forEach(group -> group.dropLongOperands(settings.batchBytes()));
    metrics.add(Metric.BATCHES, 1);
  }

  /** Forgets the rows, which ends the life of their results. */
  public void clear() {
    for (Iterator<RowGroup> each = groups.values().iterator(); each.hasNext(); ) {
      RowGroup group = each.next();
      if (group.isWorthKeeping()) {
        group.clear(settings.batchBytes());
      } else {
        each.remove();
        retire(group);
      }
    }
    refused.clear();
    arena.release();
    fullBytes = router.batchBytes();
    bytes = 0;
    hasFullGroup = false;
  }

  @Override
  public void close() {
    groups.values().forEach(Batch::retire);
    groups.clear();
    arena.release();
  }

  private void add(Arguments row, OutputSet set, PendingValue[] values) {
    RowShape shape = RowShape.of(set.calls(), row);
    RowGroup ragged = raggedGroup(set, shape);
    RowGroup group = ragged == null ? groupOf(new Program.Key(set.calls(), shape)) : ragged;
    RowBytes sizes = group.bytesOfRow(ragged == null ? NO_LENGTHS : shape.lengths());
    long operandBytes = sizes.allInputs;
    group.tally().count(operandBytes, /* isFirstInBatch= */ group.rows() == 0);
    if (operandBytes > 0
        && (operandBytes >= settings.batchBytes()
            || operandBytes / Workload.HUGE >= settings.minDeviceBytes())) {
      // No later row can change its backend, so a long row need not pass through the heap.
      route(group);
    }
    // Charged first, since a row that turns out to be bad has taken its room all the same.
    bytes += sizes.counted;
    IntFunction<PendingValue> pending = group.add(row, sizes, new BatchProgress(bytes, fullBytes));
    hasFullGroup |= group.isFull();
    for (int output = 0; output < set.numbers().size(); output++) {
      values[set.numbers().get(output)] = pending.apply(output);
    }
  }

  /**
   * The group for rows of every length, if it serves this one. Equal rows go there too, so that a
   * row's bits never depend on its neighbours. The column two-pass has a plan for each length.
   */
  private @Nullable RowGroup raggedGroup(OutputSet set, RowShape shape) {
    if (set.raggedColumns().isEmpty() || settings.strategy() == Strategy.COLUMN_TWO_PASS) {
      return null;
    }
    Program.Key key = new Program.Key(set.calls(), shape.withRagged(set.raggedColumns()));
    try {
      RowGroup group = refused.contains(key) ? null : groupOf(key);
      return group != null && group.program().admits(shape.lengths()) ? group : null;
    } catch (Rejection notForEveryLength) {
      refused.add(key);
      return null;
    }
  }

  private RowGroup groupOf(Program.Key key) {
    return groups.computeIfAbsent(
        key,
        any -> {
          programsBuilt++;
          Program program =
              IDLE_PROGRAMS.take(key).orElseGet(() -> new Program(key.calls(), key.shape()));
          return new RowGroup(program, workload, arena);
        });
  }

  private static void retire(RowGroup group) {
    group.close();
    Program program = group.program();
    IDLE_PROGRAMS.giveBack(program.key(), program, program.heapBytes());
  }

  private boolean staysOnTheJvm() {
    return programsBuilt <= (long) FEW_PROGRAMS * outputSets.size() && router.hasGivenUpDevices();
  }

  private void route(RowGroup group) {
    group.moveTo(router.route(group.program(), group.tally()));
  }

  private void runOn(Backend backend, List<RowGroup> share) {
    List<Job> jobs = share.stream().map(RowGroup::toJob).toList();
    try {
      backend.run(jobs, settings.strategy(), metrics);
    } catch (DeviceException failure) {
      router.abandonDevice(jobs.stream().map(Job::program).toList(), failure);
      metrics.add(Metric.RETRIES, 1);
      JvmBackend.INSTANCE.run(jobs, settings.strategy(), metrics);
    }
  }
}
