package dev.twiddle.internal.plan;

/**
 * All that the planner knows of a device.
 *
 * @param memoryBytes the most that one plan may hold at once
 * @param allocationBytes the largest single buffer
 */
public record DeviceLimits(KernelShape shape, long memoryBytes, long allocationBytes) {}
