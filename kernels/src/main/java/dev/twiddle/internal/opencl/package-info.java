/** The OpenCL backend: it chooses and tests a device, keeps to its budgets, and runs plans. */
package dev.twiddle.internal.opencl;
