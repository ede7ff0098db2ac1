package dev.twiddle.spark;

import static dev.twiddle.spark.internal.registry.ColumnCalls.call;
import static dev.twiddle.spark.internal.registry.ColumnCalls.callWithOperands;
import static dev.twiddle.spark.internal.registry.ColumnCalls.callWithOptions;
import static org.apache.spark.sql.functions.lit;

import dev.twiddle.AudioOptions;
import dev.twiddle.NttOptions;
import dev.twiddle.SegmentOptions;
import org.apache.spark.sql.Column;

/**
 * Twiddle's SQL functions for DataFrames. The session must have the plugin or the extension, or
 * have been passed to {@link Twiddle#register}.
 *
 * <p>An option that is a {@code Column} may differ from row to row, and {@code lit(null)} asks for
 * its default, as a null string does.
 *
 * <p>{@code dev/generate} writes this file from the functions' declarations.
 */
public final class functions {
  private functions() {}

  /**
   * The derivative of each column of a matrix, or of an array, along time. It is that of the
   * polynomial of degree {@code order} which fits {@code width} frames, an odd number. Fewer frames
   * than {@code width} make a bad row.
   */
  public static Column delta(Column m) {
    return call("delta", m);
  }

  public static Column delta(Column m, int width) {
    return call("delta", m, lit(width));
  }

  public static Column delta(Column m, int width, int order) {
    return call("delta", m, lit(width), lit(order));
  }

  /** As {@code delta}, but a bad row gives NULL. */
  public static Column try_delta(Column m) {
    return call("try_delta", m);
  }

  public static Column try_delta(Column m, int width) {
    return call("try_delta", m, lit(width));
  }

  public static Column try_delta(Column m, int width, int order) {
    return call("try_delta", m, lit(width), lit(order));
  }

  /**
   * The signal whose {@code stft} is nearest to a complex matrix of frames by bins. Give it the
   * options that {@code stft} had. {@code n_fft} defaults to 2 * (bins - 1). {@code length} cuts
   * the result or pads it with zeros, and so restores the samples after the last hop.
   */
  public static Column istft(Column z) {
    return call("istft", z);
  }

  public static Column istft(Column z, AudioOptions options) {
    return callWithOptions("istft", options, z);
  }

  /** As {@code istft}, but a bad row gives NULL. */
  public static Column try_istft(Column z) {
    return call("try_istft", z);
  }

  public static Column try_istft(Column z, AudioOptions options) {
    return callWithOptions("try_istft", options, z);
  }

  /**
   * Each frame's power in bands on the mel scale, as a matrix of frames by bands. The frames are
   * those of {@code stft}, and {@code power} is the exponent of their magnitudes. The bands span
   * {@code fmin} to {@code fmax}, by default 0 to half of {@code fs}, on Slaney's scale or with
   * {@code htk} on HTK's. Each has an area of 1 if {@code norm} is {@code slaney}, and a peak of 1
   * if it is {@code none}.
   */
  public static Column melspectrogram(Column x, Column fs) {
    return call("melspectrogram", x, fs);
  }

  public static Column melspectrogram(Column x, Column fs, AudioOptions options) {
    return callWithOptions("melspectrogram", options, x, fs);
  }

  /** As {@code melspectrogram}, but a bad row gives NULL. */
  public static Column try_melspectrogram(Column x, Column fs) {
    return call("try_melspectrogram", x, fs);
  }

  public static Column try_melspectrogram(Column x, Column fs, AudioOptions options) {
    return callWithOptions("try_melspectrogram", options, x, fs);
  }

  /**
   * Mel-frequency cepstral coefficients, as a matrix of frames by coefficients. They are the first
   * {@code n_mfcc}, and at most {@code n_mels}, of the orthonormal {@code dct} of {@code
   * power_to_db} of {@code melspectrogram}, whose options it takes. A {@code lifter} above 0
   * multiplies coefficient k, counted from 1, by 1 + {@code lifter} / 2 * sin(pi * k / {@code
   * lifter}).
   */
  public static Column mfcc(Column x, Column fs) {
    return call("mfcc", x, fs);
  }

  public static Column mfcc(Column x, Column fs, AudioOptions options) {
    return callWithOptions("mfcc", options, x, fs);
  }

  /** As {@code mfcc}, but a bad row gives NULL. */
  public static Column try_mfcc(Column x, Column fs) {
    return call("try_mfcc", x, fs);
  }

  public static Column try_mfcc(Column x, Column fs, AudioOptions options) {
    return callWithOptions("try_mfcc", options, x, fs);
  }

  /**
   * An array or a matrix of powers in decibels: 10 * log10({@code s} / {@code ref}). A power below
   * {@code amin} counts as {@code amin}. {@code ref} may be {@code max}, for the greatest power in
   * the row. No result lies more than {@code top_db} below the row's greatest, and {@code top_db}
   * may be infinite.
   */
  public static Column power_to_db(Column s) {
    return call("power_to_db", s);
  }

  public static Column power_to_db(Column s, double ref) {
    return call("power_to_db", s, lit(ref));
  }

  public static Column power_to_db(Column s, String ref) {
    return call("power_to_db", s, lit(ref));
  }

  public static Column power_to_db(Column s, double ref, double amin) {
    return call("power_to_db", s, lit(ref), lit(amin));
  }

  public static Column power_to_db(Column s, String ref, double amin) {
    return call("power_to_db", s, lit(ref), lit(amin));
  }

  public static Column power_to_db(Column s, double ref, double amin, double top_db) {
    return call("power_to_db", s, lit(ref), lit(amin), lit(top_db));
  }

  public static Column power_to_db(Column s, String ref, double amin, double top_db) {
    return call("power_to_db", s, lit(ref), lit(amin), lit(top_db));
  }

  /** As {@code power_to_db}, but a bad row gives NULL. */
  public static Column try_power_to_db(Column s) {
    return call("try_power_to_db", s);
  }

  public static Column try_power_to_db(Column s, double ref) {
    return call("try_power_to_db", s, lit(ref));
  }

  public static Column try_power_to_db(Column s, String ref) {
    return call("try_power_to_db", s, lit(ref));
  }

  public static Column try_power_to_db(Column s, double ref, double amin) {
    return call("try_power_to_db", s, lit(ref), lit(amin));
  }

  public static Column try_power_to_db(Column s, String ref, double amin) {
    return call("try_power_to_db", s, lit(ref), lit(amin));
  }

  public static Column try_power_to_db(Column s, double ref, double amin, double top_db) {
    return call("try_power_to_db", s, lit(ref), lit(amin), lit(top_db));
  }

  public static Column try_power_to_db(Column s, String ref, double amin, double top_db) {
    return call("try_power_to_db", s, lit(ref), lit(amin), lit(top_db));
  }

  /**
   * The short-time Fourier transform, as a complex matrix of frames by bins. {@code win_length}
   * defaults to {@code n_fft}, or to the length of a window array, and {@code hop_length} to a
   * quarter of {@code win_length}. With {@code center}, half a frame is added at each end: zeros if
   * {@code pad_mode} is {@code constant}, and the signal's mirror image if it is {@code reflect}.
   * Without {@code center}, a signal shorter than {@code n_fft} is a bad row.
   */
  public static Column stft(Column x) {
    return call("stft", x);
  }

  public static Column stft(Column x, AudioOptions options) {
    return callWithOptions("stft", options, x);
  }

  /** As {@code stft}, but a bad row gives NULL. */
  public static Column try_stft(Column x) {
    return call("try_stft", x);
  }

  public static Column try_stft(Column x, AudioOptions options) {
    return callWithOptions("try_stft", options, x);
  }

