"""Finds a damaged bearing by the spectrum of its envelope. Its input is a simulation."""

from pyspark.sql import DataFrame, SparkSession

import twiddle
from twiddle import functions as tw

FS = 4096

# How often a pit in each part is struck, in Hz.
FAULTS = {"outer_race": 108, "inner_race": 162, "ball": 144}

# Four machines. In number 2, each strike on the outer race rings at 1400 Hz.
SIMULATION = f"""
    SELECT id AS machine, transform(transform(sequence(0, 16383), i -> i / {FS}), t ->
        2 * sin(60 * pi() * t) + randn(1)
        + IF(id = 2, 3, 0) * exp(-500 * (t % (1 / 108))) * sin(2800 * pi() * (t % (1 / 108)))) AS x
    FROM range(4)"""


def bearing(machines: DataFrame) -> DataFrame:
    """From the column x, its statistics and its envelope's power at each fault's frequency."""
    stats = tw.signal_stats("x")
    ringing = tw.sosfiltfilt(tw.butter(4, [1024, 1843], "bandpass", FS), "x")
    spectrum = tw.welch(tw.complex_abs(tw.hilbert(ringing)), FS, nperseg=4096)
    return machines.select(
        "machine",
        stats.rms.alias("rms"),
        stats.kurtosis.alias("kurtosis"),
        *(tw.band_power(spectrum, 0.98 * hz, 1.02 * hz).alias(part) for part, hz in FAULTS.items()),
    )


if __name__ == "__main__":
    spark = twiddle.configure(SparkSession.builder).getOrCreate()
    bearing(spark.sql(SIMULATION)).show()
