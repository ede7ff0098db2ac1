/** Reads people's recordings into one row for each signal. */
package dev.twiddle.examples.input;
