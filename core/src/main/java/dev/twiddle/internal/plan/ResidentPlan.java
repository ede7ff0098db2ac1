package dev.twiddle.internal.plan;

import dev.twiddle.internal.graph.Fixture;
import dev.twiddle.internal.graph.Node;
import java.util.Collections;
import java.util.List;

/**
 * A plan whose rows fit the device: upload the operands, launch the passes, download the result.
 *
 * @param buffers by slot. The operands come first, and the last pass's target is the result.
 * @param allocations the bytes that each piece of device memory needs for one row
 */
public record ResidentPlan(
    KernelShape shape,
    List<Pass> passes,
    List<Storage> buffers,
    List<Long> allocations,
    List<Fixture> fixtures,
    Strategy strategy)
    implements Plan {

  /**
   * Where a buffer lives. Buffers whose lifetimes do not overlap share an allocation.
   *
   * @param interleaved whether the parts of a complex element lie side by side
   */
  public record Storage(int allocation, boolean interleaved) {}

  @Override
  public List<ResidentPlan> residentParts() {
    return List.of(this);
  }

  public Node.Input result() {
    return passes.get(passes.size() - 1).target();
  }

  public long peakBytes(int rows) {
    return fixtureBytes() + rows * rowBytes();
  }

  /** The most rows that fit at once, which may be none. */
  public int rowsWithin(DeviceLimits limits) {
    long rows =
        Math.min(
            (limits.memoryBytes() - fixtureBytes()) / rowBytes(),
            limits.allocationBytes() / Collections.max(allocations));
    int most =
        passes.stream()
            .mapToInt(
                pass -> pass instanceof Pass.Opaque opaque ? opaque.mostRows() : Integer.MAX_VALUE)
            .min()
            .orElseThrow();
    return (int) Math.max(0, Math.min(rows, most));
  }

  private long fixtureBytes() {
    return fixtures.stream().mapToLong(Fixture::bytes).sum();
  }

  private long rowBytes() {
    return allocations.stream().mapToLong(Long::longValue).sum();
  }
}
