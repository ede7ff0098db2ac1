import numpy as np
import pytest
from scipy import signal

from twiddle import distributed, functions


def joined(blocks):
    return [row.value for row in distributed.to_long_table(blocks).orderBy("index").collect()]


@pytest.fixture
def blocks(spark):
    return distributed.to_blocks(spark.range(16).selectExpr("id AS index", "id * id AS value"), 4)


@pytest.mark.parametrize(("name", "norm"), [("fft", "ortho"), ("ifft", None)])
def test_a_fourier_transform_equals_numpys(blocks, name, norm):
    result = joined(getattr(distributed, name)(blocks, n=np.int64(20), norm=norm))
    expected = getattr(np.fft, name)(np.arange(16) ** 2, 20, norm=norm)
    assert np.linalg.norm([complex(*z) for z in result] - expected) <= 2e-15 * np.linalg.norm(
        expected
    )


@pytest.mark.parametrize("name", ["ntt", "intt"])
def test_an_ntt_equals_the_row_function(spark, blocks, name):
    options = {"root": 28, "shift": 2**70, "negacyclic": True, "bit_reversed": True}
    row = getattr(functions, name)([j * j for j in range(16)], 97, **options)
    assert (
        joined(getattr(distributed, name)(blocks, 97, **options))
        == spark.range(1).select(row).head()[0]
    )


def test_a_convolution_modulo_a_prime(blocks):
    squares = np.arange(16) ** 2
    assert joined(distributed.convolve(blocks, blocks, 97)) == [
        *np.convolve(squares, squares) % 97,
        0,
    ]


RECORDING = 1 + np.random.default_rng(1).standard_normal(301)


@pytest.fixture(scope="module")
def recording(spark):
    rows = [("a", i, RECORDING[50 * i : 50 * i + 50].tolist()) for i in range(7)]
    table = spark.createDataFrame(rows, "name string, block int, x array<double>")
    return table.coalesce(1).localCheckpoint()


def assert_close(actual, expected):
    assert np.shape(actual) == expected.shape
    assert np.linalg.norm(actual - expected) <= 4e-15 * np.linalg.norm(expected)


@pytest.mark.parametrize(
    "options",
    [
        {"window": ("kaiser", 6), "nperseg": 64.0, "noverlap": np.int64(9), "detrend": False},
        {"window": np.hanning(80), "nfft": 100, "detrend": "linear", "scaling": "spectrum"},
    ],
)
def test_welch_equals_scipys_on_the_whole_recording(recording, options):
    result = distributed.welch(recording, 360, by="name", **options)
    assert result.columns == ["name", "spectrum"]
    freq, power = signal.welch(RECORDING, 360, **options)
    (row,) = result.collect()
    assert_close(row.spectrum.freq, freq)
    assert_close(row.spectrum.power, power)


def test_each_recording_has_its_own_rate_in_a_column_that_is_no_key(recording):
    rates = recording.sparkSession.sql("SELECT * FROM VALUES (1, 360), (2, NULL) AS t(key, fs)")
    table = recording.crossJoin(rates)
    known, unknown = sorted(distributed.welch(table, table.fs, nperseg=64, by="key").collect())
    assert_close(known.spectrum.power, signal.welch(RECORDING, 360, nperseg=64)[1])
    assert unknown == (2, None)


def test_overlap_keeps_integers_and_complex_numbers(blocks):
    (row,) = distributed.overlap(blocks, 6.0, 1).where("block = 1").collect()
    assert repr(row) == "Row(block=1, x=[0, 1, 4, 9, 16, 25, 36, 49, 64], before=4, after=1)"
    pairs = blocks.selectExpr("block", "named_struct('re', x, 'im', reverse(x)) AS x")
    (row,) = distributed.overlap(pairs, 1, 0).where("block = 1").collect()
    assert row.x == ([9, 16, 25, 36, 49], [0, 49, 36, 25, 16])


