/**
 * Turns a pass into OpenCL C, in three layers. {@code Dialect} and {@code Butterfly} know the ring;
 * {@code Memory} prints loads and stores with all that is fused into them; and one class for each
 * kernel shape arranges the stages. Each ring's arithmetic is a {@code .cl} resource, in which
 * {@code $} stands for a vector width, or for nothing.
 */
package dev.twiddle.internal.opencl.generator;
