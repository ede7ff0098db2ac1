/** The short-time Fourier transform and the features of audio, with librosa's conventions. */
package dev.twiddle.internal.library.audio;
