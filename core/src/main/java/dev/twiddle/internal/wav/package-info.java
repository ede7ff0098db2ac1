/**
 * Reads and writes WAV files by their RIFF chunks. The JDK's sound API refuses most encodings. A
 * size in a header is only ever compared with the bytes that are there.
 */
package dev.twiddle.internal.wav;
