/** The functions that read and write recordings. */
package dev.twiddle.internal.library.recording;
