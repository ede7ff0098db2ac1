"""Finds the beats of an ECG, and the spectrum of their intervals. Its input is a simulation."""

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.functions import col, concat, expr, size

import twiddle
from twiddle import functions as tw

# 70 beats a minute for five minutes. Breathing swings the rate, and there is hum and noise.
SIMULATION = """
    SELECT 360D AS fs, transform(transform(sequence(0, 107999), i -> i / 360), t ->
        50 * exp(-pow(((70 / 60 * t + 0.04 * sin(pi() / 2 * t)) % 1 - 0.4) / 0.02, 2))
        + 10 * sin(120 * pi() * t) + randn(1)) AS x"""


def heart_rate(ecgs: DataFrame) -> DataFrame:
    """From the columns x and fs, the beats' times t and the power of their intervals in ms²."""
    fs = col("fs")
    sos = concat(tw.iirnotch(60, 30, fs), tw.butter(2, [5, 20], "bandpass", fs))
    waves = tw.array_eval("abs(x)", x=tw.sosfiltfilt(sos, "x"))
    peaks = tw.find_peaks(waves, height=1.25 * tw.signal_stats(waves).rms, distance=0.3 * fs)
    # The filter rings near the ends, so a peak there is no beat.
    inside = "p[(p >= 0.15 * fs) & (p <= n - 1 - 0.15 * fs)] / fs"
    beats = ecgs.select(tw.array_eval(inside, p=peaks, fs=fs, n=size("x")).alias("t"))

    # Welch's method needs the intervals evenly spaced, here four to a second.
    grid = expr("sequence(ceil(4 * t[1]), floor(4 * array_max(t)))")
    ticks = tw.array_eval("4 * t[1:]", t="t")
    spectrum = tw.welch(tw.interp(grid, ticks, tw.array_eval("1000 * diff(t)", t="t")), fs=4)
    return beats.select(
        "t",
        tw.band_power(spectrum, 0.04, 0.15).alias("low"),
        tw.band_power(spectrum, 0.15, 0.4).alias("high"),
    )


if __name__ == "__main__":
    spark = twiddle.configure(SparkSession.builder).getOrCreate()
    ecgs = spark.sql(SIMULATION).localCheckpoint()
    heart_rate(ecgs).select(size("t").alias("beats"), "low", "high").show()