  /**
   * The product of two integers in big-endian two's complement. The operands are signed, so an
   * unsigned one whose first bit is set needs a zero byte in front.
   */
  public static Column bigint_mul(Column a, Column b) {
    return call("bigint_mul", a, b);
  }

  /** As {@code bigint_mul}, but a bad row gives NULL. */
  public static Column try_bigint_mul(Column a, Column b) {
    return call("try_bigint_mul", a, b);
  }

  /**
   * Computes a formula in numpy's notation over the residues of any modulus. It has {@code + - * /
   * **}, slices, {@code sum}, {@code prod}, {@code cumsum}, {@code cumprod}, {@code roll}, {@code
   * flip}, {@code concatenate}, {@code len}, {@code arange} and {@code polyval}. A divisor with no
   * inverse makes a bad row.
   */
  public static Column mod_eval(String formula, long modulus, Column... operands) {
    return callWithOperands("mod_eval", operands, lit(formula), lit(modulus));
  }

  public static Column mod_eval(String formula, String modulus, Column... operands) {
    return callWithOperands("mod_eval", operands, lit(formula), lit(modulus));
  }

  public static Column mod_eval(String formula, Column modulus, Column... operands) {
    return callWithOperands("mod_eval", operands, lit(formula), modulus);
  }

  /** As {@code mod_eval}, but a bad row gives NULL. */
  public static Column try_mod_eval(String formula, long modulus, Column... operands) {
    return callWithOperands("try_mod_eval", operands, lit(formula), lit(modulus));
  }

  public static Column try_mod_eval(String formula, String modulus, Column... operands) {
    return callWithOperands("try_mod_eval", operands, lit(formula), lit(modulus));
  }

  public static Column try_mod_eval(String formula, Column modulus, Column... operands) {
    return callWithOperands("try_mod_eval", operands, lit(formula), modulus);
  }

  /**
   * The number-theoretic transform modulo a prime, or in a named field. The names are {@code
   * babybear}, {@code koalabear}, {@code goldilocks}, {@code bn254} and {@code bls12_381}. {@code
   * x} is cut or padded with zeros to {@code n} elements.
   */
  public static Column ntt(Column x, long modulus) {
    return call("ntt", x, lit(modulus));
  }

  public static Column ntt(Column x, String modulus) {
    return call("ntt", x, lit(modulus));
  }

  public static Column ntt(Column x, Column modulus) {
    return call("ntt", x, modulus);
  }

  public static Column ntt(Column x, long modulus, NttOptions options) {
    return callWithOptions("ntt", options, x, lit(modulus));
  }

  public static Column ntt(Column x, String modulus, NttOptions options) {
    return callWithOptions("ntt", options, x, lit(modulus));
  }

  public static Column ntt(Column x, Column modulus, NttOptions options) {
    return callWithOptions("ntt", options, x, modulus);
  }

  /** As {@code ntt}, but a bad row gives NULL. */
  public static Column try_ntt(Column x, long modulus) {
    return call("try_ntt", x, lit(modulus));
  }

  public static Column try_ntt(Column x, String modulus) {
    return call("try_ntt", x, lit(modulus));
  }

  public static Column try_ntt(Column x, Column modulus) {
    return call("try_ntt", x, modulus);
  }

  public static Column try_ntt(Column x, long modulus, NttOptions options) {
    return callWithOptions("try_ntt", options, x, lit(modulus));
  }

  public static Column try_ntt(Column x, String modulus, NttOptions options) {
    return callWithOptions("try_ntt", options, x, lit(modulus));
  }

  public static Column try_ntt(Column x, Column modulus, NttOptions options) {
    return callWithOptions("try_ntt", options, x, modulus);
  }

  /** The exact inverse of {@code ntt} under the same options. */
  public static Column intt(Column x, long modulus) {
    return call("intt", x, lit(modulus));
  }

  public static Column intt(Column x, String modulus) {
    return call("intt", x, lit(modulus));
  }

  public static Column intt(Column x, Column modulus) {
    return call("intt", x, modulus);
  }

  public static Column intt(Column x, long modulus, NttOptions options) {
    return callWithOptions("intt", options, x, lit(modulus));
  }

  public static Column intt(Column x, String modulus, NttOptions options) {
    return callWithOptions("intt", options, x, lit(modulus));
  }

  public static Column intt(Column x, Column modulus, NttOptions options) {
    return callWithOptions("intt", options, x, modulus);
  }

  /** As {@code intt}, but a bad row gives NULL. */
  public static Column try_intt(Column x, long modulus) {
    return call("try_intt", x, lit(modulus));
  }

  public static Column try_intt(Column x, String modulus) {
    return call("try_intt", x, lit(modulus));
  }

  public static Column try_intt(Column x, Column modulus) {
    return call("try_intt", x, modulus);
  }

  public static Column try_intt(Column x, long modulus, NttOptions options) {
    return callWithOptions("try_intt", options, x, lit(modulus));
  }

  public static Column try_intt(Column x, String modulus, NttOptions options) {
    return callWithOptions("try_intt", options, x, lit(modulus));
  }

  public static Column try_intt(Column x, Column modulus, NttOptions options) {
    return callWithOptions("try_intt", options, x, modulus);
  }

  /**
   * The product of two polynomials, lowest degree first. With no modulus it is exact. {@code wrap}
   * is {@code none}, {@code cyclic} or {@code negacyclic}.
   */
  public static Column poly_mul(Column a, Column b) {
    return call("poly_mul", a, b);
  }

  public static Column poly_mul(Column a, Column b, long modulus) {
    return call("poly_mul", a, b, lit(modulus));
  }

  public static Column poly_mul(Column a, Column b, String modulus) {
    return call("poly_mul", a, b, lit(modulus));
  }

  public static Column poly_mul(Column a, Column b, long modulus, String wrap) {
    return call("poly_mul", a, b, lit(modulus), lit(wrap));
  }

  public static Column poly_mul(Column a, Column b, String modulus, String wrap) {
    return call("poly_mul", a, b, lit(modulus), lit(wrap));
  }

  /** As {@code poly_mul}, but a bad row gives NULL. */
  public static Column try_poly_mul(Column a, Column b) {
    return call("try_poly_mul", a, b);
  }

  public static Column try_poly_mul(Column a, Column b, long modulus) {
    return call("try_poly_mul", a, b, lit(modulus));
  }

  public static Column try_poly_mul(Column a, Column b, String modulus) {
    return call("try_poly_mul", a, b, lit(modulus));
  }

  public static Column try_poly_mul(Column a, Column b, long modulus, String wrap) {
    return call("try_poly_mul", a, b, lit(modulus), lit(wrap));
  }

  public static Column try_poly_mul(Column a, Column b, String modulus, String wrap) {
    return call("try_poly_mul", a, b, lit(modulus), lit(wrap));
  }

  /**
   * Filters a signal with a cascade of second-order sections. Each section is {@code b0, b1, b2, 1,
   * a1, a2}, as {@code butter} gives them. {@code initial} is {@code zero}, or {@code steady} to
   * start as if the first sample had always been there.
   */
  public static Column sosfilt(Column sos, Column x) {
    return call("sosfilt", sos, x);
  }

  public static Column sosfilt(Column sos, Column x, String initial) {
    return call("sosfilt", sos, x, lit(initial));
  }

  /** As {@code sosfilt}, but a bad row gives NULL. */
  public static Column try_sosfilt(Column sos, Column x) {
    return call("try_sosfilt", sos, x);
  }

  public static Column try_sosfilt(Column sos, Column x, String initial) {
    return call("try_sosfilt", sos, x, lit(initial));
  }

  /**
   * Filters a signal with the transfer function {@code b} over {@code a}. {@code a} is 1 for the
   * taps that {@code firwin} gives. {@code initial} is that of {@code sosfilt}, which is the more
   * accurate for a recursive filter of high order.
   */
  public static Column lfilter(Column b, Column a, Column x) {
    return call("lfilter", b, a, x);
  }

