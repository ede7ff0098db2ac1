"""Twiddle's SQL functions, under their SQL names.

A string is a column's name where the argument may differ from row to row, and is itself for an
option. A complex array is a ``struct<re, im>`` of arrays.

``dev/generate`` writes this file from the functions' declarations.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, SupportsFloat, SupportsIndex, Union

from pyspark.sql import Column

from twiddle import _formulas
from twiddle._calls import Arguments, constants, decimal, per_row, sql_function, twin
from twiddle._literals import Array

__all__ = [
    "array_eval",
    "band_power",
    "bigint_mul",
    "butter",
    "cheby1",
    "coherence",
    "collect_signal",
    "complex_abs",
    "complex_angle",
    "complex_conj",
    "complex_mul",
    "correlate",
    "correlation_lags",
    "csd",
    "dct",
    "decimate",
    "decode_audio",
    "decode_samples",
    "decode_wav",
    "delta",
    "detrend",
    "dst",
    "elementwise_avg",
    "elementwise_max",
    "elementwise_median",
    "elementwise_min",
    "elementwise_stddev",
    "elementwise_sum",
    "encode_wav",
    "fft",
    "fftconvolve",
    "fftfreq",
    "fftn",
    "fftshift",
    "filtfilt",
    "find_peaks",
    "firwin",
    "frame",
    "get_window",
    "hilbert",
    "idct",
    "idst",
    "ifft",
    "ifftn",
    "ifftshift",
    "iirnotch",
    "interp",
    "intt",
    "irfft",
    "istft",
    "lfilter",
    "lombscargle",
    "medfilt",
    "melspectrogram",
    "mfcc",
    "mod_eval",
    "ntt",
    "periodogram",
    "poly_mul",
    "power_to_db",
    "resample",
    "resample_poly",
    "rfft",
    "rfftfreq",
    "savgol_filter",
    "signal_stats",
    "sosfilt",
    "sosfiltfilt",
    "spectral_peaks",
    "spectrogram",
    "stft",
    "try_array_eval",
    "try_band_power",
    "try_bigint_mul",
    "try_butter",
    "try_cheby1",
    "try_coherence",
    "try_collect_signal",
    "try_complex_abs",
    "try_complex_angle",
    "try_complex_conj",
    "try_complex_mul",
    "try_correlate",
    "try_correlation_lags",
    "try_csd",
    "try_dct",
    "try_decimate",
    "try_decode_audio",
    "try_decode_samples",
    "try_decode_wav",
    "try_delta",
    "try_detrend",
    "try_dst",
    "try_encode_wav",
    "try_fft",
    "try_fftconvolve",
    "try_fftfreq",
    "try_fftn",
    "try_fftshift",
    "try_filtfilt",
    "try_find_peaks",
    "try_firwin",
    "try_frame",
    "try_get_window",
    "try_hilbert",
    "try_idct",
    "try_idst",
    "try_ifft",
    "try_ifftn",
    "try_ifftshift",
    "try_iirnotch",
    "try_interp",
    "try_intt",
    "try_irfft",
    "try_istft",
    "try_lfilter",
    "try_lombscargle",
    "try_medfilt",
    "try_melspectrogram",
    "try_mfcc",
    "try_mod_eval",
    "try_ntt",
    "try_periodogram",
    "try_poly_mul",
    "try_power_to_db",
    "try_resample",
    "try_resample_poly",
    "try_rfft",
    "try_rfftfreq",
    "try_savgol_filter",
    "try_signal_stats",
    "try_sosfilt",
    "try_sosfiltfilt",
    "try_spectral_peaks",
    "try_spectrogram",
    "try_stft",
    "try_welch",
    "welch",
]

Operand = Union[Column, str, Sequence[complex], Sequence[Sequence[float]], complex, Array]
Binary = Union[Column, str, bytes]
Size = Union[Column, str, SupportsIndex]
Number = Union[Column, str, SupportsFloat]
Window = Union[str, tuple[str, float], Sequence[float], Array]


@sql_function
def delta(m: Operand, width: SupportsIndex = 9, order: SupportsIndex = 1) -> Arguments:
    """The derivative of each column of a matrix, or of an array, along time.

    It is that of the polynomial of degree ``order`` which fits ``width`` frames, an odd number.
    Fewer frames than ``width`` make a bad row.
    """
    return per_row(m) + constants(width, order)


@sql_function
def istft(
    z: Operand,
    n_fft: SupportsIndex | None = None,
    hop_length: SupportsIndex | None = None,
    win_length: SupportsIndex | None = None,
    window: Window = "hann",
    center: bool = True,
    length: Size | None = None,
) -> Arguments:
    """The signal whose ``stft`` is nearest to a complex matrix of frames by bins.

    Give it the options that ``stft`` had. ``n_fft`` defaults to 2 * (bins - 1). ``length`` cuts
    the result or pads it with zeros, and so restores the samples after the last hop.
    """
    return per_row(z) + constants(n_fft, hop_length, win_length, window, center) + per_row(length)


@sql_function
def melspectrogram(
    x: Operand,
    fs: Number,
    n_fft: SupportsIndex = 2048,
    hop_length: SupportsIndex = 512,
    win_length: SupportsIndex | None = None,
    window: Window = "hann",
    center: bool = True,
    pad_mode: str | None = "constant",
    power: SupportsFloat = 2.0,
    n_mels: SupportsIndex = 128,
    fmin: Number = 0.0,
    fmax: Number | None = None,
    htk: bool = False,
    norm: str | None = "slaney",
) -> Arguments:
    """Each frame's power in bands on the mel scale, as a matrix of frames by bands.

    The frames are those of ``stft``, and ``power`` is the exponent of their magnitudes. The
    bands span ``fmin`` to ``fmax``, by default 0 to half of ``fs``, on Slaney's scale or with
    ``htk`` on HTK's. Each has an area of 1 if ``norm`` is ``slaney``, and a peak of 1 if it is
    ``none``.
    """
    return (
        per_row(x, fs)
        + constants(n_fft, hop_length, win_length, window, center, pad_mode, power, n_mels)
        + per_row(fmin, fmax)
        + constants(htk, norm)
    )


@sql_function
def mfcc(
    x: Operand,
    fs: Number,
    n_mfcc: SupportsIndex = 20,
    n_fft: SupportsIndex = 2048,
    hop_length: SupportsIndex = 512,
    win_length: SupportsIndex | None = None,
    window: Window = "hann",
    center: bool = True,
    pad_mode: str | None = "constant",
    power: SupportsFloat = 2.0,
    n_mels: SupportsIndex = 128,
    fmin: Number = 0.0,
    fmax: Number | None = None,
    htk: bool = False,
    norm: str | None = "slaney",
    lifter: SupportsFloat = 0.0,
) -> Arguments:
    """Mel-frequency cepstral coefficients, as a matrix of frames by coefficients.

    They are the first ``n_mfcc``, and at most ``n_mels``, of the orthonormal ``dct`` of
    ``power_to_db`` of ``melspectrogram``, whose options it takes. A ``lifter`` above 0
    multiplies coefficient k, counted from 1, by 1 + ``lifter`` / 2 * sin(pi * k / ``lifter``).
    """
    return (
        per_row(x, fs)
        + constants(n_mfcc, n_fft, hop_length, win_length, window, center, pad_mode, power, n_mels)
        + per_row(fmin, fmax)
        + constants(htk, norm, lifter)
    )


@sql_function
def power_to_db(
    s: Operand,
    ref: SupportsFloat | str | Callable[..., object] = 1.0,
    amin: SupportsFloat = 1.0e-10,
    top_db: SupportsFloat | None = 80.0,
) -> Arguments:
    """An array or a matrix of powers in decibels: 10 * log10(``s`` / ``ref``).

    A power below ``amin`` counts as ``amin``. ``ref`` may be ``max``, for the greatest power in
    the row. No result lies more than ``top_db`` below the row's greatest, and ``top_db`` may be
    infinite.
    """
    return per_row(s) + constants(ref, amin, top_db)


@sql_function
def stft(
    x: Operand,
    n_fft: SupportsIndex = 2048,
    hop_length: SupportsIndex | None = None,
    win_length: SupportsIndex | None = None,
    window: Window = "hann",
    center: bool = True,
    pad_mode: str | None = "constant",
) -> Arguments:
    """The short-time Fourier transform, as a complex matrix of frames by bins.

    ``win_length`` defaults to ``n_fft``, or to the length of a window array, and ``hop_length``
    to a quarter of ``win_length``. With ``center``, half a frame is added at each end: zeros if
    ``pad_mode`` is ``constant``, and the signal's mirror image if it is ``reflect``. Without
    ``center``, a signal shorter than ``n_fft`` is a bad row.
    """
    return per_row(x) + constants(n_fft, hop_length, win_length, window, center, pad_mode)


@sql_function
def bigint_mul(a: Binary, b: Binary) -> Arguments:
    """The product of two integers in big-endian two's complement.

    The operands are signed, so an unsigned one whose first bit is set needs a zero byte in
    front.
    """
    return per_row(a, b)


@sql_function
def mod_eval(
    formula: str, modulus: int | str | Column, *operands: Operand | bytes, **named: Operand | bytes
) -> Arguments:
    """Computes a formula in numpy's notation over the residues of any modulus.

    It has ``+ - * / **``, slices, ``sum``, ``prod``, ``cumsum``, ``cumprod``, ``roll``,
    ``flip``, ``concatenate``, ``len``, ``arange`` and ``polyval``. A divisor with no inverse
    makes a bad row.
    """
    return constants(
        _formulas.formula_text(formula, operands, named), decimal(modulus)
    ) + _formulas.exact_operands(*operands, *named.values())


@sql_function
def ntt(
    x: Operand | bytes,
    modulus: int | str | Column,
    root: int | str | None = None,
    shift: int | str = 1,
    negacyclic: bool = False,
    bit_reversed: bool = False,
    n: Size | None = None,
) -> Arguments:
    """The number-theoretic transform modulo a prime, or in a named field.

    The names are ``babybear``, ``koalabear``, ``goldilocks``, ``bn254`` and ``bls12_381``.
    ``x`` is cut or padded with zeros to ``n`` elements.
    """
    return (
        per_row(x)
        + constants(decimal(modulus), decimal(root), decimal(shift), negacyclic, bit_reversed)
        + per_row(n)
    )


@sql_function
def intt(
    x: Operand | bytes,
    modulus: int | str | Column,
    root: int | str | None = None,
    shift: int | str = 1,
    negacyclic: bool = False,
    bit_reversed: bool = False,
    n: Size | None = None,
) -> Arguments:
    """The exact inverse of ``ntt`` under the same options."""
    return (
        per_row(x)
        + constants(decimal(modulus), decimal(root), decimal(shift), negacyclic, bit_reversed)
        + per_row(n)
    )


@sql_function
def poly_mul(
    a: Operand | bytes,
    b: Operand | bytes,
    modulus: int | str | Column | None = None,
    wrap: str | None = "none",
) -> Arguments:
    """The product of two polynomials, lowest degree first.

    With no modulus it is exact. ``wrap`` is ``none``, ``cyclic`` or ``negacyclic``.
    """
    return per_row(a, b) + constants(decimal(modulus), wrap)


@sql_function
def sosfilt(
    sos: Column | str | Sequence[Sequence[float]] | Array, x: Operand, initial: str | None = "zero"
) -> Arguments:
    """Filters a signal with a cascade of second-order sections.

    Each section is ``b0, b1, b2, 1, a1, a2``, as ``butter`` gives them. ``initial`` is
    ``zero``, or ``steady`` to start as if the first sample had always been there.
    """
    return per_row(sos, x) + constants(initial)


@sql_function
def lfilter(
    b: Number | Sequence[float] | Array,
    a: Number | Sequence[float] | Array,
    x: Operand,
    initial: str | None = "zero",
) -> Arguments:
    """Filters a signal with the transfer function ``b`` over ``a``.

    ``a`` is 1 for the taps that ``firwin`` gives. ``initial`` is that of ``sosfilt``, which is
    the more accurate for a recursive filter of high order.
    """
    return per_row(b, a, x) + constants(initial)


@sql_function
def decimate(
    x: Operand,
    q: SupportsIndex,
    n: SupportsIndex | None = None,
    ftype: str | None = "iir",
    zero_phase: bool = True,
) -> Arguments:
    """Keeps every ``q``-th sample of a signal, after a low-pass filter.

    ``ftype`` is ``iir`` for a Chebyshev filter, whose order ``n`` defaults to 8, or ``fir`` for
    a Hamming window, where it defaults to 20 times ``q``. With ``zero_phase`` there is no
    delay, and ``iir`` pads the signal as ``sosfiltfilt`` does.
    """
    return per_row(x) + constants(q, n, ftype, zero_phase)


@sql_function
def detrend(x: Operand, type: str | None = "linear") -> Arguments:
    """A signal less its least-squares line or, if ``type`` is ``constant``, its mean."""
    return per_row(x) + constants(type)


@sql_function
def find_peaks(
    x: Operand,
    height: Number | None = None,
    distance: Number | None = None,
    prominence: Number | None = None,
    width: Number | None = None,
) -> Arguments:
    """The positions of a signal's local maxima, counting from 0, as ``array<int>``.

    Each option is a minimum, and they apply in this order. ``distance`` and ``width`` are in
    samples, and the width is that at half of the prominence. A flat peak counts at its middle,
    and neither end of the signal is a peak.
    """
    return per_row(x, height, distance, prominence, width)


@sql_function
def interp(t: Operand, tp: Operand, vp: Operand) -> Arguments:
    """The values at the times ``t`` of the straight lines through the points ``tp``, ``vp``.

    Before the first point and after the last, it holds that point's value. A ``tp`` that falls,
    or has a NaN, is a bad row.
    """
    return per_row(t, tp, vp)


@sql_function
def medfilt(x: Operand, kernel_size: SupportsIndex = 3) -> Arguments:
    """The median of the ``kernel_size`` samples around each sample.

    ``kernel_size`` is odd. The signal is taken as zero beyond its ends, and a window that holds
    a NaN gives NaN.
    """
    return per_row(x) + constants(kernel_size)


@sql_function
def resample(x: Operand, num: Number) -> Arguments:
    """Resamples a signal to ``num`` samples, by its Fourier transform.

    It takes the signal as periodic, so ends that differ will ring.
    """
    return per_row(x, num)


@sql_function
def resample_poly(x: Operand, up: Number, down: Number, window: Window = "kaiser(5)") -> Arguments:
    """Multiplies a signal's sample rate by ``up / down``, with a polyphase filter.

    ``up`` and ``down`` are whole numbers of any type, such as the new rate and the old. The
    signal is taken as zero beyond its ends. An array for ``window`` is the filter's taps.
    """
    return per_row(x, up, down) + constants(window)


@sql_function
def savgol_filter(
    x: Operand,
    window_length: SupportsIndex,
    polyorder: SupportsIndex,
    deriv: SupportsIndex = 0,
    delta: Number = 1.0,
) -> Arguments:
    """Smooths or differentiates a signal, by fitting a polynomial to each window.

    ``deriv`` is the order of the derivative, for samples that are ``delta`` apart. A signal
    that is shorter than ``window_length`` is a bad row.
    """
    return per_row(x) + constants(window_length, polyorder, deriv) + per_row(delta)


@sql_function
def sosfiltfilt(
    sos: Column | str | Sequence[Sequence[float]] | Array,
    x: Operand,
    padtype: str | None = "odd",
    padlen: SupportsIndex | None = None,
) -> Arguments:
    """Filters a signal forward and backward with second-order sections, for no delay.

    Each end is first extended by ``padlen`` samples, by default three times one more than the
    filter's order. ``padtype`` is ``odd``, ``even``, ``constant`` or ``none``. A signal that is
    no longer than ``padlen`` is a bad row.
    """
    return per_row(sos, x) + constants(padtype, padlen)


@sql_function
def filtfilt(
    b: Number | Sequence[float] | Array,
    a: Number | Sequence[float] | Array,
    x: Operand,
    padtype: str | None = "odd",
    padlen: SupportsIndex | None = None,
) -> Arguments:
    """Filters a signal forward and backward with ``b`` over ``a``, for no delay.

    ``padlen`` defaults to three times the length of the longer of ``b`` and ``a``. The rest is
    as in ``sosfiltfilt``.
    """
    return per_row(b, a, x) + constants(padtype, padlen)


@sql_function
def firwin(
    numtaps: SupportsIndex,
    cutoff: Number | Sequence[float] | Array,
    window: Window = "hamming",
    pass_zero: bool = True,
    fs: Number = 2.0,
) -> Arguments:
    """The taps of a linear-phase filter, by the window method.

    ``cutoff`` is a frequency or a rising array of them, between bands that are passed and
    stopped in turn. ``pass_zero`` says whether the first band is passed. The window is in its
    symmetric form.
    """
    return constants(numtaps) + per_row(cutoff) + constants(window, pass_zero) + per_row(fs)


@sql_function
def butter(
    order: SupportsIndex,
    wn: Number | Sequence[float] | Array,
    btype: str | None = "lowpass",
    fs: Number = 2.0,
) -> Arguments:
    """A Butterworth filter as second-order sections, 3 dB down at ``wn``.

    ``btype`` is ``lowpass`` or ``highpass`` with one frequency in ``wn``, or ``bandpass`` or
    ``bandstop`` with an array of two. Those have twice the order.
    """
    return constants(order) + per_row(wn) + constants(btype) + per_row(fs)


@sql_function
def cheby1(
    order: SupportsIndex,
    rp: Number,
    wn: Number | Sequence[float] | Array,
    btype: str | None = "lowpass",
    fs: Number = 2.0,
) -> Arguments:
    """A Chebyshev filter of type I as second-order sections.

    Its gain ripples by ``rp`` decibels in the passband, and leaves that range at ``wn``. The
    other arguments are those of ``butter``.
    """
    return constants(order) + per_row(rp, wn) + constants(btype) + per_row(fs)


@sql_function
def iirnotch(w0: Number, q: Number, fs: Number = 2.0) -> Arguments:
    """One second-order section that removes the frequency ``w0``.

    The notch is ``w0 / q`` wide where it is 3 dB down.
    """
    return per_row(w0, q, fs)


@sql_function
def fftfreq(n: Size, d: Number = 1.0) -> Arguments:
    """The frequency of each bin of ``fft``, for samples that are ``d`` apart."""
    return per_row(n, d)


@sql_function
def rfftfreq(n: Size, d: Number = 1.0) -> Arguments:
    """The frequency of each bin of ``rfft``, for samples that are ``d`` apart."""
    return per_row(n, d)


@sql_function
def complex_abs(z: Operand) -> Arguments:
    """The magnitude of each element."""
    return per_row(z)


@sql_function
def complex_angle(z: Operand) -> Arguments:
    """The angle of each element, in radians."""
    return per_row(z)


@sql_function
def complex_conj(z: Operand) -> Arguments:
    """The conjugate of each element."""
    return per_row(z)


@sql_function
def complex_mul(a: Operand, b: Operand) -> Arguments:
    """The product, element by element."""
    return per_row(a, b)


@sql_function
def fftconvolve(a: Operand, b: Operand, mode: str | None = "full") -> Arguments:
    """The convolution of two arrays, which is real if both are.

    ``mode`` is ``full``, ``same`` or ``valid``.
    """
    return per_row(a, b) + constants(mode)


@sql_function
def correlate(a: Operand, b: Operand, mode: str | None = "full") -> Arguments:
    """The correlation of ``a`` with the conjugate of ``b``.

    ``mode`` is ``full``, ``same`` or ``valid``.
    """
    return per_row(a, b) + constants(mode)


@sql_function
def correlation_lags(na: Size, nb: Size, mode: str | None = "full") -> Arguments:
    """The lag of each element of ``correlate``, for operands of these lengths."""
    return per_row(na, nb) + constants(mode)


@sql_function
def fft(x: Operand, n: Size | None = None, norm: str | None = "backward") -> Arguments:
    """The discrete Fourier transform of a real or complex array.

    ``n`` cuts the row or pads it with zeros. ``norm`` is ``backward``, ``ortho`` or
    ``forward``.
    """
    return per_row(x, n) + constants(norm)


@sql_function
def ifft(x: Operand, n: Size | None = None, norm: str | None = "backward") -> Arguments:
    """The inverse of ``fft``."""
    return per_row(x, n) + constants(norm)


@sql_function
def rfft(x: Operand, n: Size | None = None, norm: str | None = "backward") -> Arguments:
    """The n/2+1 bins of a real array's Fourier transform."""
    return per_row(x, n) + constants(norm)


