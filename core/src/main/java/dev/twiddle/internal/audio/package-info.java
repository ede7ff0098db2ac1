/** Decodes compressed audio and other containers than WAV, through the system's libsndfile. */
package dev.twiddle.internal.audio;
