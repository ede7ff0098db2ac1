"""Filters, resampling and peaks against scipy, with rows of many lengths and their own options."""

import numpy as np
import pytest
from py4j.protocol import Py4JJavaError
from pyspark.errors import AnalysisException
from pyspark.sql.functions import expr
from scipy import signal

from twiddle import functions as tw

# A double result has been through several steps. A float one is compared with scipy's in double.
BOUNDS = {"double": 1e-13, "float": 1.2e-6}
DTYPES = {"double": "f8", "float": "f4"}

BANDPASS = signal.butter(3, [0.2, 0.5], "bandpass", output="sos")
B, A = signal.cheby1(3, 1, 0.4)
TAPS = signal.firwin(12, 0.3)


def stored(spark, schema, rows):
    """A table that the optimizer cannot fold a call on."""
    lists = [[np.asarray(cell).tolist() for cell in row] for row in rows]
    return spark.createDataFrame(lists, schema).coalesce(1).localCheckpoint()


def computed(table, backend, *calls):
    """Each row's results, from a query whose metrics show that only this backend worked."""
    table.sparkSession.conf.set("spark.twiddle.backend", backend)
    try:
        query = table.select(*(expr(call) if isinstance(call, str) else call for call in calls))
        rows = query.collect()
    finally:
        table.sparkSession.conf.unset("spark.twiddle.backend")
    node = query._jdf.queryExecution().executedPlan()
    while node.nodeName() != "Twiddle":
        node = node.children().head()
    on_jvm, on_device = (node.longMetric(name).value() for name in ("jvmRows", "deviceRows"))
    assert (on_jvm > 0, on_device > 0) == (backend == "jvm", backend == "opencl")
    return rows


def assert_close(got, want, bound, what=""):
    assert np.shape(got) == np.shape(want), what
    assert np.linalg.norm(np.array(got) - want) <= bound * np.linalg.norm(want), what


def noise(element, lengths, seed=18):
    random = np.random.default_rng(seed)
    return [(1 + random.standard_normal(n)).astype(DTYPES[element]) for n in lengths]


def steady(b, a, x):
    return signal.lfilter(b, a, x, zi=signal.lfilter_zi(b, a) * x[..., :1])[0]


def agree(spark, backend, element, signals, pairs):
    """Each pair is a call on the column x, and the same in scipy."""
    kind = "array<" * signals[0].ndim + element + ">" * signals[0].ndim
    table = stored(spark, f"x {kind}", [[x] for x in signals])
    calls = [call for call, _ in pairs]
    assert {dtype for _, dtype in table.select(*calls).dtypes} == {kind}
    for x, row in zip(signals, computed(table, backend, *calls)):
        for got, (call, reference) in zip(row, pairs):
            assert_close(got, reference(x.astype("f8")), BOUNDS[element], (str(call), x.shape))


def one_of_each():
    return [
        (tw.sosfilt(BANDPASS, "x"), lambda x: signal.sosfilt(BANDPASS, x)),
        (tw.lfilter(TAPS, 1, "x", "steady"), lambda x: steady(TAPS, 1, x)),
        (tw.sosfiltfilt(BANDPASS.tolist(), "x"), lambda x: signal.sosfiltfilt(BANDPASS, x)),
        (tw.filtfilt(B, A, "x"), lambda x: signal.filtfilt(B, A, x)),
        (tw.resample_poly("x", 6, 4.0), lambda x: signal.resample_poly(x, 3, 2, axis=-1)),
        (tw.decimate("x", 3), lambda x: signal.decimate(x, 3)),
        (tw.savgol_filter("x", 9, 3, 1, 0.5), lambda x: signal.savgol_filter(x, 9, 3, 1, 0.5)),
        (tw.medfilt("x", 5), lambda x: np.apply_along_axis(signal.medfilt, -1, x, 5)),
        (tw.detrend("x"), signal.detrend),
    ]


@pytest.mark.parametrize("backend, element", [("jvm", "double"), ("opencl", "float")])
def test_each_filter_takes_rows_of_any_length(spark, backend, element):
    agree(spark, backend, element, noise(element, [28, 29, 64, 1023, 1025, 5000]), one_of_each())


