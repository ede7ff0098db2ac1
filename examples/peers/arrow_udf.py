"""abs(rfft) or Welch as an Arrow UDF, on cached rows of doubles written to the noop sink.

usage: arrow_udf.py scipy|cupy magnitudes|psd CORES ROWS LENGTH
Prints "LENGTH MILLISECONDS", the median of 5.
It needs PySpark 4.1 or later.
"""

import importlib
import statistics
import sys
import time

import numpy as np
import pyarrow as pa
from pyspark.sql import SparkSession
from pyspark.sql.functions import arrow_udf


def to_lists(matrix: np.ndarray) -> pa.Array:
    offsets = np.arange(len(matrix) + 1, dtype="i4") * matrix.shape[1]
    return pa.ListArray.from_arrays(pa.array(offsets), pa.array(matrix.ravel()))


def main(library: str, work: str, cores: int, rows: int, n: int) -> None:
    importlib.import_module(library)

    def noise(ids: pa.Array) -> pa.Array:
        return to_lists(np.random.default_rng(ids[0].as_py()).standard_normal((len(ids), n)))

    def analyse(x: pa.Array) -> pa.Array:
        matrix = x.flatten().to_numpy().reshape(len(x), n)
        if work == "psd":
            return to_lists(importlib.import_module("scipy.signal").welch(matrix)[1])
        if library == "scipy":
            return to_lists(np.abs(importlib.import_module("scipy.fft").rfft(matrix)))
        cupy = importlib.import_module("cupy")
        return to_lists(cupy.abs(cupy.fft.rfft(cupy.asarray(matrix))).get())

    spark = (
        SparkSession.builder.master(f"local[{cores}]")
        .config("spark.driver.memory", f"{2048 + (3 * 8 * rows * n >> 20)}m")
        .config("spark.ui.enabled", False)
        .config("spark.sql.inMemoryColumnarStorage.batchSize", 128)
        .config("spark.sql.execution.arrow.maxRecordsPerBatch", 512)
        .getOrCreate()
    )
    x = arrow_udf(noise, "array<double>")("id").alias("x")
    table = spark.range(0, rows, 1, cores).select("id", x).cache()
    table.count()
    job = table.select("id", arrow_udf(analyse, "array<double>")("x"))
    times: list[float] = []
    for _ in range(7):
        start = time.perf_counter()
        job.write.format("noop").mode("overwrite").save()
        times.append(1000 * (time.perf_counter() - start))
    print(n, statistics.median(times[2:]))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], *map(int, sys.argv[3:6]))