@sql_function
def irfft(z: Operand, n: Size | None = None, norm: str | None = "backward") -> Arguments:
    """The inverse of ``rfft``.

    ``n`` defaults to 2*(bins-1), so give it for an odd length.
    """
    return per_row(z, n) + constants(norm)


@sql_function
def fftn(
    x: Operand, shape: Column | str | Sequence[int] | Array, norm: str | None = "backward"
) -> Arguments:
    """The Fourier transform of a flat, row-major array along every axis of a shape."""
    return per_row(x, shape) + constants(norm)


@sql_function
def ifftn(
    x: Operand, shape: Column | str | Sequence[int] | Array, norm: str | None = "backward"
) -> Arguments:
    """The inverse of ``fftn``."""
    return per_row(x, shape) + constants(norm)


@sql_function
def hilbert(x: Operand) -> Arguments:
    """The analytic signal of a real array, whose magnitude is its envelope."""
    return per_row(x)


@sql_function
def fftshift(x: Operand) -> Arguments:
    """Moves the first element to the middle."""
    return per_row(x)


@sql_function
def ifftshift(x: Operand) -> Arguments:
    """The inverse of ``fftshift``."""
    return per_row(x)


@sql_function
def dct(
    x: Operand, type: SupportsIndex = 2, n: Size | None = None, norm: str | None = "backward"
) -> Arguments:
    """The discrete cosine transform of type 1 to 4."""
    return per_row(x) + constants(type) + per_row(n) + constants(norm)