def test_each_filter_takes_a_matrix(spark):
    pairs = [*one_of_each(), (tw.resample("x", 17), lambda x: signal.resample(x, 17, axis=-1))]
    agree(spark, "jvm", "float", noise("float", [(3, 40), (1, 33), (2, 1100)]), pairs)


def random_calls(dice):
    """One call of each function, with options that signals of 100 samples or more can take."""

    def one(*choices):
        return choices[dice.integers(len(choices))]

    order, cutoff = one(1, 2, 3, 4), dice.uniform(0.2, 0.8)
    sos = signal.butter(order + one(0, 3), cutoff, one("low", "high"), output="sos")
    b, a = one(
        [3 * c for c in signal.butter(order, cutoff)],
        (signal.firwin(one(2, 7, 30), cutoff), [0.5]),
        ([1], [1, -0.5, 0.25]),
        (dice.standard_normal(9), [2, 1]),
    )
    padding = {"padtype": one("odd", "even", "constant", None), "padlen": one(None, 0, 1, 99)}
    ratio = one(1, 2, 3, 7, 160), one(1, 2, 5, 6, 441)
    window = one(("kaiser", 5.0), "hann", dice.standard_normal(one(1, 4, 15)))
    ftype = one("iir", "fir")
    decimation = {"q": one(2, 3), "n": one(None, 3, 4), "ftype": ftype, "zero_phase": one(0, 1) > 0}
    fit = one(4, 5, 10, 31), one(1, 2, 3), one(0, 1), one(1.0, 0.01)
    size, trend = one(1, 3, 9, 51), one("linear", "constant")
    return [
        (
            tw.sosfilt(sos, "x", "steady"),
            lambda x: signal.sosfilt(sos, x, zi=signal.sosfilt_zi(sos) * x[0])[0],
        ),
        (tw.lfilter(b, a, "x"), lambda x: signal.lfilter(b, a, x)),
        (tw.lfilter(b, a, "x", "steady"), lambda x: steady(b, a, x)),
        (tw.sosfiltfilt(sos, "x", **padding), lambda x: signal.sosfiltfilt(sos, x, **padding)),
        (tw.filtfilt(b, a, "x", **padding), lambda x: signal.filtfilt(b, a, x, **padding)),
        (
            tw.resample_poly("x", *ratio, window),
            lambda x: signal.resample_poly(x, *ratio, window=window),
        ),
        (tw.decimate("x", **decimation), lambda x: signal.decimate(x, **decimation)),
        (tw.savgol_filter("x", *fit), lambda x: signal.savgol_filter(x, *fit)),
        (tw.medfilt("x", size), lambda x: signal.medfilt(x, size)),
        (tw.detrend("x", trend), lambda x: signal.detrend(x, type=trend)),
    ]


@pytest.mark.parametrize("element", BOUNDS)
def test_a_sweep_over_options_and_lengths(spark, element):
    dice = np.random.default_rng(len(element))
    pairs = [pair for _ in range(8) for pair in random_calls(dice)]
    agree(spark, "jvm", element, noise(element, [100, *dice.integers(101, 2500, 3)]), pairs)


def test_the_shortest_signals(spark):
    pairs = [
        (tw.sosfilt(BANDPASS, "x"), lambda x: signal.sosfilt(BANDPASS, x)),
        (tw.lfilter(TAPS, 1, "x"), lambda x: signal.lfilter(TAPS, 1, x)),
        (tw.lfilter(3, 2, "x", "steady"), lambda x: 1.5 * x),
        (tw.filtfilt(B, A, "x", padlen=0), lambda x: signal.filtfilt(B, A, x, padlen=0)),
        (tw.resample_poly("x", 2, 7), lambda x: signal.resample_poly(x, 2, 7)),
        (tw.resample_poly("x", 5, 5), lambda x: x),
        (tw.medfilt("x", 7), lambda x: np.zeros_like(x)),
        (tw.savgol_filter("x", 1, 0), lambda x: x),
    ]
    agree(spark, "jvm", "double", noise("double", [1, 2, 3]), pairs)
    lone = computed(stored(spark, "x array<double>", [[[7.0]]]), "jvm", tw.detrend("x"))
    assert lone[0][0] == [0]


