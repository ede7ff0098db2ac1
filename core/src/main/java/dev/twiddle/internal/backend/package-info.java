/** The seam between batches and whatever computes them, and the routing across it. */
package dev.twiddle.internal.backend;
