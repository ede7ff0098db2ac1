/** The averaged spectrum of a recording, or of each machine in a fleet. */
package dev.twiddle.examples.spectrum;
