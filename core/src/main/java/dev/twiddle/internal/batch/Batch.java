package dev.twiddle.internal.batch;

import dev.twiddle.BadRowException;
import dev.twiddle.internal.answer.Readout;
import dev.twiddle.internal.backend.Backend;
import dev.twiddle.internal.backend.DeviceException;
import dev.twiddle.internal.backend.DeviceProvider;
import dev.twiddle.internal.backend.Job;
import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.backend.Metrics;
import dev.twiddle.internal.backend.Router;
import dev.twiddle.internal.function.Program;
import dev.twiddle.internal.function.Rejection;
import dev.twiddle.internal.function.RowOptions;
import dev.twiddle.internal.function.RowShape;
import dev.twiddle.internal.function.Term;
import dev.twiddle.internal.jvm.JvmBackend;
import dev.twiddle.internal.settings.AmbientSettings;
import dev.twiddle.internal.settings.Settings;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The rows that make one trip to the device: add them, run, read their outcomes, clear, and add
 * again. One batch object serves one partition, on one thread.
 */
public final class Batch implements AutoCloseable {
  private final List<Term.Call> terms;
  private final List<List<Term.Call>> readers;
  private final List<List<Term.Call>> calls;
  private final Settings settings;
  private final Metrics metrics;
  private final Router router;
  private final Map<GroupKey, RowGroup> groups = new LinkedHashMap<>();
  private final Slabs slabs = new Slabs();
  private long bytes;
  private boolean hasFullGroup;

  private record GroupKey(int term, RowShape shape) {}

  public Batch(List<Term.Call> terms, Settings settings, DeviceProvider devices, Metrics metrics) {
    this.terms = terms;
    this.readers = terms.stream().map(Term.Call::readers).toList();
    this.calls = terms.stream().map(Term.Call::calls).toList();
    this.settings = settings;
    this.metrics = metrics;
    this.router = new Router(settings, devices, metrics);
  }

  /** Copies in one row's arguments for one of the terms. Null arguments give a NULL result. */
  public Outcome add(int term, @Nullable Arguments arguments) {
    if (arguments == null) {
      return Outcome.NULL;
    }
    try {
      RowGroup group =
          groups.computeIfAbsent(
              new GroupKey(term, shapeOf(arguments, readers.get(term))),
              key -> new RowGroup(new Program(terms.get(term), key.shape())));
      if (group.rows() == 0 && group.operandBytesPerRow() >= settings.minDeviceBytes()) {
        // Its backend is certain already, so a long row need not pass through the heap.
        group.moveTo(router.route(group.program(), group.operandBytesPerRow()));
      }
      // Charged first, since a row that turns out to be bad has taken its room all the same.
      bytes += group.bytesPerRow();
      hasFullGroup |= group.isFilledByNextRow();
      Readout ofOperand = copy(arguments, readers.get(term), group);
      Outcome outcome = group.commit(prepare(ofOperand, arguments, calls.get(term), group));
      return () -> {
        try {
          return outcome.get();
        } catch (BadRowException foundInTheResult) {
          terms.get(term).reject(foundInTheResult).raiseUnlessLenient();
          return null;
        }
      };
    } catch (Rejection rejection) {
      return () -> {
        rejection.raiseUnlessLenient();
        return null;
      };
    }
  }

  /** Counts bytes that the caller holds until the batch has run. */
  public void charge(long heldBytes) {
    bytes += heldBytes;
  }

  public boolean isFull() {
    return hasFullGroup || bytes >= settings.batchBytes();
  }

  public void run() {
    AmbientSettings.INSTALLED.stopIfCancelled();
    List<RowGroup> filled = groups.values().stream().filter(group -> group.rows() > 0).toList();
    Map<Program.KernelFamily, Long> familyBytes = new HashMap<>();
    for (RowGroup group : filled) {
      familyBytes.merge(
          group.program().kernels(), group.rows() * group.operandBytesPerRow(), Long::sum);
    }
    for (RowGroup group : filled) {
      Program program = group.program();
      group.moveTo(router.route(program, familyBytes.getOrDefault(program.kernels(), 0L)));
    }
    filled.stream().collect(Collectors.groupingBy(RowGroup::backend)).forEach(this::runOn);
    metrics.add(Metric.BATCHES, 1);
  }

  /** Forgets the rows, which ends the life of their results. */
  public void clear() {
    for (Iterator<RowGroup> each = groups.values().iterator(); each.hasNext(); ) {
      RowGroup group = each.next();
      if (group.isWorthKeeping()) {
        group.clear();
      } else {
        each.remove();
        group.close();
      }
    }
    slabs.release();
    bytes = 0;
    hasFullGroup = false;
  }

  @Override
  public void close() {
    groups.values().forEach(RowGroup::close);
    groups.clear();
    slabs.release();
  }

  private void runOn(Backend backend, List<RowGroup> share) {
    List<Job> jobs = share.stream().map(group -> group.toJob(slabs)).toList();
    try {
      backend.run(jobs, settings.strategy(), metrics);
    } catch (DeviceException failure) {
      router.abandonDevice(jobs.stream().map(Job::program).toList(), failure);
      metrics.add(Metric.RETRIES, 1);
      JvmBackend.INSTANCE.run(jobs, settings.strategy(), metrics);
    }
  }

  private static RowShape shapeOf(Arguments arguments, List<Term.Call> readers) {
    List<Integer> lengths = new ArrayList<>();
    for (int slot = 0; slot < readers.size(); slot++) {
      try {
        lengths.add(arguments.operands().get(slot).length());
      } catch (BadRowException cause) {
        throw readers.get(slot).reject(cause);
      }
    }
    return new RowShape(lengths, arguments.options().stream().map(RowOptions::sizes).toList());
  }

  /** Copies the operands, and returns the readout of the last. */
  private static Readout copy(Arguments arguments, List<Term.Call> readers, RowGroup group) {
    Readout readout = Readout.PLAIN;
    for (int slot = 0; slot < readers.size(); slot++) {
      Operand operand = arguments.operands().get(slot);
      ByteBuffer row = group.nextOperand(slot);
      try {
        operand.copyTo(row);
        readers.get(slot).function().checkValues(group.program().inputs().get(slot).type(), row);
        readout = operand.readout();
      } catch (BadRowException cause) {
        throw readers.get(slot).reject(cause);
      }
    }
    return readout;
  }

  /** Only a function of one operand looks at that operand's readout, which comes just before it. */
  private static Readout prepare(
      Readout ofOperand, Arguments arguments, List<Term.Call> calls, RowGroup group) {
    Readout readout = ofOperand;
    Supplier<ByteBuffer> extraInput = () -> group.nextOperand(arguments.operands().size());
    for (int i = 0; i < calls.size(); i++) {
      try {
        readout =
            calls
                .get(i)
                .function()
                .prepare(readout, arguments.options().get(i).scalars(), extraInput);
      } catch (BadRowException cause) {
        throw calls.get(i).reject(cause);
      }
    }
    return readout;
  }
}
