/** Filters, resampling and peak picking. */
package dev.twiddle.internal.library.filter;
