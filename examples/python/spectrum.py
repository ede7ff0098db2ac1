"""Finds each sensor's strongest frequency in a long table of readings."""

from pyspark.sql import SparkSession
from pyspark.sql.functions import col

import twiddle
from twiddle.functions import collect_signal, spectral_peaks, welch

spark = twiddle.configure(SparkSession.builder).getOrCreate()

# Four sensors at 1024 Hz, each with a tone under noise.
readings = (
    spark.range(4 * 2**17)
    .selectExpr("id % 4 AS sensor", "(id DIV 4) / 1024 AS t")
    .selectExpr("*", "sin(2 * pi() * (50 + 10 * sensor) * t) + 3 * randn(1) AS v")
)

signals = readings.groupBy("sensor").agg(collect_signal("t", "v").alias("s"))
peaks = signals.select("sensor", spectral_peaks(welch("s.x", col("s.fs"), nperseg=1024))[0])

for sensor, peak in sorted(peaks.collect()):
    print(f"sensor {sensor}: {peak.freq:.1f} Hz")
