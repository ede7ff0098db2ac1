"""The audio functions and lombscargle, over rows of many lengths.

With ``--librosa`` the reference is librosa itself, and the sweep is longer.
"""

import importlib
import runpy
from pathlib import Path
from random import Random

import audio_reference
import numpy as np
import pytest
from py4j.protocol import Py4JJavaError
from pyspark.errors import AnalysisException
from pyspark.sql.functions import size
from scipy import signal
from scipy.io import wavfile
from test_filters import BOUNDS, assert_close, computed, noise, stored
from test_spectra import as_array

from twiddle import functions as tw

EXAMPLE = Path(__file__).parents[2] / "examples" / "python" / "audio_features.py"
FRAMING = dict(n_fft=64, hop_length=24, win_length=64, window="hann", center=True)
MEL = dict(power=2, n_mels=10, fmin=0, fmax=None, htk=False, norm="slaney", pad_mode="constant")


@pytest.fixture
def reference(pytestconfig):
    if pytestconfig.getoption("librosa"):
        return importlib.import_module("librosa_reference")
    return audio_reference


def pytest_generate_tests(metafunc):
    """Kernels take long to compile, so the usual run draws one set of options for the device."""
    if "draw" in metafunc.fixturenames:
        on_jvm, on_device = (100, 8) if metafunc.config.getoption("librosa") else (6, 1)
        draws = [("jvm", k) for k in range(on_jvm)] + [("opencl", k) for k in range(on_device)]
        metafunc.parametrize(("backend", "draw"), draws)


def column(spark, signals, element="double"):
    return stored(spark, f"x array<{element}>", [[x] for x in signals])


