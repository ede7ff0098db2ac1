/**
 * What an element is. An FFT and an NTT are one algorithm over different {@link
 * dev.twiddle.internal.ring.Ring rings}, and this package holds all that tells them apart.
 */
package dev.twiddle.internal.ring;
