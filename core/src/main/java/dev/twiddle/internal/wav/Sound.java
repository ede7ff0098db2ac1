package dev.twiddle.internal.wav;

import dev.twiddle.internal.value.ArrayValue;

/**
 * One signal out of an audio file.
 *
 * @param channels how many the file has
 * @param x floats, on a scale whose ends are -1 and 1
 */
public record Sound(double fs, int channels, ArrayValue x) {}