@sql_function
def idct(
    x: Operand, type: SupportsIndex = 2, n: Size | None = None, norm: str | None = "backward"
) -> Arguments:
    """The inverse of ``dct``."""
    return per_row(x) + constants(type) + per_row(n) + constants(norm)


@sql_function
def dst(
    x: Operand, type: SupportsIndex = 2, n: Size | None = None, norm: str | None = "backward"
) -> Arguments:
    """The discrete sine transform of type 1 to 4."""
    return per_row(x) + constants(type) + per_row(n) + constants(norm)


@sql_function
def idst(
    x: Operand, type: SupportsIndex = 2, n: Size | None = None, norm: str | None = "backward"
) -> Arguments:
    """The inverse of ``dst``."""
    return per_row(x) + constants(type) + per_row(n) + constants(norm)


@sql_function
def array_eval(formula: str, *operands: Operand, **named: Operand) -> Arguments:
    """Computes a formula in numpy's notation over numbers, arrays and matrices.

    The formula names its operands before an arrow. It has numpy's operators, broadcasting,
    slices and indices, and [some sixty of its functions](formulas.md). Shapes that do not
    broadcast and an index out of range make a bad row.
    """
    return constants(_formulas.formula_text(formula, operands, named)) + _formulas.formula_operands(
        *operands, *named.values()
    )