  public static Column lfilter(Column b, Column a, Column x, String initial) {
    return call("lfilter", b, a, x, lit(initial));
  }

  /** As {@code lfilter}, but a bad row gives NULL. */
  public static Column try_lfilter(Column b, Column a, Column x) {
    return call("try_lfilter", b, a, x);
  }

  public static Column try_lfilter(Column b, Column a, Column x, String initial) {
    return call("try_lfilter", b, a, x, lit(initial));
  }

  /**
   * Keeps every {@code q}-th sample of a signal, after a low-pass filter. {@code ftype} is {@code
   * iir} for a Chebyshev filter, whose order {@code n} defaults to 8, or {@code fir} for a Hamming
   * window, where it defaults to 20 times {@code q}. With {@code zero_phase} there is no delay, and
   * {@code iir} pads the signal as {@code sosfiltfilt} does.
   */
  public static Column decimate(Column x, int q) {
    return call("decimate", x, lit(q));
  }

  public static Column decimate(Column x, int q, int n) {
    return call("decimate", x, lit(q), lit(n));
  }

  public static Column decimate(Column x, int q, int n, String ftype) {
    return call("decimate", x, lit(q), lit(n), lit(ftype));
  }

  public static Column decimate(Column x, int q, int n, String ftype, boolean zero_phase) {
    return call("decimate", x, lit(q), lit(n), lit(ftype), lit(zero_phase));
  }

  /** As {@code decimate}, but a bad row gives NULL. */
  public static Column try_decimate(Column x, int q) {
    return call("try_decimate", x, lit(q));
  }

  public static Column try_decimate(Column x, int q, int n) {
    return call("try_decimate", x, lit(q), lit(n));
  }

  public static Column try_decimate(Column x, int q, int n, String ftype) {
    return call("try_decimate", x, lit(q), lit(n), lit(ftype));
  }

  public static Column try_decimate(Column x, int q, int n, String ftype, boolean zero_phase) {
    return call("try_decimate", x, lit(q), lit(n), lit(ftype), lit(zero_phase));
  }

  /** A signal less its least-squares line or, if {@code type} is {@code constant}, its mean. */
  public static Column detrend(Column x) {
    return call("detrend", x);
  }

  public static Column detrend(Column x, String type) {
    return call("detrend", x, lit(type));
  }

  /** As {@code detrend}, but a bad row gives NULL. */
  public static Column try_detrend(Column x) {
    return call("try_detrend", x);
  }

  public static Column try_detrend(Column x, String type) {
    return call("try_detrend", x, lit(type));
  }

  /**
   * The positions of a signal's local maxima, counting from 0, as {@code array<int>}. Each option
   * is a minimum, and they apply in this order. {@code distance} and {@code width} are in samples,
   * and the width is that at half of the prominence. A flat peak counts at its middle, and neither
   * end of the signal is a peak.
   */
  public static Column find_peaks(Column x) {
    return call("find_peaks", x);
  }

  public static Column find_peaks(Column x, Column height) {
    return call("find_peaks", x, height);
  }

  public static Column find_peaks(Column x, Column height, Column distance) {
    return call("find_peaks", x, height, distance);
  }

  public static Column find_peaks(Column x, Column height, Column distance, Column prominence) {
    return call("find_peaks", x, height, distance, prominence);
  }

  public static Column find_peaks(
      Column x, Column height, Column distance, Column prominence, Column width) {
    return call("find_peaks", x, height, distance, prominence, width);
  }

  /** As {@code find_peaks}, but a bad row gives NULL. */
  public static Column try_find_peaks(Column x) {
    return call("try_find_peaks", x);
  }

  public static Column try_find_peaks(Column x, Column height) {
    return call("try_find_peaks", x, height);
  }

  public static Column try_find_peaks(Column x, Column height, Column distance) {
    return call("try_find_peaks", x, height, distance);
  }

  public static Column try_find_peaks(Column x, Column height, Column distance, Column prominence) {
    return call("try_find_peaks", x, height, distance, prominence);
  }

  public static Column try_find_peaks(
      Column x, Column height, Column distance, Column prominence, Column width) {
    return call("try_find_peaks", x, height, distance, prominence, width);
  }

  /**
   * The values at the times {@code t} of the straight lines through the points {@code tp}, {@code
   * vp}. Before the first point and after the last, it holds that point's value. A {@code tp} that
   * falls, or has a NaN, is a bad row.
   */
  public static Column interp(Column t, Column tp, Column vp) {
    return call("interp", t, tp, vp);
  }

  /** As {@code interp}, but a bad row gives NULL. */
  public static Column try_interp(Column t, Column tp, Column vp) {
    return call("try_interp", t, tp, vp);
  }

  /**
   * The median of the {@code kernel_size} samples around each sample. {@code kernel_size} is odd.
   * The signal is taken as zero beyond its ends, and a window that holds a NaN gives NaN.
   */
  public static Column medfilt(Column x) {
    return call("medfilt", x);
  }

  public static Column medfilt(Column x, int kernel_size) {
    return call("medfilt", x, lit(kernel_size));
  }

  /** As {@code medfilt}, but a bad row gives NULL. */
  public static Column try_medfilt(Column x) {
    return call("try_medfilt", x);
  }

  public static Column try_medfilt(Column x, int kernel_size) {
    return call("try_medfilt", x, lit(kernel_size));
  }

  /**
   * Resamples a signal to {@code num} samples, by its Fourier transform. It takes the signal as
   * periodic, so ends that differ will ring.
   */
  public static Column resample(Column x, Column num) {
    return call("resample", x, num);
  }

  /** As {@code resample}, but a bad row gives NULL. */
  public static Column try_resample(Column x, Column num) {
    return call("try_resample", x, num);
  }

  /**
   * Multiplies a signal's sample rate by {@code up / down}, with a polyphase filter. {@code up} and
   * {@code down} are whole numbers of any type, such as the new rate and the old. The signal is
   * taken as zero beyond its ends. An array for {@code window} is the filter's taps.
   */
  public static Column resample_poly(Column x, Column up, Column down) {
    return call("resample_poly", x, up, down);
  }

  public static Column resample_poly(Column x, Column up, Column down, String window) {
    return call("resample_poly", x, up, down, lit(window));
  }

  /** As {@code resample_poly}, but a bad row gives NULL. */
  public static Column try_resample_poly(Column x, Column up, Column down) {
    return call("try_resample_poly", x, up, down);
  }

  public static Column try_resample_poly(Column x, Column up, Column down, String window) {
    return call("try_resample_poly", x, up, down, lit(window));
  }

  /**
   * Smooths or differentiates a signal, by fitting a polynomial to each window. {@code deriv} is
   * the order of the derivative, for samples that are {@code delta} apart. A signal that is shorter
   * than {@code window_length} is a bad row.
   */
  public static Column savgol_filter(Column x, int window_length, int polyorder) {
    return call("savgol_filter", x, lit(window_length), lit(polyorder));
  }

  public static Column savgol_filter(Column x, int window_length, int polyorder, int deriv) {
    return call("savgol_filter", x, lit(window_length), lit(polyorder), lit(deriv));
  }

  public static Column savgol_filter(
      Column x, int window_length, int polyorder, int deriv, Column delta) {
    return call("savgol_filter", x, lit(window_length), lit(polyorder), lit(deriv), delta);
  }

  /** As {@code savgol_filter}, but a bad row gives NULL. */
  public static Column try_savgol_filter(Column x, int window_length, int polyorder) {
    return call("try_savgol_filter", x, lit(window_length), lit(polyorder));
  }

