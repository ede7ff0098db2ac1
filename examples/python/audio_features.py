"""Describes audio clips by their MFCCs. Give it audio files or folders, or it simulates some."""

import sys

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.functions import col

import twiddle
from twiddle import functions as tw

RATE = 16000

# Half a second of a tone under noise, at each of three sample rates.
SIMULATION = """
    SELECT concat('simulated ', hz, ' Hz') AS clip, fs, transform(sequence(1, fs DIV 2),
        i -> float(sin(2 * pi() * hz * i / fs) + randn(1) / 100)) AS x
    FROM VALUES (220, 44100), (440, 48000), (880, 22050) AS tones(hz, fs)"""


def decoded(spark: SparkSession, paths: list[str]) -> DataFrame:
    files = spark.read.format("binaryFile").load(paths)
    audio = tw.decode_audio("content", mono=True)
    return files.select(col("path").alias("clip"), audio.fs.alias("fs"), audio.x.alias("x"))


def audio_features(clips: DataFrame) -> DataFrame:
    """From the columns x and fs, the mean and the deviation of 13 coefficients over time."""
    x = tw.resample_poly("x", RATE, "fs")
    m = tw.mfcc(x, RATE, n_mfcc=13, n_fft=400, hop_length=160, n_mels=40)
    return clips.select(
        "clip",
        tw.array_eval("mean(m, axis=0)", m=m).alias("mean"),
        tw.array_eval("std(m, axis=0)", m=m).alias("std"),
    )


if __name__ == "__main__":
    spark = twiddle.configure(SparkSession.builder).getOrCreate()
    clips = decoded(spark, sys.argv[1:]) if sys.argv[1:] else spark.sql(SIMULATION)
    audio_features(clips).show(truncate=60)
