/**
 * How a device computes a graph. A plan is plain data, and {@link
 * dev.twiddle.internal.plan.Planner} is a pure function of the graph and the device's limits.
 */
package dev.twiddle.internal.plan;