  public static Column try_savgol_filter(Column x, int window_length, int polyorder, int deriv) {
    return call("try_savgol_filter", x, lit(window_length), lit(polyorder), lit(deriv));
  }

  public static Column try_savgol_filter(
      Column x, int window_length, int polyorder, int deriv, Column delta) {
    return call("try_savgol_filter", x, lit(window_length), lit(polyorder), lit(deriv), delta);
  }

  /**
   * Filters a signal forward and backward with second-order sections, for no delay. Each end is
   * first extended by {@code padlen} samples, by default three times one more than the filter's
   * order. {@code padtype} is {@code odd}, {@code even}, {@code constant} or {@code none}. A signal
   * that is no longer than {@code padlen} is a bad row.
   */
  public static Column sosfiltfilt(Column sos, Column x) {
    return call("sosfiltfilt", sos, x);
  }

  public static Column sosfiltfilt(Column sos, Column x, String padtype) {
    return call("sosfiltfilt", sos, x, lit(padtype));
  }

  public static Column sosfiltfilt(Column sos, Column x, String padtype, int padlen) {
    return call("sosfiltfilt", sos, x, lit(padtype), lit(padlen));
  }

  /** As {@code sosfiltfilt}, but a bad row gives NULL. */
  public static Column try_sosfiltfilt(Column sos, Column x) {
    return call("try_sosfiltfilt", sos, x);
  }

  public static Column try_sosfiltfilt(Column sos, Column x, String padtype) {
    return call("try_sosfiltfilt", sos, x, lit(padtype));
  }

  public static Column try_sosfiltfilt(Column sos, Column x, String padtype, int padlen) {
    return call("try_sosfiltfilt", sos, x, lit(padtype), lit(padlen));
  }

  /**
   * Filters a signal forward and backward with {@code b} over {@code a}, for no delay. {@code
   * padlen} defaults to three times the length of the longer of {@code b} and {@code a}. The rest
   * is as in {@code sosfiltfilt}.
   */
  public static Column filtfilt(Column b, Column a, Column x) {
    return call("filtfilt", b, a, x);
  }

  public static Column filtfilt(Column b, Column a, Column x, String padtype) {
    return call("filtfilt", b, a, x, lit(padtype));
  }

  public static Column filtfilt(Column b, Column a, Column x, String padtype, int padlen) {
    return call("filtfilt", b, a, x, lit(padtype), lit(padlen));
  }

  /** As {@code filtfilt}, but a bad row gives NULL. */
  public static Column try_filtfilt(Column b, Column a, Column x) {
    return call("try_filtfilt", b, a, x);
  }

  public static Column try_filtfilt(Column b, Column a, Column x, String padtype) {
    return call("try_filtfilt", b, a, x, lit(padtype));
  }

  public static Column try_filtfilt(Column b, Column a, Column x, String padtype, int padlen) {
    return call("try_filtfilt", b, a, x, lit(padtype), lit(padlen));
  }

  /**
   * The taps of a linear-phase filter, by the window method. {@code cutoff} is a frequency or a
   * rising array of them, between bands that are passed and stopped in turn. {@code pass_zero} says
   * whether the first band is passed. The window is in its symmetric form.
   */
  public static Column firwin(int numtaps, Column cutoff) {
    return call("firwin", lit(numtaps), cutoff);
  }

  public static Column firwin(int numtaps, Column cutoff, String window) {
    return call("firwin", lit(numtaps), cutoff, lit(window));
  }

  public static Column firwin(int numtaps, Column cutoff, String window, boolean pass_zero) {
    return call("firwin", lit(numtaps), cutoff, lit(window), lit(pass_zero));
  }

  public static Column firwin(
      int numtaps, Column cutoff, String window, boolean pass_zero, Column fs) {
    return call("firwin", lit(numtaps), cutoff, lit(window), lit(pass_zero), fs);
  }

  /** As {@code firwin}, but a bad row gives NULL. */
  public static Column try_firwin(int numtaps, Column cutoff) {
    return call("try_firwin", lit(numtaps), cutoff);
  }

  public static Column try_firwin(int numtaps, Column cutoff, String window) {
    return call("try_firwin", lit(numtaps), cutoff, lit(window));
  }

  public static Column try_firwin(int numtaps, Column cutoff, String window, boolean pass_zero) {
    return call("try_firwin", lit(numtaps), cutoff, lit(window), lit(pass_zero));
  }

  public static Column try_firwin(
      int numtaps, Column cutoff, String window, boolean pass_zero, Column fs) {
    return call("try_firwin", lit(numtaps), cutoff, lit(window), lit(pass_zero), fs);
  }

  /**
   * A Butterworth filter as second-order sections, 3 dB down at {@code wn}. {@code btype} is {@code
   * lowpass} or {@code highpass} with one frequency in {@code wn}, or {@code bandpass} or {@code
   * bandstop} with an array of two. Those have twice the order.
   */
  public static Column butter(int order, Column wn) {
    return call("butter", lit(order), wn);
  }

  public static Column butter(int order, Column wn, String btype) {
    return call("butter", lit(order), wn, lit(btype));
  }

  public static Column butter(int order, Column wn, String btype, Column fs) {
    return call("butter", lit(order), wn, lit(btype), fs);
  }

  /** As {@code butter}, but a bad row gives NULL. */
  public static Column try_butter(int order, Column wn) {
    return call("try_butter", lit(order), wn);
  }

  public static Column try_butter(int order, Column wn, String btype) {
    return call("try_butter", lit(order), wn, lit(btype));
  }

  public static Column try_butter(int order, Column wn, String btype, Column fs) {
    return call("try_butter", lit(order), wn, lit(btype), fs);
  }

  /**
   * A Chebyshev filter of type I as second-order sections. Its gain ripples by {@code rp} decibels
   * in the passband, and leaves that range at {@code wn}. The other arguments are those of {@code
   * butter}.
   */
  public static Column cheby1(int order, Column rp, Column wn) {
    return call("cheby1", lit(order), rp, wn);
  }

  public static Column cheby1(int order, Column rp, Column wn, String btype) {
    return call("cheby1", lit(order), rp, wn, lit(btype));
  }

  public static Column cheby1(int order, Column rp, Column wn, String btype, Column fs) {
    return call("cheby1", lit(order), rp, wn, lit(btype), fs);
  }

  /** As {@code cheby1}, but a bad row gives NULL. */
  public static Column try_cheby1(int order, Column rp, Column wn) {
    return call("try_cheby1", lit(order), rp, wn);
  }

  public static Column try_cheby1(int order, Column rp, Column wn, String btype) {
    return call("try_cheby1", lit(order), rp, wn, lit(btype));
  }

  public static Column try_cheby1(int order, Column rp, Column wn, String btype, Column fs) {
    return call("try_cheby1", lit(order), rp, wn, lit(btype), fs);
  }

  /**
   * One second-order section that removes the frequency {@code w0}. The notch is {@code w0 / q}
   * wide where it is 3 dB down.
   */
  public static Column iirnotch(Column w0, Column q) {
    return call("iirnotch", w0, q);
  }

  public static Column iirnotch(Column w0, Column q, Column fs) {
    return call("iirnotch", w0, q, fs);
  }

  /** As {@code iirnotch}, but a bad row gives NULL. */
  public static Column try_iirnotch(Column w0, Column q) {
    return call("try_iirnotch", w0, q);
  }

  public static Column try_iirnotch(Column w0, Column q, Column fs) {
    return call("try_iirnotch", w0, q, fs);
  }

  /** The frequency of each bin of {@code fft}, for samples that are {@code d} apart. */
  public static Column fftfreq(Column n) {
    return call("fftfreq", n);
  }