@sql_function
def decode_audio(content: Binary, channel: SupportsIndex = 0, mono: bool = False) -> Arguments:
    """One channel of an audio file, as ``struct<fs, channels, x>``.

    It reads what libsndfile reads, such as FLAC, Ogg, Opus, MP3 and AIFF, and needs that
    library for all but uncompressed WAV. ``mono`` takes the mean of the channels.
    """
    return per_row(content) + constants(channel, mono)


@sql_function
def decode_samples(content: Binary, dtype: object, iq: bool = False) -> Arguments:
    """Raw samples, unscaled, as ``numpy.frombuffer`` reads them.

    ``dtype`` is numpy's name with its size, such as ``int16``, ``uint8``, ``float32``,
    ``complex64`` or ``>i4``, and is little-endian unless it says otherwise. With ``iq``, pairs
    become a complex value.
    """
    return per_row(content) + constants(dtype, iq)


@sql_function
def decode_wav(content: Binary, channel: SupportsIndex = 0) -> Arguments:
    """One channel of a WAV file, as ``struct<fs, channels, x>``."""
    return per_row(content) + constants(channel)


@sql_function
def encode_wav(x: Operand, fs: Number, subtype: str | None = "pcm_16") -> Arguments:
    """A WAV file of a signal, or of a matrix with a channel in each inner array.

    ``subtype`` is ``pcm_16``, ``pcm_24``, ``pcm_32`` or ``float``. In PCM, samples past 1 or -1
    are clipped, and NaN makes a bad row. ``fs`` is a whole number.
    """
    return per_row(x, fs) + constants(subtype)


