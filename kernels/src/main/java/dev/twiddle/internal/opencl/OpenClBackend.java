package dev.twiddle.internal.opencl;

import dev.twiddle.internal.backend.Backend;
import dev.twiddle.internal.backend.BoundedCache;
import dev.twiddle.internal.backend.DeviceException;
import dev.twiddle.internal.backend.HostMemory;
import dev.twiddle.internal.backend.Job;
import dev.twiddle.internal.backend.Metric;
import dev.twiddle.internal.backend.Metrics;
import dev.twiddle.internal.function.Program;
import dev.twiddle.internal.graph.Node;
import dev.twiddle.internal.opencl.runtime.Device;
import dev.twiddle.internal.opencl.runtime.DeviceInfo;
import dev.twiddle.internal.plan.DeviceLimits;
import dev.twiddle.internal.plan.Plan;
import dev.twiddle.internal.plan.Planner;
import dev.twiddle.internal.plan.Strategy;
import dev.twiddle.internal.plan.StreamedPlan;
import dev.twiddle.internal.ring.Real;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Runs jobs on one device, within one executor's budgets. It is thread-safe. */
public final class OpenClBackend implements Backend {
  private static final int KEPT_PLANS = 512;

  private final Device device;
  private final DeviceLimits limits;
  private final DeviceMemory deviceMemory;
  private final TransferMemory transferMemory;
  private final BoundedCache<Request, Prepared> plans =
      new BoundedCache<>(KEPT_PLANS, this::compile);

  private record Request(Program program, Strategy least) {}

  /** A plan and its kernels: one part if it is resident, and one for each sweep if streamed. */
  private record Prepared(Plan plan, List<CompiledPlan> parts) {}

  /** As many of a job's rows as fit the device at once. */
  private record Slice(CompiledPlan compiled, Job job) {}

  /** The limits may be tighter than the device's, or have the other kind of device's shape. */
  public OpenClBackend(Device device, DeviceLimits limits, long pinnedBytes) {
    this.device = device;
    this.limits = limits;
    this.deviceMemory = new DeviceMemory(device, limits);
    this.transferMemory = new TransferMemory(device, pinnedBytes);
  }

  public DeviceInfo info() {
    return device.info();
  }

  @Override
  public HostMemory allocate(int bytes) {
    return transferMemory.allocate(bytes);
  }

  @Override
  public void prepare(Program program, Strategy least) {
    plans.get(new Request(program, least));
  }

  @Override
  public void run(List<Job> jobs, Strategy least, Metrics metrics) {
    List<Prepared> prepared =
        jobs.stream().map(job -> plans.get(new Request(job.program(), least))).toList();
    List<Slice> slices = new ArrayList<>();
    for (int i = 0; i < jobs.size(); i++) {
      Job job = jobs.get(i);
      List<CompiledPlan> parts = prepared.get(i).parts();
      if (prepared.get(i).plan() instanceof StreamedPlan streamed) {
        for (int row = 0; row < job.rows(); row++) {
          StreamedRun.run(this, streamed, parts, job.slice(row, 1), metrics);
        }
      } else {
        slices.addAll(slice(parts.get(0), job));
      }
    }
    runInFewestTrips(slices, metrics);
    for (int i = 0; i < jobs.size(); i++) {
      metrics.add(Metric.DEVICE_ROWS, jobs.get(i).rows());
      metrics.add(Metric.rowsUnder(prepared.get(i).plan().strategy()), jobs.get(i).rows());
    }
  }

  /** Frees the memory that is kept for later batches. */
  public void releaseIdleMemory() {
    deviceMemory.releaseIdle();
    transferMemory.releaseIdle();
  }

  Trip startTrip(Footprint footprint, Metrics metrics) {
    return new Trip(device, deviceMemory, footprint, metrics);
  }

  private Prepared compile(Request request) {
    Node graph = request.program().graph();
    if (!device.info().hasDoubles()
        && graph.type().isFloating()
        && Real.precisionOf(graph.type()) == Real.DOUBLE) {
      throw new DeviceException("'" + device.info().name() + "' has no double precision");
    }
    Plan plan = Planner.plan(graph, limits, request.least());
    return new Prepared(
        plan, plan.residentParts().stream().map(part -> CompiledPlan.of(part, device)).toList());
  }

  private List<Slice> slice(CompiledPlan compiled, Job job) {
    int most = Math.min(job.rows(), compiled.plan().rowsWithin(limits));
    return IntStream.iterate(0, first -> first < job.rows(), first -> first + most)
        .mapToObj(
            first -> new Slice(compiled, job.slice(first, Math.min(most, job.rows() - first))))
        .toList();
  }

  /** That is one trip, unless the tables of all the plans do not fit the budget together. */
  private void runInFewestTrips(List<Slice> slices, Metrics metrics) {
    int start = 0;
    while (start < slices.size()) {
      Footprint footprint = Footprint.NONE;
      int end = start;
      for (; end < slices.size(); end++) {
        Slice slice = slices.get(end);
        Footprint larger =
            footprint.with(Footprint.of(slice.compiled().plan(), slice.job().rows()));
        if (end > start && !larger.fits(limits)) {
          break;
        }
        footprint = larger;
      }
      try (Trip trip = startTrip(footprint, metrics)) {
        slices.subList(start, end).forEach(slice -> trip.compute(slice.compiled(), slice.job()));
        trip.finish();
      }
      start = end;
    }
  }
}
