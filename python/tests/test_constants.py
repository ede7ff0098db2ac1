"""The values that users of scipy pass."""

import numpy as np
import pandas as pd
import pytest
from pyspark.sql.functions import col
from scipy import fft, signal
from test_functions import X, numbers, value

from twiddle import functions
from twiddle._literals import literal

Z = X[:40] + 1j * X[20:]


def assert_close(spark, column, expected):
    error = np.linalg.norm(np.subtract(numbers(value(spark, column)), expected))
    assert error <= 4e-15 * np.linalg.norm(expected)


@pytest.mark.parametrize(
    "x",
    [pd.Series(X, index=range(5, 65)), range(3), range(50), (1, 2.5), [*X], Z, [*Z], [1, 2j]],
    ids=lambda x: f"{type(x).__name__}-{len(x)}",
)
def test_an_array_of_any_kind(spark, x):
    assert_close(spark, functions.fft(x, np.int64(7), norm=None), fft.fft(np.array(x), 7))


def test_a_complex_number_is_an_array_of_one(spark):
    assert_close(spark, functions.fftconvolve(X, np.complex128(2j)), 2j * X)


@pytest.mark.parametrize(
    "options",
    [
        {"fs": np.float32(0.5), "nperseg": np.int64(16), "noverlap": np.uint8(3), "nfft": 20.0},
        {"nperseg": 16, "detrend": None},
        {"nperseg": 16, "detrend": False},
        {"nperseg": 16, "window": ("kaiser", np.float64(8))},
        {"window": pd.Series(np.hanning(40))},
        {"window": (1, 2, 2, 1)},
    ],
    ids=lambda options: "-".join(options),
)
def test_welchs_options(spark, options):
    window = options.get("window", "hann")
    given = window if isinstance(next(iter(window)), str) else np.array(window, dtype=float)
    expected = signal.welch(X + 3, **{**options, "window": given})[1]
    assert_close(spark, functions.try_welch(X + 3, **options), expected)


def test_numpys_scalars_as_exact_options(spark):
    column = functions.ntt(np.array([1, 2], np.uint8), np.int64(17), bit_reversed=np.True_)
    assert value(spark, column) == [3, 16]


@pytest.mark.parametrize(
    ("items", "element"),
    [
        ([5e-324, -0.0, 0.1, np.inf, -np.inf, np.nan, 1.7976931348623157e308] * 5, "double"),
        (np.float32([1e-45, 0.1, 3.4e38, np.nan]), "float"),
        ([np.float32(0.1)], "float"),
        (pd.Series([0.1], dtype="Float32"), "float"),
        (np.int8([-128, 127]), "tinyint"),
        (np.uint32([2**32 - 1]), "bigint"),
        ([-(2**63), 2**63 - 1], "bigint"),
        (range(40), "int"),
    ],
)
def test_an_array_arrives_with_its_type_and_every_bit(spark, items, element):
    query = spark.range(1).select(literal(items).alias("x"))
    assert query.dtypes == [("x", f"array<{element}>")]
    assert repr(query.head().x) == repr(np.array(items).tolist())


def test_single_precision_complex_stays_single(spark):
    query = spark.range(1).select(functions.complex_abs(np.complex64([3 + 4j])).alias("x"))
    assert (query.dtypes, query.head().x) == ([("x", "array<float>")], [5])


def test_an_integer_past_64_bits_is_refused():
    with pytest.raises(ValueError, match="must fit Spark's bigint"):
        functions.ntt([1, 2**63], "goldilocks")


def test_a_long_filter_takes_few_calls_to_the_jvm(spark, monkeypatch):
    taps = np.random.default_rng(2).normal(size=100_000).tolist()
    client = spark.sparkContext._gateway._gateway_client
    send, sent = client.send_command, []
    with monkeypatch.context() as patch:
        patch.setattr(client, "send_command", lambda *a, **k: sent.append(1) or send(*a, **k))
        column = functions.fftconvolve(col("x"), taps)
    assert 0 < len(sent) < 1000

    result = spark.range(1).select(literal(X).alias("x")).select(column).head()[0]
    expected = np.convolve(X, taps)
    assert np.linalg.norm(result - expected) <= 4e-15 * np.linalg.norm(expected)


def test_matrices_columns_in_lists_and_numpys_own_names(spark):
    z = np.array([[1 + 2j, 3], [4, 5j]])
    matrix = ([[1, 3], [4, 0]], [[2, 0], [0, 5]])
    query = spark.range(1).select(
        functions.array_eval("z", z=z.astype("c8")),
        functions.array_eval("z", z=[[1 + 2j, 3], [4, 5j]]),
        functions.array_eval("x[p]", x=[1.5], p=np.array([], int)),
        functions.array_eval("1 / sign(x)", x=[-0.0, col("id") - 2]),
        functions.decode_samples(b"\1\0", np.int16),
        functions.decode_samples(b"\1\0", np.dtype(">i2")),
        functions.power_to_db([1, 10], ref=np.max),
    )
    assert query.dtypes[0][1] == "struct<re:array<array<float>>,im:array<array<float>>>"
    assert query.head() == (matrix, matrix, [], [np.inf, -1], [1], [256], [-10, 0])
    with pytest.raises(TypeError, match="a column or a constant, but one is <function mean"):
        functions.power_to_db([1], ref=np.mean)
