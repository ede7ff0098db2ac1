package dev.twiddle.internal.opencl;

import dev.twiddle.internal.opencl.generator.KernelSource;
import dev.twiddle.internal.opencl.runtime.Device;
import dev.twiddle.internal.opencl.runtime.Kernel;
import dev.twiddle.internal.plan.ResidentPlan;
import java.util.List;

/** A resident plan, with a kernel for each of its passes. */
record CompiledPlan(ResidentPlan plan, List<Launch> launches) {
  record Launch(KernelSource source, Kernel kernel) {}

  static CompiledPlan of(ResidentPlan plan, Device device) {
    return new CompiledPlan(
        plan,
        plan.passes().stream()
            .map(pass -> KernelSource.of(pass, plan))
            .map(
                source ->
                    new Launch(source, device.kernel(source.text(), KernelSource.ENTRY_POINT)))
            .toList());
  }
}