def test_resample_to_each_rows_own_length(spark):
    sizes = [1, 2, 3, 4, 7, 8, 34, 101]
    rows = [(x, num) for x in noise("double", sizes) for num in {6, 9, *sizes}]
    table = stored(spark, "x array<double>, num int", rows)
    for (x, num), (got,) in zip(rows, computed(table, "jvm", tw.resample("x", "num"))):
        assert_close(got, signal.resample(x, num), BOUNDS["double"], (len(x), num))


@pytest.mark.parametrize("backend", ["jvm", "opencl"])
def test_each_rate_gets_its_own_filter_and_ratio_and_a_nan_stays_in_its_row(spark, backend):
    rows = list(zip(noise("float", [4410, 900, 2000, 901, 700]), [44100.0, 8000.0] * 3))
    rows[2][0][5] = np.nan
    table = stored(spark, "x array<float>, fs double", rows)
    results = computed(
        table, backend, "resample_poly(sosfilt(butter(2, 900, fs => fs), x), 16000, fs)"
    )
    assert np.isnan(results[2][0][-1])
    for (x, fs), (got,) in (pair for i, pair in enumerate(zip(rows, results)) if i != 2):
        passed = signal.sosfilt(signal.butter(2, 900, fs=fs, output="sos"), x)
        assert_close(got, signal.resample_poly(passed, 16000, int(fs)), BOUNDS["float"])


@pytest.mark.parametrize(
    "backend, element", [("jvm", "float"), ("jvm", "double"), ("opencl", "float")]
)
def test_interp_is_numpys_and_double_times_do_not_widen_it(spark, backend, element):
    dice = np.random.default_rng(3)
    rows = []
    for vp in noise(element, [1, 2, 3, 8, 9, 700]):
        # These times need double, and some of them repeat.
        tp = 1.7e9 + np.sort(dice.integers(0, 2 * len(vp), len(vp))) / 8
        rows.append(
            (np.r_[dice.uniform(tp[0] - 0.2, tp[-1] + 0.2, 30), tp, -np.inf, np.inf], tp, vp)
        )
    table = stored(spark, f"t array<double>, tp array<double>, vp array<{element}>", rows)
    assert table.select(tw.interp("t", "tp", "vp")).dtypes[0][1] == f"array<{element}>"
    for row, (got,) in zip(rows, computed(table, backend, tw.interp("t", "tp", "vp"))):
        assert_close(got, np.interp(*row), BOUNDS[element])


def test_infinities_and_nans_reach_only_their_neighbours(spark):
    v = [1, -np.inf, -np.inf, 2, 3, np.nan, 4, 6, 5, 9.0]
    t = [*np.arange(-1, 10, 0.5), np.nan]
    table = stored(spark, "v array<double>", [[v]])
    ((between, median),) = computed(table, "jvm", tw.interp(t, range(10), "v"), tw.medfilt("v"))
    np.testing.assert_array_equal(between, np.interp(t, range(10), v))
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(v, 1), 3)
    np.testing.assert_array_equal(median, np.median(windows, axis=1))


def test_interp_holds_a_value_towards_an_infinite_time(spark):
    t, tp, vp = [-1, 0.5, 1.5, 3], [-np.inf, 1, 2, np.inf], [7, 3, 5, 9]
    (got,) = spark.range(1).select(tw.interp(t, tp, vp)).head()
    np.testing.assert_array_equal(got, np.interp(t, tp, vp))


def test_find_peaks_with_each_rows_own_thresholds(spark):
    dice = np.random.default_rng(4)
    rows = []
    for n in dice.integers(1, 200, 200):
        # Repeats make flat peaks. Equal peaks come only with no distance, where order is moot.
        x = np.repeat(dice.standard_normal(n).cumsum(), dice.integers(1, 4, n))
        x[dice.random(len(x)) < 0.01] = np.nan
        drawn = dice.uniform([-3, 1, 0, 0], [3, 20, 2, 9])
        minima = [value if dice.random() < 0.5 else None for value in drawn]
        rows.append((x if minima[1] else x.round(), *minima))
    names = ["height", "distance", "prominence", "width"]
    table = stored(spark, "x array<double>, " + ", ".join(f"{n} double" for n in names), rows)
    calls = tw.find_peaks("x", *names), tw.find_peaks("x", width=2.5), tw.find_peaks("x")
    for (x, *minima), got in zip(rows, computed(table, "jvm", *calls)):
        options = dict(zip(names, minima)), {"width": 2.5}, {}
        assert list(got) == [signal.find_peaks(x, **each)[0].tolist() for each in options]