  public static Column fftfreq(Column n, Column d) {
    return call("fftfreq", n, d);
  }

  /** As {@code fftfreq}, but a bad row gives NULL. */
  public static Column try_fftfreq(Column n) {
    return call("try_fftfreq", n);
  }

  public static Column try_fftfreq(Column n, Column d) {
    return call("try_fftfreq", n, d);
  }

  /** The frequency of each bin of {@code rfft}, for samples that are {@code d} apart. */
  public static Column rfftfreq(Column n) {
    return call("rfftfreq", n);
  }

  public static Column rfftfreq(Column n, Column d) {
    return call("rfftfreq", n, d);
  }

  /** As {@code rfftfreq}, but a bad row gives NULL. */
  public static Column try_rfftfreq(Column n) {
    return call("try_rfftfreq", n);
  }

  public static Column try_rfftfreq(Column n, Column d) {
    return call("try_rfftfreq", n, d);
  }

  /** The magnitude of each element. */
  public static Column complex_abs(Column z) {
    return call("complex_abs", z);
  }

  /** As {@code complex_abs}, but a bad row gives NULL. */
  public static Column try_complex_abs(Column z) {
    return call("try_complex_abs", z);
  }

  /** The angle of each element, in radians. */
  public static Column complex_angle(Column z) {
    return call("complex_angle", z);
  }

  /** As {@code complex_angle}, but a bad row gives NULL. */
  public static Column try_complex_angle(Column z) {
    return call("try_complex_angle", z);
  }

  /** The conjugate of each element. */
  public static Column complex_conj(Column z) {
    return call("complex_conj", z);
  }

  /** As {@code complex_conj}, but a bad row gives NULL. */
  public static Column try_complex_conj(Column z) {
    return call("try_complex_conj", z);
  }

  /** The product, element by element. */
  public static Column complex_mul(Column a, Column b) {
    return call("complex_mul", a, b);
  }

  /** As {@code complex_mul}, but a bad row gives NULL. */
  public static Column try_complex_mul(Column a, Column b) {
    return call("try_complex_mul", a, b);
  }

  /**
   * The convolution of two arrays, which is real if both are. {@code mode} is {@code full}, {@code
   * same} or {@code valid}.
   */
  public static Column fftconvolve(Column a, Column b) {
    return call("fftconvolve", a, b);
  }

  public static Column fftconvolve(Column a, Column b, String mode) {
    return call("fftconvolve", a, b, lit(mode));
  }

  /** As {@code fftconvolve}, but a bad row gives NULL. */
  public static Column try_fftconvolve(Column a, Column b) {
    return call("try_fftconvolve", a, b);
  }

  public static Column try_fftconvolve(Column a, Column b, String mode) {
    return call("try_fftconvolve", a, b, lit(mode));
  }

  /**
   * The correlation of {@code a} with the conjugate of {@code b}. {@code mode} is {@code full},
   * {@code same} or {@code valid}.
   */
  public static Column correlate(Column a, Column b) {
    return call("correlate", a, b);
  }

  public static Column correlate(Column a, Column b, String mode) {
    return call("correlate", a, b, lit(mode));
  }

  /** As {@code correlate}, but a bad row gives NULL. */
  public static Column try_correlate(Column a, Column b) {
    return call("try_correlate", a, b);
  }

  public static Column try_correlate(Column a, Column b, String mode) {
    return call("try_correlate", a, b, lit(mode));
  }

  /** The lag of each element of {@code correlate}, for operands of these lengths. */
  public static Column correlation_lags(Column na, Column nb) {
    return call("correlation_lags", na, nb);
  }

  public static Column correlation_lags(Column na, Column nb, String mode) {
    return call("correlation_lags", na, nb, lit(mode));
  }

  /** As {@code correlation_lags}, but a bad row gives NULL. */
  public static Column try_correlation_lags(Column na, Column nb) {
    return call("try_correlation_lags", na, nb);
  }

  public static Column try_correlation_lags(Column na, Column nb, String mode) {
    return call("try_correlation_lags", na, nb, lit(mode));
  }

  /**
   * The discrete Fourier transform of a real or complex array. {@code n} cuts the row or pads it
   * with zeros. {@code norm} is {@code backward}, {@code ortho} or {@code forward}.
   */
  public static Column fft(Column x) {
    return call("fft", x);
  }

  public static Column fft(Column x, Column n) {
    return call("fft", x, n);
  }

  public static Column fft(Column x, Column n, String norm) {
    return call("fft", x, n, lit(norm));
  }

  /** As {@code fft}, but a bad row gives NULL. */
  public static Column try_fft(Column x) {
    return call("try_fft", x);
  }

  public static Column try_fft(Column x, Column n) {
    return call("try_fft", x, n);
  }

  public static Column try_fft(Column x, Column n, String norm) {
    return call("try_fft", x, n, lit(norm));
  }

  /** The inverse of {@code fft}. */
  public static Column ifft(Column x) {
    return call("ifft", x);
  }

  public static Column ifft(Column x, Column n) {
    return call("ifft", x, n);
  }

  public static Column ifft(Column x, Column n, String norm) {
    return call("ifft", x, n, lit(norm));
  }

  /** As {@code ifft}, but a bad row gives NULL. */
  public static Column try_ifft(Column x) {
    return call("try_ifft", x);
  }

  public static Column try_ifft(Column x, Column n) {
    return call("try_ifft", x, n);
  }

  public static Column try_ifft(Column x, Column n, String norm) {
    return call("try_ifft", x, n, lit(norm));
  }

  /** The n/2+1 bins of a real array's Fourier transform. */
  public static Column rfft(Column x) {
    return call("rfft", x);
  }

  public static Column rfft(Column x, Column n) {
    return call("rfft", x, n);
  }

  public static Column rfft(Column x, Column n, String norm) {
    return call("rfft", x, n, lit(norm));
  }

  /** As {@code rfft}, but a bad row gives NULL. */
  public static Column try_rfft(Column x) {
    return call("try_rfft", x);
  }

  public static Column try_rfft(Column x, Column n) {
    return call("try_rfft", x, n);
  }

  public static Column try_rfft(Column x, Column n, String norm) {
    return call("try_rfft", x, n, lit(norm));
  }

  /**
   * The inverse of {@code rfft}. {@code n} defaults to 2*(bins-1), so give it for an odd length.
   */
  public static Column irfft(Column z) {
    return call("irfft", z);
  }

  public static Column irfft(Column z, Column n) {
    return call("irfft", z, n);
  }

  public static Column irfft(Column z, Column n, String norm) {
    return call("irfft", z, n, lit(norm));
  }

  /** As {@code irfft}, but a bad row gives NULL. */
  public static Column try_irfft(Column z) {
    return call("try_irfft", z);
  }

  public static Column try_irfft(Column z, Column n) {
    return call("try_irfft", z, n);
  }

  public static Column try_irfft(Column z, Column n, String norm) {
    return call("try_irfft", z, n, lit(norm));
  }

  /** The Fourier transform of a flat, row-major array along every axis of a shape. */
  public static Column fftn(Column x, Column shape) {
    return call("fftn", x, shape);
  }

  public static Column fftn(Column x, Column shape, String norm) {
    return call("fftn", x, shape, lit(norm));
  }

  /** As {@code fftn}, but a bad row gives NULL. */
  public static Column try_fftn(Column x, Column shape) {
    return call("try_fftn", x, shape);
  }

  public static Column try_fftn(Column x, Column shape, String norm) {
    return call("try_fftn", x, shape, lit(norm));
  }

  /** The inverse of {@code fftn}. */
  public static Column ifftn(Column x, Column shape) {
    return call("ifftn", x, shape);
  }

  public static Column ifftn(Column x, Column shape, String norm) {
    return call("ifftn", x, shape, lit(norm));
  }