def test_blocks_by_time_fill_a_gap_across_an_edge(spark):
    first, step = 1_700_000_000_123_456_789, 1000
    rows = [(first + i * step, i, 1 / step) for i in (6, 0, 1, 5, 4)]
    table = spark.createDataFrame(rows, "t bigint, v int, fs double").coalesce(1)
    blocks = distributed.to_blocks_by_time(table, "t", "v", "fs", 3.0, gaps="linear", max_gap=2)
    assert blocks.schema["t0"].dataType == table.schema["t"].dataType
    assert sorted(blocks.collect()) == [
        (0, [0, 1, 2], first),
        (1, [3, 4, 5], first + 3 * step),
        (2, [6], first + 6 * step),
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda blocks: distributed.welch(blocks, average="median"), "must be the mean"),
        (lambda blocks: distributed.welch(blocks, scaling="x"), "must be density or spectrum"),
        (lambda blocks: distributed.welch(blocks, nperseg=0), "nperseg must be at least 1"),
        (lambda blocks: distributed.welch(blocks, by="block"), "by cannot have block"),
        (lambda blocks: distributed.welch(blocks, by=[blocks.name]), "the names of columns"),
        (lambda blocks: distributed.overlap(blocks, -1, 0), "must be at least 0"),
        (lambda blocks: distributed.resample_poly(blocks, 1, 0), "must be at least 1"),
        (lambda blocks: distributed.resample_poly(blocks, 1.5, 1), "up must be a whole number"),
        (lambda blocks: distributed.resample_poly(blocks, 1, "fs"), "all recordings share"),
        (lambda blocks: distributed.overlap(blocks, 0, 2**31), "after must be a whole number"),
        (lambda blocks: distributed.sosfilt(functions.butter(1, "id"), blocks), "be a constant"),
        (lambda blocks: distributed.sosfilt([1, 0, 0, 1, 0, 0], blocks), "a row of six"),
        (lambda blocks: distributed.sosfilt([[1, 0, 0, 2, 0, 0]], blocks), "a0 must be 1"),
        (lambda blocks: distributed.sosfilt([[1, 0, 0, 1, 0, 0]] * 101, blocks), "at most 100 sec"),
        (lambda blocks: distributed.sosfiltfilt([[1, 0, 0, 1, -1, 0]], blocks), "no steady state"),
        (lambda blocks: distributed.resample_poly(blocks, 1, 200_001), "must be at most 200000"),
        (lambda blocks: distributed.to_blocks_by_time(blocks, "name", "block", 1, 4), "t must be"),
    ],
)
def test_a_wrong_argument_is_refused_at_once(recording, call, message):
    with pytest.raises(Exception, match=message):
        call(recording)


def test_filters_and_resampling_chain_as_scipys_do(recording):
    sos = signal.butter(3, 0.4, output="sos")
    once = distributed.sosfilt(sos, recording, "steady", by=["name"])
    thrice = distributed.sosfiltfilt(functions.butter(3, 0.4), once, by="name")
    result = distributed.resample_poly(thrice, 2.0, np.int64(3), by="name")

    expected, _ = signal.sosfilt(sos, RECORDING, zi=signal.sosfilt_zi(sos) * RECORDING[0])
    assert_close(joined(result), signal.resample_poly(signal.sosfiltfilt(sos, expected), 2, 3))


@pytest.mark.parametrize("name", ["sosfilt", "sosfiltfilt"])
def test_a_filter_that_remembers_many_blocks_is_as_accurate_as_scipys(spark, name):
    sos = signal.butter(4, 0.5, "highpass", fs=2000, output="sos")
    x = 1000 + np.random.default_rng(2).standard_normal(30_001)
    broken = np.where(np.arange(len(x)) == 12_345, np.nan, x)
    rows = [
        (key, start // 1500, samples[start : start + 1500].tolist())
        for key, samples in enumerate([x, broken])
        for start in range(0, len(x), 1500)
    ]
    blocks = spark.createDataFrame(rows, "key int, block int, x array<double>").localCheckpoint()

    result = sorted(getattr(distributed, name)(sos, blocks, by="key").collect())
    actual = np.concatenate([row.x for row in result]).reshape(2, -1)

    scipys = getattr(signal, name)(sos, [x, broken])
    exact = getattr(signal, name)(sos.astype(np.longdouble), x.astype(np.longdouble))
    assert np.linalg.norm(actual[0] - exact) <= 4 * np.linalg.norm(scipys[0] - exact)
    assert (np.isnan(actual) == np.isnan(scipys)).all()


def test_a_nan_stays_in_a_section_with_no_feedback_as_in_scipy(spark):
    sos = [[0.25, 0.5, 0.25, 1, 0, 0]]
    x = [4, np.nan, *range(10)]
    rows = [(0, np.array(x[:8]).tolist()), (1, np.array(x[8:], float).tolist())]
    blocks = spark.createDataFrame(rows, "block int, x array<double>").coalesce(1)

    result = [each for row in sorted(distributed.sosfilt(sos, blocks).collect()) for each in row.x]
    np.testing.assert_array_equal(result, signal.sosfilt(sos, x))
