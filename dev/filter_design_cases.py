"""Writes the seeded cases of FilterDesignTest. It needs scipy and librosa."""

from collections.abc import Iterator
from pathlib import Path

import librosa
import numpy as np
from numpy.typing import ArrayLike
from scipy import signal

TARGET = Path(__file__).parents[1] / "core/src/test/resources/filter-design-cases.txt"
RANDOM = np.random.default_rng(1)


def case(name: str, *arrays: ArrayLike) -> str:
    """A line of a name, its arguments and its result."""
    texts = [" ".join(repr(float(number)) for number in np.ravel(each)) for each in arrays]
    return ";".join([name, *texts]) + "\n"


def steady_states() -> Iterator[str]:
    for nb, na in [(1, 2), (2, 1), (3, 3), (6, 2), (2, 5)]:
        b, a = RANDOM.normal(size=nb), RANDOM.uniform(0.5, 2, size=na)
        yield case("lfilter_zi", b, a, signal.lfilter_zi(b, a))
    for sos in [
        signal.butter(5, 0.2, output="sos"),
        signal.butter(4, 0.1, "highpass", output="sos"),
        signal.cheby1(3, 1, [0.2, 0.5], "bandstop", output="sos"),
        RANDOM.uniform(0.5, 2, size=(3, 6)),
    ]:
        yield case("sosfilt_zi", *sos, signal.sosfilt_zi(sos))


def savitzky_golay() -> Iterator[str]:
    for length, degree in [(1, 0), (2, 1), (5, 2), (6, 3), (9, 1), (9, 2), (11, 4), (21, 3)]:
        for position in [0, (length - 1) / 2, RANDOM.integers(length), length - 1]:
            deriv, delta = RANDOM.integers(degree + 2), RANDOM.choice([1, 0.25, -3])
            weights = signal.savgol_coeffs(length, degree, deriv, delta, position, use="dot")
            yield case("savgol_coeffs", [length, degree, deriv, delta, position], weights)


def mel_banks() -> Iterator[str]:
    for fs, n_fft, n_mels, fmin, fmax in [
        (8000, 16, 3, 0, 4000),
        (22050, 63, 5, 20, 11025),
        (44100, 32, 8, 1200, 30000),
        (1600, 8, 10, 0, 800),
    ]:
        for htk in (False, True):
            for norm in ("slaney", None):
                options = {"n_mels": n_mels, "fmin": fmin, "fmax": fmax, "htk": htk, "norm": norm}
                bank = librosa.filters.mel(sr=fs, n_fft=n_fft, dtype=np.float64, **options)
                yield case("mel", [fs, n_fft, n_mels, fmin, fmax, htk, norm is not None], bank)


TARGET.write_text("".join([*steady_states(), *savitzky_golay(), *mel_banks()]))
