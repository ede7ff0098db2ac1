"""The audio functions from their definitions in numpy and scipy, with time as the outer axis."""

import numpy as np
import scipy.fft
import scipy.signal
from numpy.lib.stride_tricks import sliding_window_view


def taper(window, win_length, n_fft):
    before = (n_fft - win_length) // 2
    return np.pad(
        scipy.signal.get_window(window, win_length), (before, n_fft - win_length - before)
    )


def stft(x, n_fft, hop_length, win_length, window, center, pad_mode):
    padded = np.pad(x, n_fft // 2, pad_mode) if center else x
    frames = sliding_window_view(padded, n_fft)[::hop_length]
    return scipy.fft.rfft(frames * taper(window, win_length, n_fft))


def istft(z, n_fft, hop_length, win_length, window, center, length=None):
    weights = taper(window, win_length, n_fft)
    sums, squares = np.zeros((2, n_fft + hop_length * (len(z) - 1)))
    for start, frame in zip(range(0, len(sums), hop_length), scipy.fft.irfft(z, n_fft)):
        sums[start : start + n_fft] += weights * frame
        squares[start : start + n_fft] += weights**2
    padding = n_fft // 2 if center else 0
    x = (sums / np.where(squares > 0, squares, 1))[padding:]
    return x[: len(x) - padding] if length is None else np.pad(x, (0, length))[:length]


def mel_corners(fmin, fmax, count, htk):
    if htk:
        return np.geomspace(700 + fmin, 700 + fmax, count) - 700
    step = np.log(6.4) / 27
    ends = [hz * 3 / 200 if hz < 1000 else 15 + np.log(hz / 1000) / step for hz in (fmin, fmax)]
    mels = np.linspace(*ends, count)
    return np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))


def melspectrogram(x, fs, power, n_mels, fmin, fmax, htk, norm, **framing):
    corners = mel_corners(fmin, fmax or fs / 2, n_mels + 2, htk)
    freq = scipy.fft.rfftfreq(framing["n_fft"], 1 / fs)
    bank = [
        np.interp(freq, three, [0, 2 / (three[2] - three[0]) if norm else 1, 0])
        for three in sliding_window_view(corners, 3)
    ]
    return np.abs(stft(x, **framing)) ** power @ np.transpose(bank)


def power_to_db(s, ref=1.0, amin=1e-10, top_db=80.0):
    db = 10 * np.log10(np.maximum(s, amin) / max(amin, s.max() if ref == "max" else ref))
    return db if top_db is None else np.maximum(db, db.max() - top_db)


def mfcc(x, fs, n_mfcc, lifter, **mel):
    m = scipy.fft.dct(power_to_db(melspectrogram(x, fs, **mel)), norm="ortho")[:, :n_mfcc]
    k = np.arange(1, m.shape[1] + 1)
    return m * (1 + lifter / 2 * np.sin(np.pi * k / lifter)) if lifter else m


def delta(m, width, order):
    return scipy.signal.savgol_filter(m, width, order, deriv=order, axis=0)