@sql_function
def band_power(
    spectrum: Column | str, fmin: Number | None = None, fmax: Number | None = None
) -> Arguments:
    """The sum of the power from ``fmin`` to ``fmax``, times the bin width.

    The bin width is the distance between the first two bins. Both edges count, so two bands
    that meet at a bin's frequency share that bin. A reversed band gives 0.
    """
    return per_row(spectrum, fmin, fmax)


@sql_function
def coherence(
    x: Operand,
    y: Operand,
    fs: Number = 1.0,
    window: Window = "hann",
    nperseg: SupportsIndex | None = None,
    noverlap: SupportsIndex | None = None,
    nfft: SupportsIndex | None = None,
    detrend: str | Literal[False] | None = "constant",
) -> Arguments:
    """How well one signal predicts another at each frequency, from 0 to 1.

    It is the ``power`` of a ``struct<freq, power>``, and its options are those of ``welch``.
    """
    return per_row(x, y, fs) + constants(window, nperseg, noverlap, nfft, detrend)


@sql_function
def csd(
    x: Operand,
    y: Operand,
    fs: Number = 1.0,
    window: Window = "hann",
    nperseg: SupportsIndex | None = None,
    noverlap: SupportsIndex | None = None,
    nfft: SupportsIndex | None = None,
    detrend: str | Literal[False] | None = "constant",
    scaling: str | None = "density",
    average: str | None = "mean",
) -> Arguments:
    """The cross spectrum of two signals, as ``struct<freq, power: struct<re, im>>``.

    It is the average of conj(X) * Y over the segments, with the options of ``welch``. The
    shorter signal is padded with zeros.
    """
    return per_row(x, y, fs) + constants(window, nperseg, noverlap, nfft, detrend, scaling, average)