@pytest.mark.parametrize("dtype", ["float", "double"])
def test_prominences_of_hundreds_of_peaks_that_die_away(spark, dtype):
    t = np.arange(4000)
    ringing = (np.exp(-t / 900) * np.sin(t) + np.cos(t / 700)).astype("f4").astype("f8")
    rows = [ringing, ringing[::-1], np.r_[ringing, -np.inf, 3, 0, ringing[::-1]]]
    table = stored(spark, f"x array<{dtype}>", [[x] for x in rows])
    for x, (got,) in zip(rows, computed(table, "jvm", tw.find_peaks("x", prominence=0.3))):
        assert got == signal.find_peaks(x, prominence=0.3)[0].tolist()


def test_the_later_of_equal_peaks_stays(spark):
    table = stored(spark, "x array<double>", [[[0.0, *[1.0, 0.0] * 6]]])
    assert table.select(tw.find_peaks("x", distance=3)).first()[0] == [3, 7, 11]


def test_each_channel_has_its_own_count_of_peaks(spark):
    table = stored(spark, "m array<array<float>>", [[[[0.0, 1, 0, 2, 0], [3.0] * 5]]])
    assert table.select(tw.find_peaks("m")).first()[0] == [[1, 3], []]


def test_a_bad_row_loses_only_its_own_result(spark):
    table = spark.sql(
        """SELECT * FROM VALUES
        (array(array(2D, 0, 0, 1, 0, 0)), 1), (array(array(2, 0, NULL, 1, 0, 0)), 2.5),
        (array(array(2, 0, 0, 1, 0)), 0), (array(NULL), 1), (NULL, NULL) AS rows(sos, up)"""
    ).selectExpr("*", "array(1, 2) AS x")
    calls = tw.try_sosfilt("sos", "x"), tw.try_resample_poly("x", "up", 1)
    rows = computed(table.coalesce(1).localCheckpoint(), "jvm", *calls)
    nothing = (None, None)
    assert rows == [([2, 4], [1, 2]), nothing, nothing, (None, [1, 2]), nothing]


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda: tw.sosfilt([[1, 0, 0, 1, 0]], "x"), "section 0 of sos has 5 coefficients"),
        (lambda: tw.sosfilt([[1, 0, None, 1, 0, 0]], "x"), r"element 2 of sos\[0\] .* is NULL"),
        (lambda: tw.sosfiltfilt(BANDPASS, "x"), "has 3 samples, .* the padding of 21"),
        (lambda: tw.resample_poly("x", 1, 22050.5), "down must be a whole number .* 22050.5"),
        (lambda: tw.savgol_filter("x", 5, 2), "has 3 samples, .* window_length, which is 5"),
        (lambda: tw.interp("x", "x", "x"), "interp: tp must not fall"),
    ],
)
def test_a_bad_row_names_its_cause(spark, call, cause):
    with pytest.raises(Py4JJavaError, match=cause):
        spark.range(1).selectExpr("array(id, 2, 1) AS x").select(call()).collect()


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda: tw.sosfilt(TAPS, "x"), "sos must be an array of arrays of numbers"),
        (lambda: tw.filtfilt(B, A, "x", padlen=-1), "padlen must not be negative"),
        (lambda: tw.medfilt("x", 4), "kernel_size must be odd"),
        (lambda: tw.savgol_filter("x", 3, 3), "polyorder is 3"),
        (lambda: tw.decimate("x", 0), "q must be from 1"),
    ],
)
def test_a_wrong_constant_fails_the_analysis(spark, call, cause):
    with pytest.raises(AnalysisException, match=cause):
        spark.range(1).selectExpr("array(id) AS x").select(call())
