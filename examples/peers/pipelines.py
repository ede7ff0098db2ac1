"""Whole jobs, each in Twiddle and as the Arrow UDF that a careful scipy user would write.

The rows are cached, and the sink is noop. It needs PySpark 4.1, scipy and pyarrow. Where CuPy is
installed, the bearing job is timed over that too.
"""

from __future__ import annotations

import argparse
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from types import ModuleType

import numpy as np
import pyarrow as pa
import scipy.fft
import scipy.signal
import scipy.stats
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

BANDS = [(0.05 * i, 0.05 * i + 0.04) for i in range(10)]
FAULTS = [(90, 110), (150, 170), (226, 246), (290, 310)]
WARM_UPS = 2
PARTS = ["readTime", "packTime", "transferTime", "kernelTime", "jvmTime", "writeTime"]


def band_powers(
    freq: np.ndarray, power: np.ndarray, edges: Sequence[tuple[float, float]]
) -> list[np.ndarray]:
    return [power[..., (freq >= low) & (freq <= high)].sum(-1) * freq[1] for low, high in edges]


def bands(x: np.ndarray) -> np.ndarray:
    freq, power = scipy.signal.welch(x)
    return np.stack(band_powers(freq, power, BANDS), -1)


def fault_powers(x: np.ndarray, signal: ModuleType) -> list[np.ndarray]:
    sos = signal.butter(4, [2000, 8000], "bandpass", fs=20480, output="sos")
    envelope = abs(signal.hilbert(signal.sosfiltfilt(sos, x)))
    freq, power = signal.welch(envelope, 20480, nperseg=4096)
    return band_powers(freq, power, FAULTS)


def bearing(x: np.ndarray) -> np.ndarray:
    moments = [np.sqrt((x * x).mean(-1)), scipy.stats.kurtosis(x, -1)]
    return np.stack([*moments, *fault_powers(x, scipy.signal)], -1)


def bearing_in_cupy(rows: np.ndarray) -> np.ndarray:
    import cupy
    import cupyx.scipy.signal

    x = cupy.asarray(rows)
    squares = (x - x.mean(-1, keepdims=True)) ** 2
    moments = [cupy.sqrt((x * x).mean(-1)), (squares**2).mean(-1) / squares.mean(-1) ** 2 - 3]
    return cupy.stack([*moments, *fault_powers(x, cupyx.scipy.signal)], -1).get()


def slaney_bank(fs: int, n_fft: int, n_mels: int) -> np.ndarray:
    """librosa's default mel filters, for hosts that lack librosa."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(fs / 2000) / step, n_mels + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))
    freq = scipy.fft.rfftfreq(n_fft, 1 / fs)
    triangles = zip(edges, edges[1:], edges[2:])
    return np.array([np.interp(freq, e, [0, 2 / (e[2] - e[0]), 0]) for e in triangles], "f4")


MEL, HANN = slaney_bank(16000, 400, 40), scipy.signal.get_window("hann", 400).astype("f4")
LOWPASS = scipy.signal.firwin(61, 1 / 3, window=("kaiser", 5)).astype("f4")


def audio(x: np.ndarray) -> np.ndarray:
    padded = np.pad(scipy.signal.resample_poly(x, 1, 3, window=LOWPASS), 200)
    frames = np.lib.stride_tricks.sliding_window_view(padded, 400)[::160]
    db = 10 * np.log10(np.maximum(np.abs(scipy.fft.rfft(frames * HANN)) ** 2 @ MEL.T, 1e-10))
    mfcc = scipy.fft.dct(np.maximum(db, db.max() - 80), norm="ortho")[:, :20]
    return np.concatenate([mfcc.mean(0), mfcc.std(0)])


def clip_spectrum(x: np.ndarray) -> np.ndarray:
    return scipy.signal.welch(x, nperseg=512)[1]


Peer = Callable[[np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Job:
    """Rows of noise, and the work on them.

    ``selects`` follow each other, as a user would write them, with a semicolon between two columns.
    ``peer`` takes a whole batch where the rows are equally long, and else one row.
    """

    dtype: str
    shortest: int
    longest: int
    selects: list[str]
    peer: Peer
    gpu_peer: Peer | None = None


TEN_BANDS = ", ".join(f"band_power(s, {low}D, {high}D)" for low, high in BANDS)
CLIP = ["welch(x, nperseg => 512).power"]
FOUR_BANDS = ", ".join(f"band_power(s, {low}, {high})" for low, high in FAULTS)
BEARING = [
    "signal_stats(x) stats; sosfiltfilt(butter(4, array(2000, 8000), 'bandpass', 20480), x) passed",
    "stats; welch(complex_abs(hilbert(passed)), 20480, nperseg => 4096) s",
    f"array(stats.rms, stats.kurtosis, {FOUR_BANDS})",
]
AUDIO = [
    "mfcc(resample_poly(x, 16000, 48000), 16000, n_fft => 400, hop_length => 160, n_mels => 40) m",
    "array_eval('m -> concatenate((mean(m, axis=0), std(m, axis=0)))', m)",
]
JOBS = {
    "bearing": Job("f8", 20_480, 20_480, BEARING, bearing, bearing_in_cupy),
    "audio": Job("f4", 48_000, 480_000, AUDIO, audio),
    "rfft": Job("f8", 4096, 4096, ["complex_abs(rfft(x))"], lambda x: np.abs(scipy.fft.rfft(x))),
    "band": Job(
        "f8", 4096, 4096, ["array(band_power(welch(x), 0.0, 0.04))"], lambda x: bands(x)[..., :1]
    ),
    "bands": Job("f8", 4096, 4096, ["welch(x) s", f"array({TEN_BANDS})"], bands),
    "clips": Job("f4", 16_000, 160_000, CLIP, clip_spectrum),
    "even-clips": Job("f4", 88_000, 88_000, CLIP, clip_spectrum),
    "lengths": Job(
        "f4", 16_000, 48_000, ["complex_abs(fft(x))"], lambda x: np.abs(scipy.fft.fft(x))
    ),
}


def lists(rows: list[np.ndarray]) -> pa.Array:
    offsets = np.cumsum([0, *map(len, rows)], dtype="i4")
    return pa.ListArray.from_arrays(offsets, np.concatenate(rows))


def cached_rows(spark: SparkSession, job: Job, mib: int) -> DataFrame:
    def noise(ids: pa.Array) -> pa.Array:
        dice = np.random.default_rng(ids[0].as_py())
        lengths = dice.integers(job.shortest, job.longest + 1, len(ids))
        return lists([dice.standard_normal(length, job.dtype) for length in lengths])

    count = (mib << 21) // (job.shortest + job.longest) // np.dtype(job.dtype).itemsize
    ids = spark.range(0, count, 1, spark.sparkContext.defaultParallelism)
    element = "float" if job.dtype == "f4" else "double"
    rows = ids.select(F.arrow_udf(noise, f"array<{element}>")("id").alias("x")).cache()
    rows.count()
    return rows


def in_twiddle(rows: DataFrame, job: Job) -> DataFrame:
    for select in job.selects:
        rows = rows.selectExpr(*select.split("; "))
    return rows


def in_udf(rows: DataFrame, job: Job, peer: Peer) -> DataFrame:
    def apply(x: pa.Array) -> pa.Array:
        if job.shortest == job.longest:
            return lists(list(peer(x.flatten().to_numpy().reshape(len(x), -1)).astype("f8")))
        return lists([peer(row.values.to_numpy()).astype("f8") for row in x])

    return rows.select(F.arrow_udf(apply, "array<double>")("x"))


def seconds(frame: DataFrame) -> float:
    start = time.perf_counter()
    frame.write.format("noop").mode("overwrite").save()
    return time.perf_counter() - start


def check(result: DataFrame, rows: DataFrame, job: Job) -> None:
    """Compares the first results, which come from a whole batch, with scipy's."""
    got, wanted = (
        np.concatenate([row[0] for row in side.take(32)])
        for side in (result, in_udf(rows, job, job.peer))
    )
    tolerance = 1e-5 if job.dtype == "f4" else 1e-13
    if not np.linalg.norm(got - wanted) <= tolerance * np.linalg.norm(wanted):
        raise AssertionError("the results differ from scipy's")


