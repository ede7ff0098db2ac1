package dev.twiddle.examples.bench;

import dev.twiddle.internal.opencl.OpenClBackend;
import dev.twiddle.internal.opencl.OpenClProvider;
import dev.twiddle.internal.settings.AmbientSettings;
import dev.twiddle.internal.settings.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The flags of the benchmarks. */
@Command(
    name = "bench",
    sortOptions = false,
    description = "Times kernels and whole Spark jobs beside the peers that this machine has.")
public final class Bench implements Callable<Integer> {

  private static final List<String> GPU_KERNELS =
      List.of("float", "double", "rfft", "fftconvolve", "welch", "babybear", "goldilocks");

  private static final List<String> PIPELINES =
      List.of("bearing", "audio", "bands", "rfft", "clips");

  /** Room to pin the kernels' largest input and output, which travel on every run. */
  private static final long KERNEL_PINNED_BYTES = 4L << 30;

  enum Part {
    PIPELINES,
    KERNELS,
    BIGINT,
    JOBS,
    STEPS,
    COLLECT,
    FORMULAS,
    ELEMENTWISE,
    MODULAR,
    DEFAULTS,
    RECORDING,
    DISTRIBUTED
  }

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "PART",
      description = "Some of ${COMPLETION-CANDIDATES}.")
  private List<Part> parts = List.of(Part.values());

  @Option(
      names = "--kernels",
      split = ",",
      paramLabel = "WORK",
      description =
          "float, double, rfft, fftconvolve, welch or a modulus (default: those on a GPU, with babybear and goldilocks; else float).")
  private @Nullable List<String> kernels;

  @Option(names = "--lengths", split = ",", paramLabel = "N", description = "The kernels' lengths.")
  private @Nullable List<Integer> lengths;

  @Option(names = "--mib", description = "Data for each kernel (default: 1024 on a GPU, else 64).")
  private @Nullable Integer kernelMib;

  @Option(
      names = "--job-mib",
      description =
          "Data for each job (default: 4096 on a GPU, else 512; half that for pipelines).")
  private @Nullable Integer jobMib;

  @Option(
      names = "--points",
      description =
          "The length of the distributed transform and of the long recording (default: ${DEFAULT-VALUE}).")
  private long points = 1 << 28;

  @Override
  public Integer call() throws IOException {
    if ((kernelMib != null && (kernelMib < 1 || kernelMib > 1024))
        || (jobMib != null && jobMib < 1)) {
      throw new IllegalArgumentException("--mib must be from 1 to 1024, and --job-mib at least 1");
    }
    Settings settings = Settings.of(AmbientSettings.INSTALLED.current());
    Settings.PerExecutor given = settings.executor();
    OpenClBackend device =
        new OpenClProvider()
            .open(
                new Settings.PerExecutor(
                    given.device(), given.deviceMemory(), KERNEL_PINNED_BYTES));
    boolean gpu = device.info().isGpu();
    System.out.println(
        device.info().name() + ", " + Runtime.getRuntime().availableProcessors() + " cores");
    if (parts.contains(Part.PIPELINES)) {
      int mib = Objects.requireNonNullElse(jobMib, gpu ? 2048 : 256);
      System.out.println("\nSeconds for whole jobs over " + mib + " MiB.");
      PIPELINES.forEach(job -> Peers.pipeline(job, mib));
    }
    if (parts.contains(Part.KERNELS)) {
      int mib = Objects.requireNonNullElse(kernelMib, gpu ? 1024 : 64);
      KernelBench bench =
          new KernelBench(
              device,
              settings.strategy(),
              mib,
              DeviceCopy.millis(OpenClProvider.choose(given.device()), mib));
      for (String name :
          Objects.requireNonNullElse(kernels, gpu ? GPU_KERNELS : List.of("float"))) {
        Work work = Work.named(name);
        bench.report(work, Objects.requireNonNullElse(lengths, work.usualLengths(gpu)));
      }
      device.releaseIdleMemory();
    }
    if (parts.contains(Part.BIGINT)) {
      BigintBench.report(gpu);
    }
    int mib = Objects.requireNonNullElse(jobMib, gpu ? 4096 : 512);
    if (parts.contains(Part.JOBS)) {
      JobBench.report(mib, gpu);
    }
    if (parts.contains(Part.STEPS)) {
      StepBench.report(mib);
    }
    if (parts.contains(Part.COLLECT)) {
      CollectBench.report(((long) mib << 20) / Double.BYTES / 16);
    }
    if (parts.contains(Part.FORMULAS)) {
      FormulaBench.report(mib);
    }
    if (parts.contains(Part.ELEMENTWISE)) {
      ElementwiseBench.report(mib);
    }
    if (parts.contains(Part.MODULAR)) {
      ModularBench.report(mib);
    }
    if (parts.contains(Part.DEFAULTS)) {
      DefaultsBench.report(mib);
    }
    if (parts.contains(Part.RECORDING)) {
      RecordingBench.report(mib, points);
    }
    if (parts.contains(Part.DISTRIBUTED)) {
      DistributedBench.report(points);
    }
    return 0;
  }
}
