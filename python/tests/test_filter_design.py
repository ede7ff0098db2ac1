"""The filter designs against scipy's, with every frequency and rate a column."""

import numpy as np
import pytest
from py4j.protocol import Py4JJavaError
from pyspark.errors import AnalysisException, IllegalArgumentException
from scipy import signal

from twiddle import functions

BANDS = {"lowpass": 1, "highpass": 1, "bandpass": 2, "bandstop": 2}
WINDOWS = {"hamming": "hamming", "kaiser(5)": ("kaiser", 5), "tukey(0.5)": ("tukey", 0.5)}


@pytest.fixture(scope="module")
def rates(spark):
    """Half of the rows have their frequencies spread evenly, and half over four decades."""
    random = np.random.default_rng(18)
    rows = []
    for i in range(16):
        fs = float(random.choice([2, 360, 8000, 44100]))
        shares = random.uniform(0.01, 0.99, 3) if i % 2 else 10 ** random.uniform(-4, 0, 3)
        rows.append((fs, np.sort(shares * fs / 2).tolist(), random.uniform(0.05, 3)))
    values = ", ".join(f"({fs}D, array({a}D, {b}D, {c}D), {rp}D)" for fs, (a, b, c), rp in rows)
    return spark.sql(f"SELECT * FROM VALUES {values} AS rates(fs, f, rp)")


def assert_same_sections(actual, expected):
    """Each polynomial is compared on its own scale, since the first holds a gain that is tiny."""
    actual, expected = np.reshape(actual, (-1, 3)), np.reshape(expected, (-1, 3))
    assert actual.shape == expected.shape
    errors = np.linalg.norm(actual - expected, axis=1) / np.linalg.norm(expected, axis=1)
    assert errors.max() <= 1e-13


def test_recursive_designs_give_scipys_sections_in_its_order(rates):
    designs = [(order, btype) for order in (1, 2, 3, 4, 5, 8, 13) for btype in BANDS]
    calls = [
        f"{start}, slice(f, 1, {BANDS[btype]}), '{btype}', fs)"
        for order, btype in designs
        for start in (f"butter({order}", f"cheby1({order}, rp")
    ]
    for fs, f, rp, notch, *sections in rates.selectExpr(
        "*", "iirnotch(f[0], 10 * rp + 1, fs)", *calls
    ).collect():
        assert_same_sections(notch, signal.iirnotch(f[0], 10 * rp + 1, fs))
        for (order, btype), butter, cheby1 in zip(designs, sections[::2], sections[1::2]):
            options = {"Wn": np.squeeze(f[: BANDS[btype]]), "btype": btype, "fs": fs}
            assert_same_sections(butter, signal.butter(order, **options, output="sos"))
            assert_same_sections(cheby1, signal.cheby1(order, rp, **options, output="sos"))


def test_firwin_gives_scipys_taps(rates):
    designs = [
        (numtaps, edges, window, pass_zero)
        for numtaps, window in zip((1, 8, 31, 64, 255), [*WINDOWS] * 2)
        for edges in (1, 2, 3)
        for pass_zero in (True, False)
        if numtaps % 2 or pass_zero == bool(edges % 2)
    ]
    calls = [f"firwin({n}, slice(f, 1, {e}), '{w}', {p}, fs)" for n, e, w, p in designs]
    for fs, f, _, *results in rates.selectExpr("*", *calls).collect():
        for (numtaps, edges, window, pass_zero), taps in zip(designs, results):
            expected = signal.firwin(
                numtaps, f[:edges], window=WINDOWS[window], pass_zero=pass_zero, fs=fs
            )
            assert np.linalg.norm(taps - expected) <= 1e-13 * np.linalg.norm(expected)


def test_constant_designs_take_scipys_arguments_and_are_folded(spark):
    query = spark.range(1).select(
        functions.butter(3, (0.5, 40), "band", fs=360).alias("a"),
        functions.cheby1(8, 0.05, np.float64(0.2)).alias("b"),
        functions.firwin(5, [0.3], window=("kaiser", 8), pass_zero=False).alias("c"),
        functions.try_iirnotch(60, 30, fs=100).alias("d"),
    )
    assert query.schema.simpleString() == (
        "struct<a:array<array<double>>,b:array<array<double>>,c:array<double>,"
        "d:array<array<double>>>"
    )
    assert "butter" not in query._jdf.queryExecution().optimizedPlan().toString()
    a, b, c, d = query.head()
    assert_same_sections(a, signal.butter(3, (0.5, 40), "band", fs=360, output="sos"))
    assert_same_sections(b, signal.cheby1(8, 0.05, 0.2, output="sos"))
    expected = signal.firwin(5, 0.3, window=("kaiser", 8), pass_zero=False)
    assert c == pytest.approx(expected, abs=1e-15)
    assert d is None


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        ("butter(101, 0.1)", AnalysisException, "order must be from 1 to 100, but is 101"),
        ("butter(2, 'a')", AnalysisException, "wn must be a number or an array of numbers"),
        ("butter(2, 0.1, 'notch')", AnalysisException, "btype must be one of"),
        ("firwin(1000001, 0.1)", AnalysisException, "numtaps must be from 1 to 1000000"),
        ("butter(2, 50)", IllegalArgumentException, "50.0 where fs is 2.0, its default"),
        ("butter(2, array(0.1, 0.2))", IllegalArgumentException, "'lowpass' needs one frequency"),
        ("butter(2, array(0.2, 0.1), 'bp')", IllegalArgumentException, "0.1 follows 0.2"),
        ("butter(2, array(0.1, NULL), 'bp')", IllegalArgumentException, "element 1 .* is NULL"),
        ("butter(100, 1e-5)", IllegalArgumentException, "doubles cannot hold a stable filter"),
        ("cheby1(2, 0, 0.1)", IllegalArgumentException, "rp must be positive"),
        ("iirnotch(50, 0.1, 250)", IllegalArgumentException, "width w0 / q must be below half"),
        ("firwin(2, 0.1, 'hann')", IllegalArgumentException, "no gain in the passband"),
        ("firwin(3, 0.1, array(1, 2))", IllegalArgumentException, "3 taps.* array of 2"),
        ("butter(2, 500, fs => id + 1000)", Py4JJavaError, "butter: wn .* 500.0 where fs is 1000"),
    ],
)
def test_a_wrong_design_names_its_cause(spark, call, error, message):
    with pytest.raises(error, match=message):
        spark.range(0, 1, 1, 1).selectExpr(call).collect()
