import inspect
import io
import re

import numpy as np
import pytest
from scipy import fft, signal
from scipy.io import wavfile

from twiddle import functions

X = np.random.default_rng(1).normal(size=60)
TAPS = [1.0, -2.0, 0.5]
SEGMENTS = {
    "fs": 8,
    "nperseg": 16,
    "noverlap": 3,
    "nfft": 20,
    "detrend": "linear",
    "scaling": "spectrum",
}
CASES = [
    *[
        (name, (X,), {"n": 50, "norm": "ortho"}, getattr(fft, name))
        for name in ("fft", "ifft", "rfft", "irfft")
    ],
    *[
        (name, (X,), {"type": 3, "n": 7, "norm": "forward"}, getattr(fft, name))
        for name in ("dct", "idct", "dst", "idst")
    ],
    ("fftn", (X,), {"shape": (6, 10)}, lambda x, shape: fft.fftn(x.reshape(shape)).ravel()),
    ("ifftn", (X,), {"shape": [6, 10]}, lambda x, shape: fft.ifftn(x.reshape(shape)).ravel()),
    *[(name, (5,), {"d": 0.5}, getattr(fft, name)) for name in ("fftfreq", "rfftfreq")],
    *[(name, (TAPS,), {}, getattr(fft, name)) for name in ("fftshift", "ifftshift")],
    *[(f"complex_{name}", (X,), {}, getattr(np, name)) for name in ("abs", "angle", "conj")],
    ("complex_mul", (X, X), {}, np.multiply),
    *[
        (name, (X, TAPS), {"mode": "same"}, getattr(signal, name))
        for name in ("fftconvolve", "correlate")
    ],
    ("correlation_lags", (6, 3), {"mode": "valid"}, signal.correlation_lags),
    ("hilbert", (X,), {}, signal.hilbert),
    ("get_window", ("hamming", 9), {}, signal.get_window),
    (
        "welch",
        (X,),
        {**SEGMENTS, "window": np.arange(16.0)},
        lambda *a, **k: signal.welch(*a, **k)[1],
    ),
    ("spectrogram", (X,), SEGMENTS, lambda *a, **k: signal.spectrogram(*a, **k)[2].T),
]


def value(spark, column):
    return spark.range(1).select(column).head()[0]


def numbers(result):
    if hasattr(result, "frames"):
        return [frame.power for frame in result.frames]
    if hasattr(result, "re"):
        return np.array(result.re) + 1j * np.array(result.im)
    return getattr(result, "power", result)


@pytest.mark.parametrize(("name", "args", "options", "reference"), CASES, ids=[c[0] for c in CASES])
def test_a_function_and_its_twin_equal_scipy(spark, name, args, options, reference):
    expected = reference(*args, **options)
    for each in (name, f"try_{name}"):
        actual = numbers(value(spark, getattr(functions, each)(*args, **options)))
        assert np.linalg.norm(np.subtract(actual, expected)) <= 4e-15 * np.linalg.norm(expected)


def test_every_sql_function_is_here_with_its_parameters(spark):
    registry = spark._jsparkSession.sessionState().functionRegistry()
    names = registry.listFunction()
    infos = [registry.lookupFunction(names.apply(i)).get() for i in range(names.size())]
    usages = [info.getUsage() for info in infos if "twiddle" in info.getClassName()]
    assert len(usages) == len(functions.__all__)
    for usage in usages:
        name, *parameters = re.findall(r"\w+", usage.split(" - ")[0])
        declared = inspect.signature(getattr(functions, name)).parameters.values()
        assert [each.name for each in declared if each.kind != each.VAR_KEYWORD] == parameters


def test_a_star_import_brings_the_functions_and_no_helper():
    imported = {}
    exec("from twiddle.functions import *", imported)
    twins = {name for name in dir(functions) if name.startswith("try_")}
    plain = {name.removeprefix("try_") for name in twins}
    aggregates = {name for name in dir(functions) if name.startswith("elementwise_")}
    assert imported.keys() - {"__builtins__"} == twins | plain | aggregates


def test_exact_arithmetic_takes_pythons_integers(spark):
    shift = 17 * 2**80 + 3
    transform = functions.ntt([1, 2, 3, 4], 17, root=4, shift=shift)
    assert value(spark, transform) == [
        sum((j + 1) * (3 * 4**k) ** j for j in range(4)) % 17 for k in range(4)
    ]
    assert value(spark, functions.intt(transform, 17, root=4, shift=shift)) == [1, 2, 3, 4]
    assert value(spark, functions.poly_mul([1, 2], [3, 4], 7, wrap="negacyclic")) == [2, 3]
    assert value(spark, functions.bigint_mul(b"\x01\x00", b"\xff")) == b"\xff\x00"


def test_a_string_names_a_column_and_a_long_table_gives_its_tone(spark):
    readings = spark.range(64).selectExpr("id / 8 AS t", "2 * sin(pi() * id / 2) AS v")
    spectra = readings.agg(functions.collect_signal("t", "v").alias("s")).select(
        functions.welch("s.x", "s.fs", nperseg=16).alias("psd")
    )
    peaks, power = spectra.select(
        functions.spectral_peaks("psd", fmin=1), functions.band_power("psd", 1, 3)
    ).head()
    assert (peaks[0].freq, power) == (2, pytest.approx(2, rel=1e-14))


def test_a_wav_file_is_decoded_or_is_a_bad_row(spark):
    file = io.BytesIO()
    wavfile.write(file, 8000, np.array([[0, 16384]], dtype=np.int16))
    assert value(spark, functions.decode_wav(file.getvalue(), channel=1)) == (8000, 2, [0.5])
    assert value(spark, functions.try_decode_wav(b"RIFF")) is None