  /** As {@code ifftn}, but a bad row gives NULL. */
  public static Column try_ifftn(Column x, Column shape) {
    return call("try_ifftn", x, shape);
  }

  public static Column try_ifftn(Column x, Column shape, String norm) {
    return call("try_ifftn", x, shape, lit(norm));
  }

  /** The analytic signal of a real array, whose magnitude is its envelope. */
  public static Column hilbert(Column x) {
    return call("hilbert", x);
  }

  /** As {@code hilbert}, but a bad row gives NULL. */
  public static Column try_hilbert(Column x) {
    return call("try_hilbert", x);
  }

  /** Moves the first element to the middle. */
  public static Column fftshift(Column x) {
    return call("fftshift", x);
  }

  /** As {@code fftshift}, but a bad row gives NULL. */
  public static Column try_fftshift(Column x) {
    return call("try_fftshift", x);
  }

  /** The inverse of {@code fftshift}. */
  public static Column ifftshift(Column x) {
    return call("ifftshift", x);
  }

  /** As {@code ifftshift}, but a bad row gives NULL. */
  public static Column try_ifftshift(Column x) {
    return call("try_ifftshift", x);
  }

  /** The discrete cosine transform of type 1 to 4. */
  public static Column dct(Column x) {
    return call("dct", x);
  }

  public static Column dct(Column x, int type) {
    return call("dct", x, lit(type));
  }

  public static Column dct(Column x, int type, Column n) {
    return call("dct", x, lit(type), n);
  }

  public static Column dct(Column x, int type, Column n, String norm) {
    return call("dct", x, lit(type), n, lit(norm));
  }

  /** As {@code dct}, but a bad row gives NULL. */
  public static Column try_dct(Column x) {
    return call("try_dct", x);
  }

  public static Column try_dct(Column x, int type) {
    return call("try_dct", x, lit(type));
  }

  public static Column try_dct(Column x, int type, Column n) {
    return call("try_dct", x, lit(type), n);
  }

  public static Column try_dct(Column x, int type, Column n, String norm) {
    return call("try_dct", x, lit(type), n, lit(norm));
  }

  /** The inverse of {@code dct}. */
  public static Column idct(Column x) {
    return call("idct", x);
  }

  public static Column idct(Column x, int type) {
    return call("idct", x, lit(type));
  }

  public static Column idct(Column x, int type, Column n) {
    return call("idct", x, lit(type), n);
  }

  public static Column idct(Column x, int type, Column n, String norm) {
    return call("idct", x, lit(type), n, lit(norm));
  }

  /** As {@code idct}, but a bad row gives NULL. */
  public static Column try_idct(Column x) {
    return call("try_idct", x);
  }

  public static Column try_idct(Column x, int type) {
    return call("try_idct", x, lit(type));
  }

  public static Column try_idct(Column x, int type, Column n) {
    return call("try_idct", x, lit(type), n);
  }

  public static Column try_idct(Column x, int type, Column n, String norm) {
    return call("try_idct", x, lit(type), n, lit(norm));
  }

  /** The discrete sine transform of type 1 to 4. */
  public static Column dst(Column x) {
    return call("dst", x);
  }

  public static Column dst(Column x, int type) {
    return call("dst", x, lit(type));
  }

  public static Column dst(Column x, int type, Column n) {
    return call("dst", x, lit(type), n);
  }

  public static Column dst(Column x, int type, Column n, String norm) {
    return call("dst", x, lit(type), n, lit(norm));
  }

  /** As {@code dst}, but a bad row gives NULL. */
  public static Column try_dst(Column x) {
    return call("try_dst", x);
  }

  public static Column try_dst(Column x, int type) {
    return call("try_dst", x, lit(type));
  }

  public static Column try_dst(Column x, int type, Column n) {
    return call("try_dst", x, lit(type), n);
  }

  public static Column try_dst(Column x, int type, Column n, String norm) {
    return call("try_dst", x, lit(type), n, lit(norm));
  }

  /** The inverse of {@code dst}. */
  public static Column idst(Column x) {
    return call("idst", x);
  }

  public static Column idst(Column x, int type) {
    return call("idst", x, lit(type));
  }

  public static Column idst(Column x, int type, Column n) {
    return call("idst", x, lit(type), n);
  }

  public static Column idst(Column x, int type, Column n, String norm) {
    return call("idst", x, lit(type), n, lit(norm));
  }

  /** As {@code idst}, but a bad row gives NULL. */
  public static Column try_idst(Column x) {
    return call("try_idst", x);
  }

  public static Column try_idst(Column x, int type) {
    return call("try_idst", x, lit(type));
  }

  public static Column try_idst(Column x, int type, Column n) {
    return call("try_idst", x, lit(type), n);
  }

  public static Column try_idst(Column x, int type, Column n, String norm) {
    return call("try_idst", x, lit(type), n, lit(norm));
  }

  /**
   * Computes a formula in numpy's notation over numbers, arrays and matrices. The formula names its
   * operands before an arrow. It has numpy's operators, broadcasting, slices and indices, and [some
   * sixty of its functions](formulas.md). Shapes that do not broadcast and an index out of range
   * make a bad row.
   */
  public static Column array_eval(String formula, Column... operands) {
    return callWithOperands("array_eval", operands, lit(formula));
  }

  /** As {@code array_eval}, but a bad row gives NULL. */
  public static Column try_array_eval(String formula, Column... operands) {
    return callWithOperands("try_array_eval", operands, lit(formula));
  }

  /**
   * One channel of an audio file, as {@code struct<fs, channels, x>}. It reads what libsndfile
   * reads, such as FLAC, Ogg, Opus, MP3 and AIFF, and needs that library for all but uncompressed
   * WAV. {@code mono} takes the mean of the channels.
   */
  public static Column decode_audio(Column content) {
    return call("decode_audio", content);
  }

  public static Column decode_audio(Column content, int channel) {
    return call("decode_audio", content, lit(channel));
  }

  public static Column decode_audio(Column content, int channel, boolean mono) {
    return call("decode_audio", content, lit(channel), lit(mono));
  }

  /** As {@code decode_audio}, but a bad row gives NULL. */
  public static Column try_decode_audio(Column content) {
    return call("try_decode_audio", content);
  }

  public static Column try_decode_audio(Column content, int channel) {
    return call("try_decode_audio", content, lit(channel));
  }

  public static Column try_decode_audio(Column content, int channel, boolean mono) {
    return call("try_decode_audio", content, lit(channel), lit(mono));
  }

  /**
   * Raw samples, unscaled, as {@code numpy.frombuffer} reads them. {@code dtype} is numpy's name
   * with its size, such as {@code int16}, {@code uint8}, {@code float32}, {@code complex64} or
   * {@code >i4}, and is little-endian unless it says otherwise. With {@code iq}, pairs become a
   * complex value.
   */
  public static Column decode_samples(Column content, String dtype) {
    return call("decode_samples", content, lit(dtype));
  }

  public static Column decode_samples(Column content, String dtype, boolean iq) {
    return call("decode_samples", content, lit(dtype), lit(iq));
  }

  /** As {@code decode_samples}, but a bad row gives NULL. */
  public static Column try_decode_samples(Column content, String dtype) {
    return call("try_decode_samples", content, lit(dtype));
  }

  public static Column try_decode_samples(Column content, String dtype, boolean iq) {
    return call("try_decode_samples", content, lit(dtype), lit(iq));
  }

  /** One channel of a WAV file, as {@code struct<fs, channels, x>}. */
  public static Column decode_wav(Column content) {
    return call("decode_wav", content);
  }

  public static Column decode_wav(Column content, int channel) {
    return call("decode_wav", content, lit(channel));
  }