@sql_function
def get_window(window: Window, n: Size) -> Arguments:
    """A window such as ``hann`` or ``kaiser(8)``, in its periodic form."""
    return constants(window) + per_row(n)


@sql_function
def lombscargle(
    t: Operand, v: Operand, freqs: Operand, normalize: bool = False, floating_mean: bool = False
) -> Arguments:
    """The periodogram of values ``v`` at uneven times ``t``, at each of ``freqs``.

    The frequencies are angular. A sinusoid of amplitude A in n samples has a power near A^2 * n
    / 4. ``normalize`` gives the share of the signal's power instead, from 0 to 1.
    ``floating_mean`` fits an offset along with each sinusoid.
    """
    return per_row(t, v, freqs) + constants(normalize, floating_mean)


@sql_function
def periodogram(
    x: Operand,
    fs: Number = 1.0,
    window: Window = "boxcar",
    nfft: SupportsIndex | None = None,
    detrend: str | Literal[False] | None = "constant",
    scaling: str | None = "density",
) -> Arguments:
    """The one-sided power spectrum of a whole row, as ``struct<freq, power>``.

    ``nfft`` cuts the row, or pads it with zeros after its window is applied.
    """
    return per_row(x, fs) + constants(window, nfft, detrend, scaling)


@sql_function
def spectral_peaks(
    spectrum: Column | str,
    k: SupportsIndex = 1,
    fmin: Number | None = None,
    fmax: Number | None = None,
) -> Arguments:
    """Up to ``k`` peaks from ``fmin`` to ``fmax``, highest first, as ``array<struct<freq,
    power>>``.

    A peak is above its left neighbour and not below its right one. The last bin can be a peak,
    and the first cannot.
    """
    return per_row(spectrum) + constants(k) + per_row(fmin, fmax)


