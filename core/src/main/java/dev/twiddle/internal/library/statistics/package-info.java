/** The statistics of a signal, and its frames. */
package dev.twiddle.internal.library.statistics;
