"""array_eval, signal_stats and frame from Python: values, types, plans and errors."""

import re

import numpy as np
import pytest
from py4j.protocol import Py4JJavaError
from pyspark.errors import AnalysisException
from pyspark.sql.functions import col
from scipy import signal, stats
from test_filters import assert_close, computed, noise, stored

from twiddle import functions as tw


def test_types_follow_the_operands(spark):
    table = spark.sql(
        "SELECT array(1F, 2F) f, array(1D, 2D) d, array(1, 0) i, array(1L, 0L) l, 0.5 k,"
        " array(array(1F, 2F)) m, array(true, false) b"
    )
    expected = {
        "f * k + i + 0.1": ("array<float>", pytest.approx([1.6, 1.1])),
        "f * d": ("array<double>", [1, 4]),
        "i / 2": ("array<double>", [0.5, 0]),
        "f[i]": ("array<float>", [2, 1]),
        "i + 1": ("array<int>", [2, 1]),
        "l % 2": ("array<bigint>", [1, 0]),
        "sum(f)": ("double", 3),
        "argmax(f)": ("int", 1),
        "any(f > 1)": ("boolean", True),
        "m > 1": ("array<array<boolean>>", [[False, True]]),
        "d[~b]": ("array<double>", [2]),
        "flatnonzero(f > 9)": ("array<int>", []),
        "f[2:]": ("array<float>", []),
        "sum(f * 1j)": ("struct<re:double,im:double>", (0, 3)),
        "m * 1j": ("struct<re:array<array<float>>,im:array<array<float>>>", ([[0, 0]], [[1, 2]])),
    }
    calls = [
        tw.array_eval(text, **{n: n for n in re.findall(r"\b[a-z]\b", text)}) for text in expected
    ]
    query = table.localCheckpoint().select(*calls)

    types = [kind for _, kind in query.dtypes]
    assert dict(zip(expected, zip(types, query.collect()[0]))) == expected


@pytest.mark.parametrize("backend", ["jvm", "opencl"])
def test_formulas_ride_in_the_trip_of_the_calls_around_them(spark, backend):
    signals = noise("double", [300, 1000, 777])
    table = stored(spark, "x array<double>", [[x] for x in signals])
    emphasis = tw.array_eval("x[1:] - k * x[:-1]", x="x", k=0.97)
    decibels = tw.array_eval("p -> 10 * log10(p)", tw.welch(emphasis)["power"])

    for x, row in zip(signals, computed(table, backend, decibels)):
        assert_close(row[0], 10 * np.log10(signal.welch(x[1:] - 0.97 * x[:-1])[1]), 1e-13)
    plan = table.select(decibels)._jdf.queryExecution().executedPlan().toString()
    assert plan.count("Twiddle") == 1


@pytest.mark.parametrize("backend", ["jvm", "opencl"])
def test_floats_are_compared_as_they_would_be_stored(spark, backend):
    x = np.linspace(-1, 1, 101, dtype="float32")
    table = stored(spark, "x array<float>", [[x]])
    counts = tw.array_eval(
        "[sum(p == max(p)), sum(p == median(p)), sum(isfinite(exp(100 * x)))]",
        x="x",
        p=tw.array_eval("x -> exp(x / 3) * 0.1 + 0.7", "x"),
    )

    finite = np.sum(100 * x < np.log(np.finfo("float32").max))
    assert computed(table, backend, counts)[0][0] == [1, 1, finite]


def test_an_integer_past_bigint_is_a_double(spark):
    assert spark.range(1).select(tw.array_eval("k / 4", k=2**70)).first()[0] == 2.0**68


def test_sizes_and_indices_come_from_each_row(spark):
    rows = [[[0, 3, 0, 0, 5, 0], 2], [[1, 1, 1], 1], [[], 0], [None, 1], [[1], None]]
    table = stored(spark, "x array<int>, n int", rows)
    query = table.select(
        tw.array_eval("x[:n]", x="x", n="n"),
        tw.array_eval("sum(x[p + 1] - x[p])", x="x", p=tw.try_find_peaks("x")),
        tw.try_array_eval("x -> max(x)", "x"),
        tw.array_eval("n -> arange(n)", "n"),
    )

    assert [tuple(row) for row in query.collect()] == [
        ([0, 3], -8, 5, [0, 1]),
        ([1], 0, 1, [0]),
        ([], None, None, []),
        (None, None, None, [0]),
        (None, 0, 1, None),
    ]


def test_mistakes_and_bad_rows_name_their_cause(spark):
    table = stored(spark, "x array<double>", [[np.ones(3)]])
    with pytest.raises(AnalysisException, match=r"mean 'sqrt'\?\n  x -> sqr\(x\)\n {7}\^"):
        table.select(tw.array_eval("x -> sqr(x)", "x"))
    with pytest.raises(AnalysisException, match="names 2 operands"):
        table.select(tw.array_eval("(x, y) -> x", "x"))
    with pytest.raises(AnalysisException, match="formula is a string, so it needs quotes"):
        table.selectExpr("array_eval(v -> 2 * v, x)")
    with pytest.raises(AnalysisException, match="no argument can be a lambda"):
        table.selectExpr("signal_stats(v -> v)")
    with pytest.raises(Py4JJavaError, match=r"array_eval.*\(3,\) and \(2,\) do not broadcast"):
        table.select(tw.array_eval("x * w", x="x", w=[1, 2])).collect()
    with pytest.raises(Py4JJavaError, match=r"frame.*3 samples, fewer than frame_length"):
        table.select(tw.frame("x", 4)).collect()


def statistics(x):
    """The moments are taken about the first sample, which loses nothing on an offset."""
    x = np.asarray(x, float)
    shifted = x - x[..., :1]
    rms, peak = np.sqrt((x * x).mean(-1)), np.abs(x).max(-1)
    moments = [stats.skew(shifted, -1), stats.kurtosis(shifted, -1)]
    return [x.mean(-1), shifted.std(-1), rms, x.min(-1), x.max(-1), peak, peak / rms, *moments]


@pytest.mark.parametrize(
    ("backend", "element"), [("jvm", "double"), ("jvm", "float"), ("opencl", "double")]
)
def test_signal_stats_are_right_on_an_offset(spark, backend, element):
    signals = noise(element, [5, 70_001, 999])
    signals[2] -= 1e4 if element == "float" else 1e12
    constant = np.full(777, 0.1, signals[0].dtype)
    table = stored(spark, f"x array<{element}>", [[x] for x in [*signals, constant]])

    *rows, flat = computed(table, backend, tw.signal_stats("x"))
    for x, row in zip(signals, rows):
        np.testing.assert_allclose(row[0], statistics(x), rtol=1e-11)
    assert flat[0].std == 0
    assert np.isnan([flat[0].skewness, flat[0].kurtosis]).all()


def test_frames_have_statistics_of_their_own(spark):
    signals = noise("double", [16, 99])
    table = stored(spark, "x array<double>", [[x] for x in signals])
    frames = tw.frame(col("x"), 16, 5)

    for x, row in zip(signals, computed(table, "jvm", frames, tw.signal_stats(frames))):
        expected = np.lib.stride_tricks.sliding_window_view(x, 16)[::5]
        assert row[0] == expected.tolist()
        np.testing.assert_allclose(row[1], statistics(expected), rtol=1e-11)
