"""The estimates of a spectrum, and functions of matrices, against scipy on each backend."""

import functools

import numpy as np
import pytest
import scipy.fft
import scipy.signal
from py4j.protocol import Py4JJavaError

from twiddle import functions as tw

ROWS = 3


@pytest.fixture(params=["jvm", "opencl"])
def backend(request, spark):
    spark.conf.set("spark.twiddle.backend", request.param)
    yield request.param
    spark.conf.unset("spark.twiddle.backend")


def stored(spark, **columns):
    """A table of these arrays' rows, which the optimizer cannot fold a call on."""
    types = {
        name: "array<" * (rows.ndim - 1) + ("float" if rows.dtype == "f4" else "double")
        for name, rows in columns.items()
    }
    schema = ", ".join(f"{name} {kind}{'>' * kind.count('<')}" for name, kind in types.items())
    rows = list(zip(*(column.tolist() for column in columns.values())))
    return spark.createDataFrame(rows, schema).coalesce(1).localCheckpoint()


def as_array(value):
    return np.array(value.re) + 1j * np.array(value.im) if hasattr(value, "re") else np.array(value)


def computed(table, backend, *calls):
    """Each call's rows, from a query whose metrics show that the backend computed them."""
    query = table.select(*calls)
    rows = query.collect()
    node = query._jdf.queryExecution().executedPlan()
    while node.nodeName() != "Twiddle":
        node = node.children().head()
    assert node.longMetric("jvmRows" if backend == "jvm" else "deviceRows").value() == ROWS
    return list(zip(*rows))


def assert_as_good_as_scipy(got, function, *operands):
    """The accuracy rule: four times scipy's own error, or twice one transform's bound."""
    exact = function(*(operand.astype("f8") for operand in operands))
    size = np.linalg.norm(exact)
    scipys = np.linalg.norm(function(*operands) - exact)
    bound = 2 * (6e-7 if operands[0].dtype == "f4" else 2e-15) * size
    assert np.shape(got) == exact.shape
    assert np.linalg.norm(got - exact) <= max(4 * scipys, bound)


@pytest.mark.parametrize("detrend", ["constant", "linear"])
@pytest.mark.parametrize("nperseg", [256, 100])
def test_a_small_signal_on_a_large_offset(spark, backend, detrend, nperseg):
    pressure = (101325 + np.random.default_rng(7).standard_normal((ROWS, 4096))).astype("f4")
    options = {"nperseg": nperseg, "detrend": detrend}
    (got,) = computed(stored(spark, x=pressure), backend, tw.welch("x", **options).power)
    assert_as_good_as_scipy(np.array(got), lambda x: scipy.signal.welch(x, **options)[1], pressure)


def random_options(dice):
    nperseg = int(dice.choice([15, 16, 34, 64]))
    return {
        "fs": float(dice.choice([1, 360, 44100])),
        "window": [("kaiser", 6.0), "hann", "boxcar", ("tukey", 0.5)][dice.integers(4)],
        "nperseg": nperseg,
        "noverlap": int(dice.integers(nperseg)),
        "nfft": nperseg + int(dice.choice([0, 0, 5])),
        "detrend": ["constant", "linear", False][dice.integers(3)],
        "scaling": str(dice.choice(["density", "spectrum"])),
        "average": str(dice.choice(["mean", "median"])),
    }


def without(options, *names):
    return {name: value for name, value in options.items() if name not in names}


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 6))]
)
def test_estimates_agree_with_scipy(spark, backend, seed):
    dice = np.random.default_rng(seed)
    dtype = "f4" if seed % 2 else "f8"
    x = dice.standard_normal((ROWS, 200)).astype(dtype)
    y = (x + dice.standard_normal(x.shape))[:, : 200 - 30 * (seed % 3 == 2)].astype(dtype)
    options = random_options(dice)
    whole = without(options, "nperseg", "noverlap", "average") | {
        "nfft": [None, 128, 225][seed % 3]
    }
    estimates = {
        "welch": ([x], options),
        "csd": ([x, y], options),
        "coherence": ([x, y], without(options, "scaling", "average")),
        "periodogram": ([x], whole),
    }

    calls = [
        getattr(tw, name)(*"xy"[: len(operands)], **given)
        for name, (operands, given) in estimates.items()
    ]
    results = computed(stored(spark, x=x, y=y), backend, *calls)

    for spectra, (name, (operands, given)) in zip(results, estimates.items()):
        estimate = functools.partial(getattr(scipy.signal, name), **given)
        assert spectra[0].freq == estimate(*operands)[0].tolist(), name
        # Detrending can leave no power in the first bin, whose coherence is then 0 / 0.
        bins = np.s_[:, int(name == "coherence") :]
        power = np.array([as_array(spectrum.power) for spectrum in spectra])
        assert_as_good_as_scipy(power[bins], lambda *s, f=estimate, b=bins: f(*s)[1][b], *operands)


def test_a_matrix_is_transformed_along_its_last_axis(spark, backend):
    m = np.random.default_rng(0).standard_normal((ROWS, 4, 48))
    taps = [1.0, -2.0, 0.5]

    def band(x):
        freq, power = scipy.signal.welch(x, 8, nperseg=16)
        return power[..., (freq >= 1) & (freq <= 3)].sum(-1) * freq[1]

    cases = [
        (tw.rfft("m", 40), lambda x: scipy.fft.rfft(x, 40)),
        (tw.ifft(tw.fftshift("m")), lambda x: scipy.fft.ifft(scipy.fft.fftshift(x, -1))),
        (tw.dst("m", 3), lambda x: scipy.fft.dst(x, 3)),
        (tw.hilbert("m"), scipy.signal.hilbert),
        (tw.fftconvolve("m", taps), lambda x: scipy.signal.fftconvolve(x, [[taps]], axes=-1)),
        (tw.welch("m", 8, nperseg=16).power, lambda x: scipy.signal.welch(x, 8, nperseg=16)[1]),
        (tw.band_power(tw.welch("m", 8, nperseg=16), 1, 3), band),
    ]
    results = computed(stored(spark, m=m), backend, *(call for call, _ in cases))

    for rows, (_, function) in zip(results, cases):
        assert_as_good_as_scipy(np.array([as_array(row) for row in rows]), function, m)


def test_the_fields_of_a_struct_gain_the_axis(spark):
    table = stored(spark, m=np.ones((1, 2, 8), "f4"))
    spectrum = tw.welch("m", nperseg=4)
    calls = [spectrum, tw.spectral_peaks(spectrum), tw.csd("m", "m", nperseg=4), tw.fft("m")]

    assert [field.dataType.simpleString() for field in table.select(*calls).schema] == [
        "struct<freq:array<double>,power:array<array<float>>>",
        "array<array<struct<freq:double,power:float>>>",
        "struct<freq:array<double>,power:struct<re:array<array<float>>,im:array<array<float>>>>",
        "struct<re:array<array<float>>,im:array<array<float>>>",
    ]


def test_a_median_of_too_many_segments_is_a_bad_row(spark, backend):
    rows = spark.sql("SELECT array_repeat(double(id), 200000) AS x FROM range(1)")
    options = {"nperseg": 4096, "noverlap": 4095, "average": "median"}
    assert rows.select(tw.try_welch("x", **options)).first()[0] is None
    with pytest.raises(Py4JJavaError, match="welch: a median would need 3062 MiB"):
        rows.select(tw.welch("x", **options)).first()
