package dev.twiddle.internal.opencl;

import dev.twiddle.internal.backend.Backend;
import dev.twiddle.internal.backend.DeviceException;
import dev.twiddle.internal.backend.Job;
import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.backend.Metrics;
import dev.twiddle.internal.graph.Graph;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.graph.Nodes;
import dev.twiddle.internal.graph.RowLengths;
import dev.twiddle.internal.memory.BoundedCache;
import dev.twiddle.internal.memory.HostMemory;
import dev.twiddle.internal.opencl.runtime.Device;
import dev.twiddle.internal.opencl.runtime.DeviceInfo;
import dev.twiddle.internal.plan.DeviceLimits;
import dev.twiddle.internal.plan.KernelShape;
import dev.twiddle.internal.plan.Plan;
import dev.twiddle.internal.plan.Planner;
import dev.twiddle.internal.plan.PlanningException;
import dev.twiddle.internal.plan.ResidentPlan;
import dev.twiddle.internal.plan.StreamedPlan;
import dev.twiddle.internal.program.Program;
import dev.twiddle.internal.settings.Strategy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Runs jobs on one device, within one executor's budgets. It is thread-safe. */
public final class OpenClBackend implements Backend {
  /** Room for about a thousand plans of single transforms. */
  private static final long KEPT_PLAN_BYTES = 64 << 20;

  /** The passes of one transform or reduction, most of which is their kernels' source. */
  private static final long PASS_BYTES = 64 << 10;

  /** Out of memory, a batch is tried again in this share of what it asked for, a few times. */
  private static final int SHRINK = 4;

  private static final int MOST_RETRIES = 5;

  /** A GPU's driver takes one launch at a time from all tasks, in about the time to copy this. */
  private static final long BYTES_PER_LAUNCH = 2 << 20;

  /** A larger batch falls out of the host's cache, and is slower to gather. */
  private static final long MOST_WORTHWHILE_BYTES = 16 << 20;

  private final Device device;
  private final DeviceLimits limits;
  private final DeviceMemory deviceMemory;
  private final TransferMemory transferMemory;
  private final BoundedCache<Request, Prepared> plans =
      new BoundedCache<>(KEPT_PLAN_BYTES, Request::heapBytes, this::compile);

  /**
   * What to plan.
   *
   * @param lengths those of one row that is to have a plan of its own, or none
   */
  private record Request(
      Program program, List<Integer> lengths, Strategy least, DeviceLimits limits) {
    long heapBytes() {
      return program.heapBytes()
          + PASS_BYTES * Math.max(1, program.graph().all(Node.Collective.class).size());
    }

    Graph graph() {
      return RowLengths.bind(program.graph(), lengths);
    }
  }

  /** A plan and its kernels: one part if it is resident, and one for each sweep if streamed. */
  private record Prepared(Plan plan, List<CompiledPlan> parts) {}

  /** As many of a job's rows as fit the device at once, or one row that is streamed. */
  private record Slice(Prepared prepared, Job job) {
    CompiledPlan compiled() {
      return prepared.parts().get(0);
    }
  }

  /**
   * With budgets of its own. The limits may be tighter than the device's, or have the other kind of
   * device's shape.
   */
  public OpenClBackend(Device device, DeviceLimits limits, long pinnedBytes) {
    this(device, limits, new DeviceMemory(limits.memoryBytes()), new TransferMemory(pinnedBytes));
  }

  OpenClBackend(
      Device device,
      DeviceLimits limits,
      DeviceMemory deviceMemory,
      TransferMemory transferMemory) {
    this.device = device;
    this.limits = limits;
    this.deviceMemory = deviceMemory;
    this.transferMemory = transferMemory;
  }

  public DeviceInfo info() {
    return device.info();
  }

  @Override
  public HostMemory allocate(int bytes) {
    return transferMemory.allocate(device, bytes);
  }

  @Override
  public void prepare(Program program, Strategy least) {
    plans.get(new Request(program, List.of(), least, limits));
  }

  @Override
  public long worthwhileBytes(Program program, Strategy least) {
    if (limits.shape() instanceof KernelShape.Lanes) {
      return 0;
    }
    Prepared prepared = plans.get(new Request(program, List.of(), least, limits));
    List<Launch> launches =
        prepared.parts().stream().flatMap(part -> part.launches().stream()).toList();
    // A step on the host maps its buffers, and the driver is far slower to map larger ones.
    if (launches.stream().anyMatch(Launch.OnHost.class::isInstance)) {
      return 0;
    }
    return Math.min(
        launches.size() * BYTES_PER_LAUNCH,
        Math.min(MOST_WORTHWHILE_BYTES, transferMemory.pinnableBatchBytes(program)));
  }

  /** Less memory first means fewer rows at once, and then the column two-pass. */
  @Override
  public void run(List<Job> jobs, Strategy least, Metrics metrics) {
    Attempt attempt = new Attempt(limits, metrics);
    for (int retries = 0; ; retries++) {
      try {
        attempt.run(jobs, least);
        return;
      } catch (DeviceException.OutOfMemory failure) {
        deviceMemory.releaseIdle();
        if (retries == MOST_RETRIES) {
          throw failure;
        }
        metrics.add(Metric.RETRIES, 1);
        attempt = new Attempt(shrunk(attempt, jobs, least), metrics);
      }
    }
  }

