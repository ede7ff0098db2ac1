/** The examples of signal analysis. */
package dev.twiddle.examples.signal;
