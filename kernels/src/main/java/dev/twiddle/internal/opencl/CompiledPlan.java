package dev.twiddle.internal.opencl;

import dev.twiddle.internal.opencl.runtime.Device;
import dev.twiddle.internal.plan.ResidentPlan;
import java.util.List;

/** A resident plan, with a launch for each of its passes. */
record CompiledPlan(ResidentPlan plan, List<Launch> launches) {
  static CompiledPlan of(ResidentPlan plan, Device device) {

    return new CompiledPlan(
        plan, plan.passes().stream().map(pass -> Launch.of(pass, plan, device)).toList());
  }
}