@sql_function
def spectrogram(
    x: Operand,
    fs: Number = 1.0,
    window: Window = "tukey(0.25)",
    nperseg: SupportsIndex | None = None,
    noverlap: SupportsIndex | None = None,
    nfft: SupportsIndex | None = None,
    detrend: str | Literal[False] | None = "constant",
    scaling: str | None = "density",
) -> Arguments:
    """Each segment's power spectrum, as ``struct<freq, frames: array<struct<time, power>>>``.

    Its options are those of ``welch``, but ``noverlap`` defaults to an eighth of ``nperseg``.
    """
    return per_row(x, fs) + constants(window, nperseg, noverlap, nfft, detrend, scaling)


@sql_function
def welch(
    x: Operand,
    fs: Number = 1.0,
    window: Window = "hann",
    nperseg: SupportsIndex | None = None,
    noverlap: SupportsIndex | None = None,
    nfft: SupportsIndex | None = None,
    detrend: str | Literal[False] | None = "constant",
    scaling: str | None = "density",
    average: str | None = "mean",
) -> Arguments:
    """The one-sided power spectrum, averaged over segments, as ``struct<freq, power>``.

    ``nperseg`` defaults to 256, or to the length of a window array; ``noverlap`` to half of
    ``nperseg``; and ``nfft`` to ``nperseg``. A row that is shorter than ``nperseg`` is a bad
    row. ``average`` is ``mean`` or ``median``.
    """
    return per_row(x, fs) + constants(window, nperseg, noverlap, nfft, detrend, scaling, average)


@sql_function
def frame(
    x: Operand, frame_length: SupportsIndex, hop_length: SupportsIndex | None = None
) -> Arguments:
    """A matrix with one frame of the signal in each inner array.

    A frame starts every ``hop_length`` samples, which defaults to ``frame_length``. A last
    partial frame is dropped, and a signal shorter than one frame is a bad row.
    """
    return per_row(x) + constants(frame_length, hop_length)


@sql_function
def signal_stats(x: Operand) -> Arguments:
    """A struct of ``mean``, ``std``, ``rms``, ``min``, ``max``, ``peak``, ``crest``, ``skewness``
    and ``kurtosis``.

    All are double. ``peak`` is the largest magnitude, and ``crest`` is ``peak / rms``. The
    moments are those of ``numpy.std``, ``scipy.stats.skew`` and ``scipy.stats.kurtosis`` with
    their defaults, so noise has a kurtosis of 0. A constant signal has NaN skewness and
    kurtosis.
    """
    return per_row(x)