  /** As {@code decode_wav}, but a bad row gives NULL. */
  public static Column try_decode_wav(Column content) {
    return call("try_decode_wav", content);
  }

  public static Column try_decode_wav(Column content, int channel) {
    return call("try_decode_wav", content, lit(channel));
  }

  /**
   * A WAV file of a signal, or of a matrix with a channel in each inner array. {@code subtype} is
   * {@code pcm_16}, {@code pcm_24}, {@code pcm_32} or {@code float}. In PCM, samples past 1 or -1
   * are clipped, and NaN makes a bad row. {@code fs} is a whole number.
   */
  public static Column encode_wav(Column x, Column fs) {
    return call("encode_wav", x, fs);
  }

  public static Column encode_wav(Column x, Column fs, String subtype) {
    return call("encode_wav", x, fs, lit(subtype));
  }

  /** As {@code encode_wav}, but a bad row gives NULL. */
  public static Column try_encode_wav(Column x, Column fs) {
    return call("try_encode_wav", x, fs);
  }

  public static Column try_encode_wav(Column x, Column fs, String subtype) {
    return call("try_encode_wav", x, fs, lit(subtype));
  }

  /**
   * The sum of the power from {@code fmin} to {@code fmax}, times the bin width. The bin width is
   * the distance between the first two bins. Both edges count, so two bands that meet at a bin's
   * frequency share that bin. A reversed band gives 0.
   */
  public static Column band_power(Column spectrum) {
    return call("band_power", spectrum);
  }

  public static Column band_power(Column spectrum, Column fmin) {
    return call("band_power", spectrum, fmin);
  }

  public static Column band_power(Column spectrum, Column fmin, Column fmax) {
    return call("band_power", spectrum, fmin, fmax);
  }

  /** As {@code band_power}, but a bad row gives NULL. */
  public static Column try_band_power(Column spectrum) {
    return call("try_band_power", spectrum);
  }

  public static Column try_band_power(Column spectrum, Column fmin) {
    return call("try_band_power", spectrum, fmin);
  }

  public static Column try_band_power(Column spectrum, Column fmin, Column fmax) {
    return call("try_band_power", spectrum, fmin, fmax);
  }

  /**
   * How well one signal predicts another at each frequency, from 0 to 1. It is the {@code power} of
   * a {@code struct<freq, power>}, and its options are those of {@code welch}.
   */
  public static Column coherence(Column x, Column y) {
    return call("coherence", x, y);
  }

  public static Column coherence(Column x, Column y, Column fs) {
    return call("coherence", x, y, fs);
  }

  public static Column coherence(Column x, Column y, Column fs, SegmentOptions options) {
    return callWithOptions("coherence", options, x, y, fs);
  }

  /** As {@code coherence}, but a bad row gives NULL. */
  public static Column try_coherence(Column x, Column y) {
    return call("try_coherence", x, y);
  }

  public static Column try_coherence(Column x, Column y, Column fs) {
    return call("try_coherence", x, y, fs);
  }

  public static Column try_coherence(Column x, Column y, Column fs, SegmentOptions options) {
    return callWithOptions("try_coherence", options, x, y, fs);
  }

  /**
   * The cross spectrum of two signals, as {@code struct<freq, power: struct<re, im>>}. It is the
   * average of conj(X) * Y over the segments, with the options of {@code welch}. The shorter signal
   * is padded with zeros.
   */
  public static Column csd(Column x, Column y) {
    return call("csd", x, y);
  }

  public static Column csd(Column x, Column y, Column fs) {
    return call("csd", x, y, fs);
  }

  public static Column csd(Column x, Column y, Column fs, SegmentOptions options) {
    return callWithOptions("csd", options, x, y, fs);
  }

  /** As {@code csd}, but a bad row gives NULL. */
  public static Column try_csd(Column x, Column y) {
    return call("try_csd", x, y);
  }

  public static Column try_csd(Column x, Column y, Column fs) {
    return call("try_csd", x, y, fs);
  }

  public static Column try_csd(Column x, Column y, Column fs, SegmentOptions options) {
    return callWithOptions("try_csd", options, x, y, fs);
  }

  /** A window such as {@code hann} or {@code kaiser(8)}, in its periodic form. */
  public static Column get_window(String window, Column n) {
    return call("get_window", lit(window), n);
  }

  /** As {@code get_window}, but a bad row gives NULL. */
  public static Column try_get_window(String window, Column n) {
    return call("try_get_window", lit(window), n);
  }

  /**
   * The periodogram of values {@code v} at uneven times {@code t}, at each of {@code freqs}. The
   * frequencies are angular. A sinusoid of amplitude A in n samples has a power near A^2 * n / 4.
   * {@code normalize} gives the share of the signal's power instead, from 0 to 1. {@code
   * floating_mean} fits an offset along with each sinusoid.
   */
  public static Column lombscargle(Column t, Column v, Column freqs) {
    return call("lombscargle", t, v, freqs);
  }

  public static Column lombscargle(Column t, Column v, Column freqs, boolean normalize) {
    return call("lombscargle", t, v, freqs, lit(normalize));
  }

  public static Column lombscargle(
      Column t, Column v, Column freqs, boolean normalize, boolean floating_mean) {
    return call("lombscargle", t, v, freqs, lit(normalize), lit(floating_mean));
  }

  /** As {@code lombscargle}, but a bad row gives NULL. */
  public static Column try_lombscargle(Column t, Column v, Column freqs) {
    return call("try_lombscargle", t, v, freqs);
  }

  public static Column try_lombscargle(Column t, Column v, Column freqs, boolean normalize) {
    return call("try_lombscargle", t, v, freqs, lit(normalize));
  }

  public static Column try_lombscargle(
      Column t, Column v, Column freqs, boolean normalize, boolean floating_mean) {
    return call("try_lombscargle", t, v, freqs, lit(normalize), lit(floating_mean));
  }

  /**
   * The one-sided power spectrum of a whole row, as {@code struct<freq, power>}. {@code nfft} cuts
   * the row, or pads it with zeros after its window is applied.
   */
  public static Column periodogram(Column x) {
    return call("periodogram", x);
  }

  public static Column periodogram(Column x, Column fs) {
    return call("periodogram", x, fs);
  }

  public static Column periodogram(Column x, Column fs, SegmentOptions options) {
    return callWithOptions("periodogram", options, x, fs);
  }

  /** As {@code periodogram}, but a bad row gives NULL. */
  public static Column try_periodogram(Column x) {
    return call("try_periodogram", x);
  }

  public static Column try_periodogram(Column x, Column fs) {
    return call("try_periodogram", x, fs);
  }

  public static Column try_periodogram(Column x, Column fs, SegmentOptions options) {
    return callWithOptions("try_periodogram", options, x, fs);
  }

  /**
   * Up to {@code k} peaks from {@code fmin} to {@code fmax}, highest first, as {@code
   * array<struct<freq, power>>}. A peak is above its left neighbour and not below its right one.
   * The last bin can be a peak, and the first cannot.
   */
  public static Column spectral_peaks(Column spectrum) {
    return call("spectral_peaks", spectrum);
  }

  public static Column spectral_peaks(Column spectrum, int k) {
    return call("spectral_peaks", spectrum, lit(k));
  }

  public static Column spectral_peaks(Column spectrum, int k, Column fmin) {
    return call("spectral_peaks", spectrum, lit(k), fmin);
  }

  public static Column spectral_peaks(Column spectrum, int k, Column fmin, Column fmax) {
    return call("spectral_peaks", spectrum, lit(k), fmin, fmax);
  }

  /** As {@code spectral_peaks}, but a bad row gives NULL. */
  public static Column try_spectral_peaks(Column spectrum) {
    return call("try_spectral_peaks", spectrum);
  }

