"""Audio files against soundfile, raw samples against numpy, and timed readings."""

import io

import numpy as np
import pytest
import soundfile
from pyspark.errors import AnalysisException

from twiddle import functions

STEREO = np.random.default_rng(5).uniform(-0.5, 0.5, size=(3000, 2))
FORMATS = [
    ("FLAC", "PCM_24"),
    ("OGG", "VORBIS"),
    ("OGG", "OPUS"),
    ("MP3", "MPEG_LAYER_III"),
    ("WAV", "IMA_ADPCM"),
    ("WAV", "MS_ADPCM"),
    ("WAV", "ULAW"),
    ("WAVEX", "PCM_24"),
    ("RF64", "DOUBLE"),
    ("W64", "PCM_32"),
    ("AIFF", "PCM_16"),
    ("CAF", "ALAC_16"),
]


def table(spark, *contents):
    """Rows of binaries, made without a Python worker."""
    rows = ", ".join(f"(X'{content.hex()}')" for content in contents)
    return spark.sql(f"SELECT * FROM VALUES {rows} AS files(content)")


def written(container, subtype):
    file = io.BytesIO()
    soundfile.write(file, STEREO, 16000, subtype, format=container)
    return file.getvalue()


def test_each_format_gives_the_samples_that_soundfile_gives(spark):
    files = [written(*each) for each in FORMATS]
    decoded = table(spark, *files).select(
        functions.decode_audio("content", channel=1), functions.decode_audio("content", mono=True)
    )
    assert decoded.dtypes[0][1] == "struct<fs:double,channels:int,x:array<float>>"
    for (_, subtype), file, (right, mean) in zip(FORMATS, files, decoded.collect()):
        expected, _ = soundfile.read(io.BytesIO(file), dtype="float32")
        # Two builds of a lossy decoder round differently, and soundfile may bring its own.
        tolerance = 1e-6 if subtype in ("VORBIS", "OPUS", "MPEG_LAYER_III") else 0
        assert (right.fs, right.channels) == (16000, 2)
        np.testing.assert_allclose(right.x, expected[:, 1], 0, tolerance, err_msg=subtype)
        middle = expected.mean(axis=1, dtype=float).astype("float32")
        np.testing.assert_allclose(mean.x, middle, 0, tolerance, err_msg=subtype)


def test_soundfile_and_decode_wav_read_what_encode_wav_writes(spark):
    channels = np.array([[0.1, -1, 1, 7, -np.inf], [0.5, 1e-3, 0, -0.25, 2**-16], [0, 0, 0, 0, 0]])
    bits = {"pcm_16": 16, "pcm_24": 24, "pcm_32": 32, "float": None}
    files = [functions.encode_wav(channels, 44100, subtype) for subtype in bits]
    row = spark.range(1).select(*files, *[functions.decode_wav(each) for each in files]).head()
    for (subtype, width), file, decoded in zip(bits.items(), row, row[len(bits) :]):
        expected = channels.astype("float32")
        if width:
            scale = 2 ** (width - 1)
            expected = np.clip(np.rint(channels * scale), -scale, scale - 1) / scale
        with soundfile.SoundFile(io.BytesIO(file)) as sound:
            assert (sound.samplerate, sound.subtype) == (44100, subtype.upper())
            np.testing.assert_array_equal(sound.read().T, expected)
        assert decoded == (44100, 3, expected[0].astype("float32").tolist())


def test_raw_samples_are_what_numpy_reads(spark):
    content = np.random.default_rng(6).bytes(4096)
    narrow = ["int8", "uint8", "int16", ">u2", "float16", ">f2", "float32", ">f4"]
    wide = [">i4", "uint32", "int64", "<u8", ">f8"]
    decoded = table(spark, content).select(
        *[functions.decode_samples("content", dtype) for dtype in narrow + wide],
        functions.decode_samples("content", "int16", iq=True),
        functions.decode_samples("content", "complex64"),
    )
    assert [name for _, name in decoded.dtypes] == [
        *["array<float>"] * len(narrow),
        *["array<double>"] * len(wide),
        *["struct<re:array<float>,im:array<float>>"] * 2,
    ]
    *reals, pairs, complexes = decoded.head()
    with np.errstate(invalid="ignore"):
        for dtype, samples in zip(narrow + wide, reals):
            np.testing.assert_array_equal(samples, np.frombuffer(content, dtype).astype(float))
        for dtype, samples in [("int16", pairs), ("float32", complexes)]:
            expected = np.frombuffer(content, dtype).reshape(-1, 2).T.astype(float)
            np.testing.assert_array_equal(samples, expected)


def test_packets_are_spread_and_a_bad_group_is_null_for_the_twin(spark):
    readings = spark.range(12).where("id != 5").selectExpr("id DIV 2 * 2 AS t", "float(id) AS v")
    signals = readings.agg(
        functions.collect_signal("t", "v", gaps="linear", max_gap=1, sequence="v"),
        functions.collect_signal("t", "v", duplicates="mean"),
        functions.try_collect_signal("t", "v"),
        functions.try_collect_signal("t", "v", fs="v", duplicates="mean"),
    )
    assert signals.dtypes[0][1] == "struct<t0:bigint,fs:double,x:array<float>,filled:bigint>"
    assert signals.head() == (
        (0, 1, list(range(12)), 1),
        (0, 0.5, [0.5, 2.5, 4, 6.5, 8.5, 10.5], 0),
        None,
        None,
    )


def test_a_bad_row_is_null_for_the_twins(spark):
    row = table(spark, written("FLAC", "PCM_16")[:999]).select(
        functions.try_decode_audio("content"),
        functions.try_decode_samples("content", "int16"),
        functions.try_encode_wav([float("nan")], 8000),
        functions.try_encode_wav([0.0], 8000.5),
    )
    assert row.head() == (None,) * 4


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: functions.decode_audio(b"", 1, mono=True), "mono takes the mean"),
        (lambda: functions.decode_samples(b"", "float"), "dtype must be"),
        (lambda: functions.encode_wav([0.0], 8000, "pcm_8"), "subtype must be one of"),
    ],
)
def test_a_wrong_option_fails_the_analysis(spark, call, cause):
    with pytest.raises(AnalysisException, match=cause):
        spark.range(1).select(call()).collect()