@sql_function
def collect_signal(
    t: Column | str,
    v: Column | str,
    fs: Number | None = None,
    gaps: str | None = "error",
    max_gap: SupportsIndex | None = None,
    duplicates: str | None = "error",
    sequence: Column | str | None = None,
) -> Arguments:
    """Aggregates timed values into evenly spaced samples, as ``struct<t0, fs, x, filled>``.

    ``fs`` is inferred if it is not given. ``gaps`` is ``error``, ``linear`` or ``zero``, and
    ``max_gap`` is the most samples that one gap may be filled with. ``duplicates`` is
    ``error``, or ``mean`` to average the readings of one period. ``sequence`` orders the
    readings that share a stamp, which are then spread evenly.
    """
    return per_row(t, v, fs) + constants(gaps, max_gap, duplicates) + per_row(sequence)


@sql_function
def elementwise_sum(x: Column | str) -> Arguments:
    """Aggregates arrays, matrices or spectra into the sum of each element.

    They may be complex.
    """
    return per_row(x)


@sql_function
def elementwise_avg(x: Column | str) -> Arguments:
    """Aggregates arrays, matrices or spectra into the mean of each element.

    They may be complex.
    """
    return per_row(x)


@sql_function
def elementwise_min(x: Column | str) -> Arguments:
    """Aggregates arrays, matrices or spectra into the least value of each element."""
    return per_row(x)


@sql_function
def elementwise_max(x: Column | str) -> Arguments:
    """Aggregates arrays, matrices or spectra into the greatest value of each element."""
    return per_row(x)


@sql_function
def elementwise_stddev(x: Column | str) -> Arguments:
    """Aggregates arrays, matrices or spectra into the sample standard deviation of each element."""
    return per_row(x)


@sql_function
def elementwise_median(x: Column | str) -> Arguments:
    """Aggregates arrays, matrices or spectra into the exact median of each element."""
    return per_row(x)


try_delta = twin(delta)
try_istft = twin(istft)
try_melspectrogram = twin(melspectrogram)
try_mfcc = twin(mfcc)
try_power_to_db = twin(power_to_db)
try_stft = twin(stft)
try_bigint_mul = twin(bigint_mul)
try_mod_eval = twin(mod_eval)
try_ntt = twin(ntt)
try_intt = twin(intt)
try_poly_mul = twin(poly_mul)
try_sosfilt = twin(sosfilt)
try_lfilter = twin(lfilter)
try_decimate = twin(decimate)
try_detrend = twin(detrend)
try_find_peaks = twin(find_peaks)
try_interp = twin(interp)
try_medfilt = twin(medfilt)
try_resample = twin(resample)
try_resample_poly = twin(resample_poly)
try_savgol_filter = twin(savgol_filter)
try_sosfiltfilt = twin(sosfiltfilt)
try_filtfilt = twin(filtfilt)
try_firwin = twin(firwin)
try_butter = twin(butter)
try_cheby1 = twin(cheby1)
try_iirnotch = twin(iirnotch)
try_fftfreq = twin(fftfreq)
try_rfftfreq = twin(rfftfreq)
try_complex_abs = twin(complex_abs)
try_complex_angle = twin(complex_angle)
try_complex_conj = twin(complex_conj)
try_complex_mul = twin(complex_mul)
try_fftconvolve = twin(fftconvolve)
try_correlate = twin(correlate)
try_correlation_lags = twin(correlation_lags)
try_fft = twin(fft)
try_ifft = twin(ifft)
try_rfft = twin(rfft)
try_irfft = twin(irfft)
try_fftn = twin(fftn)
try_ifftn = twin(ifftn)
try_hilbert = twin(hilbert)
try_fftshift = twin(fftshift)
try_ifftshift = twin(ifftshift)
try_dct = twin(dct)
try_idct = twin(idct)
try_dst = twin(dst)
try_idst = twin(idst)
try_array_eval = twin(array_eval)
try_decode_audio = twin(decode_audio)
try_decode_samples = twin(decode_samples)
try_decode_wav = twin(decode_wav)
try_encode_wav = twin(encode_wav)
try_band_power = twin(band_power)
try_coherence = twin(coherence)
try_csd = twin(csd)
try_get_window = twin(get_window)
try_lombscargle = twin(lombscargle)
try_periodogram = twin(periodogram)
try_spectral_peaks = twin(spectral_peaks)
try_spectrogram = twin(spectrogram)
try_welch = twin(welch)
try_frame = twin(frame)
try_signal_stats = twin(signal_stats)
try_collect_signal = twin(collect_signal)