  /** Frees the memory that is kept for later batches. */
  public void releaseIdleMemory() {
    deviceMemory.releaseIdle();
    transferMemory.releaseIdle();
  }

  /** The same limits, if nothing fits smaller ones. */
  private DeviceLimits shrunk(Attempt failed, List<Job> jobs, Strategy least) {
    DeviceLimits smaller =
        new DeviceLimits(limits.shape(), failed.askedBytes / SHRINK, limits.allocationBytes());
    try {
      jobs.forEach(
          job ->
              Planner.plan(
                  job.lengths().bind(job.program().graph(), job.lengths().longest()),
                  smaller,
                  least));
      return smaller;
    } catch (PlanningException tooSmall) {
      return failed.within;
    }
  }

  private Prepared compile(Request request) {
    Graph graph = request.graph();
    if (!device.info().hasDoubles()
        && graph.all(Node.class).stream()
            .anyMatch(node -> Nodes.isDouble(node) || node instanceof Node.Recurrence)) {
      throw new DeviceException("'" + device.info().name() + "' has no double precision");
    }
    try {
      return GroupLimit.replanning(
          request.limits(), within -> compile(Planner.plan(graph, within, request.least())));
    } catch (PlanningException refusal) {
      throw new DeviceException(String.valueOf(refusal.getMessage()), refusal);
    }
  }

  private Prepared compile(Plan plan) {
    return new Prepared(
        plan, plan.residentParts().stream().map(part -> CompiledPlan.of(part, device)).toList());
  }

  /** One try at a batch. */
  private final class Attempt {
    private final DeviceLimits within;
    private final Metrics metrics;
    private long askedBytes;

    Attempt(DeviceLimits within, Metrics metrics) {
      this.within = within;
      this.metrics = metrics;
    }

    void run(List<Job> jobs, Strategy least) {
      List<Slice> slices = jobs.stream().flatMap(job -> slices(job, least)).toList();
      List<Slice> resident = new ArrayList<>();
      for (Slice slice : slices) {
        if (slice.prepared().plan() instanceof StreamedPlan streamed) {
          StreamedRun.run(
              OpenClBackend.this, this::startTrip, streamed, slice.prepared().parts(), slice.job());
        } else {
          resident.add(slice);
        }
      }
      runInFewestTrips(resident);
      for (Slice slice : slices) {
        metrics.add(Metric.DEVICE_ROWS, slice.job().rows());
        metrics.add(Metric.rowsUnder(slice.prepared().plan().strategy()), slice.job().rows());
      }
    }

    private Trip startTrip(Footprint footprint) {
      askedBytes = footprint.bytes();
      return new Trip(device, deviceMemory, footprint.roundedWithin(within), metrics);
    }

    private Stream<Slice> slices(Job job, Strategy least) {
      Prepared prepared = plans.get(new Request(job.program(), List.of(), least, within));
      if (prepared.plan() instanceof ResidentPlan plan && !plan.axes().isEmpty()) {
        return raggedSlices(prepared, plan, job, least);
      }
      int most = prepared.plan() instanceof ResidentPlan plan ? plan.rowsWithin(within) : 1;
      return LongStream.iterate(0, first -> first < job.rows(), first -> first + most)
          .mapToObj(first -> job.slice((int) first, (int) Math.min(most, job.rows() - first)))
          .map(rows -> new Slice(prepared, rows));
    }

    /**
     * Halves the rows until they fit. One that does not fit alone is planned for its own lengths.
     */
    private Stream<Slice> raggedSlices(
        Prepared prepared, ResidentPlan plan, Job job, Strategy least) {
      if (job.rows() <= plan.mostRows() && Footprint.of(plan, job.lengths()).fits(within)) {
        return Stream.of(new Slice(prepared, job));
      }
      if (job.rows() == 1) {
        Request alone = new Request(job.program(), job.lengths().of(0), least, within);
        return Stream.of(new Slice(plans.get(alone), job));
      }
      int half = job.rows() / 2;
      return Stream.of(job.slice(0, half), job.slice(half, job.rows() - half))
          .flatMap(part -> raggedSlices(prepared, plan, part, least));
    }

    /** That is one trip, unless the tables of all the plans do not fit the budget together. */
    private void runInFewestTrips(List<Slice> slices) {
      int start = 0;
      while (start < slices.size()) {
        Footprint footprint = Footprint.NONE;
        int end = start;
        for (; end < slices.size(); end++) {
          Slice slice = slices.get(end);
          Footprint larger =
              footprint.with(Footprint.of(slice.compiled().plan(), slice.job().lengths()));
          if (end > start && !larger.fits(within)) {
            break;
          }
          footprint = larger;
        }
        try (Trip trip = startTrip(footprint)) {
          slices.subList(start, end).forEach(slice -> trip.compute(slice.compiled(), slice.job()));
          trip.finish();
        }
        start = end;
      }
    }
  }
}