def split(result: DataFrame) -> dict[str, float]:
    """The seconds of each part of one run, summed over its tasks, from the operator's metrics."""
    execution = result._jdf.queryExecution()
    execution.toRdd().count()
    operator = execution.executedPlan()
    while operator.nodeName() != "Twiddle":
        operator = operator.children().head()
    return {part: operator.longMetric(part).value() / 1e9 for part in PARTS}


def show(name: str, times: dict[str, float]) -> None:
    print(f"{name:18}", *(f"{side} {s:.3f} s " for side, s in times.items() if s), flush=True)


def compare(spark: SparkSession, name: str, mib: int, backends: list[str], rounds: int) -> None:
    """Prints each backend's first run, the medians of runs that take turns, and where time goes."""
    job = JOBS[name]
    rows = cached_rows(spark, job, mib)

    def under(backend: str) -> DataFrame:
        spark.conf.set("spark.twiddle.backend", backend)
        return in_twiddle(rows, job)

    peers = {"scan": rows, "scipy": in_udf(rows, job, job.peer)}
    if job.gpu_peer and find_spec("cupy"):
        peers["cupy"] = in_udf(rows, job, job.gpu_peer)
        check(peers["cupy"], rows, job)

    def one_round() -> dict[str, float]:
        times = {side: seconds(frame) for side, frame in peers.items()}
        return times | {backend: seconds(under(backend)) for backend in backends}

    first = {}
    for backend in backends:
        first[f"first {backend}"] = seconds(under(backend))
        check(under(backend), rows, job)
    timed = [one_round() for _ in range(WARM_UPS + rounds)][WARM_UPS:]
    show(name, {side: statistics.median(each[side] for each in timed) for side in timed[0]} | first)
    for backend in backends:
        show(f"  tasks under {backend}", split(under(backend)))
    rows.unpersist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jar", help="Twiddle's jar for Spark 4")
    parser.add_argument("--mib", type=int, default=512, help="the data of each job")
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=list(JOBS))
    parser.add_argument("--backends", nargs="+", default=["auto", "jvm"])
    parser.add_argument("--rounds", type=int, default=5, help="the timings of each median")
    options = parser.parse_args()
    settings = {
        "spark.jars": options.jar,
        "spark.plugins": "dev.twiddle.spark.TwiddlePlugin",
        "spark.log.level": "ERROR",
        "spark.ui.enabled": False,
        "spark.ui.showConsoleProgress": False,
        "spark.driver.memory": f"{4 * options.mib + 2048}m",
        "spark.sql.inMemoryColumnarStorage.batchSize": 128,
        "spark.sql.execution.arrow.maxRecordsPerBatch": 128,
    }
    spark = SparkSession.builder.master("local[*]").config(map=settings).getOrCreate()
    for name in options.jobs:
        compare(spark, name, options.mib, options.backends, options.rounds)


if __name__ == "__main__":
    main()