  public static Column try_spectral_peaks(Column spectrum, int k) {
    return call("try_spectral_peaks", spectrum, lit(k));
  }

  public static Column try_spectral_peaks(Column spectrum, int k, Column fmin) {
    return call("try_spectral_peaks", spectrum, lit(k), fmin);
  }

  public static Column try_spectral_peaks(Column spectrum, int k, Column fmin, Column fmax) {
    return call("try_spectral_peaks", spectrum, lit(k), fmin, fmax);
  }

  /**
   * Each segment's power spectrum, as {@code struct<freq, frames: array<struct<time, power>>>}. Its
   * options are those of {@code welch}, but {@code noverlap} defaults to an eighth of {@code
   * nperseg}.
   */
  public static Column spectrogram(Column x) {
    return call("spectrogram", x);
  }

  public static Column spectrogram(Column x, Column fs) {
    return call("spectrogram", x, fs);
  }

  public static Column spectrogram(Column x, Column fs, SegmentOptions options) {
    return callWithOptions("spectrogram", options, x, fs);
  }

  /** As {@code spectrogram}, but a bad row gives NULL. */
  public static Column try_spectrogram(Column x) {
    return call("try_spectrogram", x);
  }

  public static Column try_spectrogram(Column x, Column fs) {
    return call("try_spectrogram", x, fs);
  }

  public static Column try_spectrogram(Column x, Column fs, SegmentOptions options) {
    return callWithOptions("try_spectrogram", options, x, fs);
  }

  /**
   * The one-sided power spectrum, averaged over segments, as {@code struct<freq, power>}. {@code
   * nperseg} defaults to 256, or to the length of a window array; {@code noverlap} to half of
   * {@code nperseg}; and {@code nfft} to {@code nperseg}. A row that is shorter than {@code
   * nperseg} is a bad row. {@code average} is {@code mean} or {@code median}.
   */
  public static Column welch(Column x) {
    return call("welch", x);
  }

  public static Column welch(Column x, Column fs) {
    return call("welch", x, fs);
  }

  public static Column welch(Column x, Column fs, SegmentOptions options) {
    return callWithOptions("welch", options, x, fs);
  }

  /** As {@code welch}, but a bad row gives NULL. */
  public static Column try_welch(Column x) {
    return call("try_welch", x);
  }

  public static Column try_welch(Column x, Column fs) {
    return call("try_welch", x, fs);
  }

  public static Column try_welch(Column x, Column fs, SegmentOptions options) {
    return callWithOptions("try_welch", options, x, fs);
  }

  /**
   * A matrix with one frame of the signal in each inner array. A frame starts every {@code
   * hop_length} samples, which defaults to {@code frame_length}. A last partial frame is dropped,
   * and a signal shorter than one frame is a bad row.
   */
  public static Column frame(Column x, int frame_length) {
    return call("frame", x, lit(frame_length));
  }

  public static Column frame(Column x, int frame_length, int hop_length) {
    return call("frame", x, lit(frame_length), lit(hop_length));
  }

  /** As {@code frame}, but a bad row gives NULL. */
  public static Column try_frame(Column x, int frame_length) {
    return call("try_frame", x, lit(frame_length));
  }

  public static Column try_frame(Column x, int frame_length, int hop_length) {
    return call("try_frame", x, lit(frame_length), lit(hop_length));
  }

  /**
   * A struct of {@code mean}, {@code std}, {@code rms}, {@code min}, {@code max}, {@code peak},
   * {@code crest}, {@code skewness} and {@code kurtosis}. All are double. {@code peak} is the
   * largest magnitude, and {@code crest} is {@code peak / rms}. The moments are those of {@code
   * numpy.std}, {@code scipy.stats.skew} and {@code scipy.stats.kurtosis} with their defaults, so
   * noise has a kurtosis of 0. A constant signal has NaN skewness and kurtosis.
   */
  public static Column signal_stats(Column x) {
    return call("signal_stats", x);
  }

  /** As {@code signal_stats}, but a bad row gives NULL. */
  public static Column try_signal_stats(Column x) {
    return call("try_signal_stats", x);
  }

  /**
   * Aggregates timed values into evenly spaced samples, as {@code struct<t0, fs, x, filled>}.
   * {@code fs} is inferred if it is not given. {@code gaps} is {@code error}, {@code linear} or
   * {@code zero}, and {@code max_gap} is the most samples that one gap may be filled with. {@code
   * duplicates} is {@code error}, or {@code mean} to average the readings of one period. {@code
   * sequence} orders the readings that share a stamp, which are then spread evenly.
   */
  public static Column collect_signal(Column t, Column v) {
    return call("collect_signal", t, v);
  }

  public static Column collect_signal(Column t, Column v, Column fs) {
    return call("collect_signal", t, v, fs);
  }

  public static Column collect_signal(Column t, Column v, Column fs, String gaps) {
    return call("collect_signal", t, v, fs, lit(gaps));
  }

  public static Column collect_signal(Column t, Column v, Column fs, String gaps, int max_gap) {
    return call("collect_signal", t, v, fs, lit(gaps), lit(max_gap));
  }

  public static Column collect_signal(
      Column t, Column v, Column fs, String gaps, int max_gap, String duplicates) {
    return call("collect_signal", t, v, fs, lit(gaps), lit(max_gap), lit(duplicates));
  }

  public static Column collect_signal(
      Column t, Column v, Column fs, String gaps, int max_gap, String duplicates, Column sequence) {
    return call("collect_signal", t, v, fs, lit(gaps), lit(max_gap), lit(duplicates), sequence);
  }

  /** As {@code collect_signal}, but a bad row gives NULL. */
  public static Column try_collect_signal(Column t, Column v) {
    return call("try_collect_signal", t, v);
  }

  public static Column try_collect_signal(Column t, Column v, Column fs) {
    return call("try_collect_signal", t, v, fs);
  }

  public static Column try_collect_signal(Column t, Column v, Column fs, String gaps) {
    return call("try_collect_signal", t, v, fs, lit(gaps));
  }

  public static Column try_collect_signal(Column t, Column v, Column fs, String gaps, int max_gap) {
    return call("try_collect_signal", t, v, fs, lit(gaps), lit(max_gap));
  }

  public static Column try_collect_signal(
      Column t, Column v, Column fs, String gaps, int max_gap, String duplicates) {
    return call("try_collect_signal", t, v, fs, lit(gaps), lit(max_gap), lit(duplicates));
  }

  public static Column try_collect_signal(
      Column t, Column v, Column fs, String gaps, int max_gap, String duplicates, Column sequence) {
    return call("try_collect_signal", t, v, fs, lit(gaps), lit(max_gap), lit(duplicates), sequence);
  }

  /** Aggregates arrays, matrices or spectra into the sum of each element. They may be complex. */
  public static Column elementwise_sum(Column x) {
    return call("elementwise_sum", x);
  }

  /** Aggregates arrays, matrices or spectra into the mean of each element. They may be complex. */
  public static Column elementwise_avg(Column x) {
    return call("elementwise_avg", x);
  }

  /** Aggregates arrays, matrices or spectra into the least value of each element. */
  public static Column elementwise_min(Column x) {
    return call("elementwise_min", x);
  }

  /** Aggregates arrays, matrices or spectra into the greatest value of each element. */
  public static Column elementwise_max(Column x) {
    return call("elementwise_max", x);
  }

  /** Aggregates arrays, matrices or spectra into the sample standard deviation of each element. */
  public static Column elementwise_stddev(Column x) {
    return call("elementwise_stddev", x);
  }

  /** Aggregates arrays, matrices or spectra into the exact median of each element. */
  public static Column elementwise_median(Column x) {
    return call("elementwise_median", x);
  }
}