def test_a_seeded_sweep(spark, reference, backend, draw):
    dice = Random(draw)
    element = ("float", "double")[draw % 2]
    n_fft = dice.choice([16, 63, 100, 127, 256, 400, 2048])
    win_length = dice.choice([n_fft, dice.randint(n_fft // 2, n_fft)])
    framing = dict(
        n_fft=n_fft,
        hop_length=dice.randint(max(1, n_fft // 16), win_length // 2),
        win_length=win_length,
        center=dice.random() < 0.7,
    )
    # Without centring, the inverse divides the first samples by the window's own ends.
    framing["window"] = dice.choice(["hann"] * framing["center"] + ["hamming", ("kaiser", 3)])
    forward = dict(framing, pad_mode=dice.choice(["constant", "reflect"]))
    mel = dict(
        forward,
        power=dice.choice([1, 1.5, 2]),
        n_mels=dice.choice([3, 13, 40, 128]),
        fmin=dice.choice([0, 300.5, 1200]),
        fmax=dice.choice([None, 3400]),
        htk=dice.random() < 0.5,
        norm=dice.choice(["slaney", None]),
    )
    cepstrum = dict(mel, n_mfcc=dice.randint(1, mel["n_mels"]), lifter=dice.choice([0, 22]))
    decibels = dict(
        ref=dice.choice([1.0, 1e-3, "max"]),
        amin=dice.choice([1e-10, 1e-3]),
        top_db=dice.choice([80.0, 10.0, None]),
    )
    fs = dice.choice([8000, 22050])
    shortest = n_fft + 2 * framing["hop_length"]
    signals = noise(element, [shortest + dice.randrange(k * n_fft) for k in (1, 3, 20)], draw)

    rows = computed(
        column(spark, signals, element),
        backend,
        z := tw.stft("x", **forward),
        tw.istft(tw.complex_conj(z), **framing),
        bands := tw.melspectrogram("x", fs, **mel),
        tw.power_to_db(bands, **decibels),
        m := tw.mfcc("x", fs, **cepstrum),
        tw.delta(m, 3, order := dice.randint(1, 2)),
    )

    for x, row in zip(signals, rows):
        x = x.astype("f8")
        z, inverse, bands, db, m, delta = map(as_array, row)
        bound = BOUNDS[element]
        assert_close(z, reference.stft(x, **forward), bound, "stft")
        assert_close(inverse, reference.istft(z.conj(), **framing), bound, "istft")
        assert_close(bands, reference.melspectrogram(x, fs, **mel), bound, "melspectrogram")
        assert_close(db, reference.power_to_db(bands, **decibels), bound, "power_to_db")
        # The logarithm magnifies the rounding of a band that barely reaches a bin. The accuracy
        # rule allows four times librosa's own error, which its distance from scipy's stands for.
        want = reference.mfcc(x, fs, **cepstrum)
        own = np.linalg.norm(want - audio_reference.mfcc(x, fs, **cepstrum)) / np.linalg.norm(want)
        assert_close(m, want, max(bound, 4 * own), "mfcc")
        # A derivative is far smaller than the features, whose own rounding it inherits.
        error = np.linalg.norm(delta - reference.delta(m, width=3, order=order))
        assert error <= bound * np.linalg.norm(m)


def test_the_defaults_are_librosas(spark, reference):
    (x,) = noise("double", [6000])
    ((z, m, delta),) = computed(
        column(spark, [x]), "jvm", "stft(x)", "mfcc(x, 22050)", "delta(mfcc(x, 22050))"
    )
    framing = dict(FRAMING, n_fft=2048, hop_length=512, win_length=2048)
    want = reference.mfcc(x, 22050, n_mfcc=20, lifter=0, **framing, **dict(MEL, n_mels=128))
    assert_close(as_array(z), reference.stft(x, **framing, pad_mode="constant"), 1e-13)
    assert_close(m, want, 1e-13)
    assert_close(delta, reference.delta(np.array(m), width=9, order=1), 1e-13)


def test_signals_shorter_than_the_padding_or_a_frame(spark, reference):
    signals = noise("double", [1, 2, 5, 23, 31, 32, 33, 63])
    modes = ("constant", "reflect")
    calls = [tw.stft("x", **FRAMING, pad_mode=mode) for mode in modes]
    for x, row in zip(signals, computed(column(spark, signals), "jvm", *calls)):
        for z, mode in zip(row, modes):
            assert_close(as_array(z), reference.stft(x, **FRAMING, pad_mode=mode), 1e-13, len(x))


def test_istft_undoes_stft_at_every_length(spark):
    signals = noise("double", [1, 15, 16, 17, 100, 1001])
    rows = computed(
        column(spark, signals),
        "jvm",
        tw.istft(tw.stft("x", 64), length=size("x")),
        tw.istft(tw.stft("x", 63, 9, pad_mode="reflect"), 63, 9, length=size("x")),
        tw.istft(tw.stft("x", 64)),
    )
    for x, (even, odd, whole_hops) in zip(signals, rows):
        assert_close(even, x, 1e-13)
        assert_close(odd, x, 1e-13)
        assert_close(whole_hops, x[: len(x) // 16 * 16], 1e-13)


@pytest.mark.parametrize("change", [{}, {"hop_length": 70}, {"length": 900}, {"length": 5}])
def test_istft_of_stored_matrices(spark, reference, change):
    """A hop past the frame leaves samples that no window reaches, and n_fft cuts or pads bins."""
    options = {**FRAMING, "window": "hamming", "center": False, **change}
    random = np.random.default_rng(3)
    parts = [random.standard_normal((2, *shape)) for shape in [(1, 33), (2, 20), (9, 40)]]
    table = stored(spark, "re array<array<double>>, im array<array<double>>", parts)
    rows = computed(table.selectExpr("struct(re, im) z"), "jvm", tw.istft("z", **options))
    for (re, im), (x,) in zip(parts, rows):
        assert_close(x, reference.istft(re + 1j * im, **options), 1e-13)


def test_each_row_has_its_own_rate_and_band_and_keeps_its_nan(spark, reference):
    given = [(8000, 0, None), (44100, 500, 9000), (8000, None, 3000), (8000, 0, None)]
    signals = noise("double", [300, 400, 500, 600])
    signals[3][77] = np.nan
    table = stored(
        spark,
        "x array<double>, fs int, low int, high int",
        [(x, *options) for x, options in zip(signals, given)],
    )
    options = dict(FRAMING, **dict(MEL, fmin="low", fmax="high"), n_mfcc=4, lifter=0)
    *sound, (broken,) = computed(table, "jvm", tw.mfcc("x", "fs", **options))
    for x, (fs, low, high), (m,) in zip(signals, given, sound):
        assert_close(m, reference.mfcc(x, fs, **dict(options, fmin=low or 0, fmax=high)), 1e-13)
    assert np.isnan(broken).all()


def test_silence_lies_on_the_floor(spark):
    ((db, peak, m),) = computed(
        column(spark, [np.zeros(100)], "float"),
        "jvm",
        "power_to_db(x, amin => 1e-60)",
        "power_to_db(x, 'MAX')",
        "mfcc(x, 8000, 30, n_fft => 64, n_mels => 4)",
    )
    assert np.isfinite(db).all()
    assert peak == [0] * 100
    assert_close(m, np.array([[-200, 0, 0, 0]]), BOUNDS["float"])


@pytest.mark.parametrize(("width", "order"), [(9, 1), (9, 2), (5, 4)])
def test_delta_of_arrays_and_of_floats_on_an_offset(spark, reference, width, order):
    signals = [x + np.float32(1e4) for x in noise("float", [9, 10, 300])]
    rows = computed(column(spark, signals, "float"), "jvm", tw.delta("x", width, order))
    for x, (got,) in zip(signals, rows):
        want = reference.delta(x.astype("f8") - 1e4, width=width, order=order)
        assert_close(got, want, BOUNDS["float"])


@pytest.mark.parametrize("backend", ["jvm", "opencl"])
def test_lombscargle_and_the_median_of_segments(spark, backend):
    random = np.random.default_rng(5)
    values = noise("double", [16, 41, 700])
    # Whole times stay exact beside an epoch, where scipy's own phases would not.
    times = [np.cumsum(random.integers(1, 30, len(v))).astype("f8") for v in values]
    freqs = np.linspace(0.01, 0.3, 300)
    flags = [(False, False), (True, True)] + [(True, False), (False, True)] * (backend == "jvm")
    rows = computed(
        stored(spark, "t array<double>, v array<double>", zip((t + 1.7e9 for t in times), values)),
        backend,
        tw.welch("v", nperseg=16, average="median")["power"],
        *(tw.lombscargle("t", "v", freqs, *pair) for pair in flags),
    )
    for t, v, (median, *powers) in zip(times, values, rows):
        assert_close(median, signal.welch(v, nperseg=16, average="median")[1], 1e-13)
        for got, (normalize, floating) in zip(powers, flags):
            want = signal.lombscargle(t, v, freqs, normalize=normalize, floating_mean=floating)
            # A phase of up to 3,000 is rounded by 2e-13, and scipy's is another phase.
            assert_close(got, want, 1e-12)


def test_lombscargle_of_channels_where_the_sines_vanish(spark):
    t, freqs = np.arange(20.0), [0.0, 1.0, np.pi]
    channels = np.array(noise("double", [20, 20]))
    table = stored(spark, "v array<array<double>>", [[channels]])
    ((got,),) = computed(table, "jvm", tw.lombscargle(t, "v", freqs))
    assert_close(got, np.array([signal.lombscargle(t, v, freqs) for v in channels]), 1e-13)


def test_a_floating_mean_leaves_nothing_of_a_large_offset(spark):
    v = 1e9 + noise("double", [50])[0]
    (got,) = spark.range(1).select(tw.lombscargle(range(50), v, [0, 1], True, True)).head()
    want = signal.lombscargle(np.arange(50), v - 1e9, [1], normalize=True, floating_mean=True)
    assert got == pytest.approx([0, want.item()], abs=1e-13)


def test_the_example_gives_the_same_features_from_files_of_any_rate(spark, reference, tmp_path):
    example = runpy.run_path(str(EXAMPLE))
    clips = spark.sql(example["SIMULATION"]).collect()
    for clip in clips:
        wavfile.write(tmp_path / f"{clip.fs}.wav", clip.fs, np.float32(clip.x))
    features = example["audio_features"](example["decoded"](spark, [str(tmp_path)]))
    got = {Path(row.clip).stem: row.mean + row.std for row in features.collect()}
    options = dict(FRAMING, n_fft=400, hop_length=160, win_length=400, **dict(MEL, n_mels=40))
    assert len(got) == 3
    for clip in clips:
        x = signal.resample_poly(clip.x, 16000, clip.fs)
        m = reference.mfcc(x, 16000, n_mfcc=13, lifter=0, **options)
        assert_close(got[str(clip.fs)], np.r_[m.mean(0), m.std(0)], BOUNDS["float"])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("stft(x, 0)", "n_fft must be from 1 to 4194304, but is 0"),
        ("stft(x, 8, 0)", "hop_length must be at least 1"),
        ("stft(x, 8, win_length => 9)", "win_length must be from 1 to n_fft, which is 8"),
        ("stft(x, 8, 2, 4, array(1, 2))", "win_length is 4, but the window is an array of 2"),
        ("stft(x, pad_mode => 'edge')", "pad_mode must be one of"),
        ("stft(array(x))", "three axes"),
        ("istft(rfft(x))", "z must be a matrix"),
        ("istft(stft(x), hop_length => -1)", "hop_length must be at least 1"),
        ("melspectrogram(x, 8000, power => 0)", "power must be finite and above zero"),
        ("melspectrogram(x, 8000, power => 'two')", "power must be a number"),
        ("melspectrogram(x, 8000, n_mels => 100000)", "n_mels must be from 1 to 2048"),
        ("mfcc(x)", "fs is missing"),
        ("mfcc(x, 8000, lifter => -1)", "lifter must be finite and at least 0"),
        ("power_to_db(x, 'min')", "ref must be a number or 'max'"),
        ("power_to_db(x, x[0])", "ref must be a constant"),
        ("power_to_db(x, amin => 0)", "amin must be finite and above zero"),
        ("power_to_db(x, top_db => -1)", "top_db must be at least 0"),
        ("delta(x, 4)", "width must be odd"),
        ("delta(x, 3, 3)", "order must be from 1 to 2"),
    ],
)
def test_a_wrong_option_fails_the_analysis(spark, call, cause):
    with pytest.raises(AnalysisException, match=cause):
        spark.range(1).selectExpr("array(double(id)) x").selectExpr(call)


def test_a_bad_row_names_its_cause_and_is_null_for_the_twin(spark):
    causes = {
        "stft(x, 8, center => false)": "the row has 5 samples, fewer than n_fft, which is 8",
        "mfcc(x, 0)": "fs must be positive and finite",
        "mfcc(x, 8000, fmin => 4000)": "fmin must be at least 0 and below a finite fmax",
        "delta(stft(x, 8).re)": "the row has 3 frames, fewer than width, which is 9",
        "istft(stft(x, 8), length => 0)": "length must be at least 1",
        "istft(stft(x, 8), length => 2000000000)": "2 GiB row limit",
        "istft(stft(x, 8), win_length => 9)": "win_length must be from 1 to n_fft, which is 8",
        "istft(stft(x, 1))": "n_fft must be given",
        "lombscargle(x, array(1, 2), x)": "t has 5 elements, but v has 2",
    }
    table = column(spark, [np.ones(5)])
    assert set(table.selectExpr(*(f"try_{call}" for call in causes)).head()) == {None}
    for call, cause in causes.items():
        with pytest.raises(Py4JJavaError, match=cause):
            table.selectExpr(call).collect()
