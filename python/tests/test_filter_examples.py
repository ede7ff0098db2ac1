"""The PySpark examples that filter, against the same steps in scipy."""

import runpy
from pathlib import Path

import numpy as np
from scipy import signal, stats

EXAMPLES = Path(__file__).parents[2] / "examples" / "python"


def band_power(freq, power, low, high):
    return power[(freq >= low) & (freq <= high)].sum() * freq[1]


def heart_rate_in_scipy(x, fs):
    notch = signal.tf2sos(*signal.iirnotch(60, 30, fs))
    band = signal.butter(2, [5, 20], "bandpass", fs=fs, output="sos")
    waves = np.abs(signal.sosfiltfilt(np.r_[notch, band], x))
    t = signal.find_peaks(waves, 1.25 * np.sqrt(np.mean(waves**2)), distance=0.3 * fs)[0] / fs
    t = t[(t >= 0.15) & (t <= (len(x) - 1) / fs - 0.15)]
    grid = np.arange(np.ceil(4 * t[1]), np.floor(4 * t[-1]) + 1) / 4
    spectrum = signal.welch(np.interp(grid, t[1:], 1000 * np.diff(t)), 4)
    return t, band_power(*spectrum, 0.04, 0.15), band_power(*spectrum, 0.15, 0.4)


def test_heart_rate_finds_scipys_beats(spark):
    example = runpy.run_path(str(EXAMPLES / "heart_rate.py"))
    ecgs = spark.sql(example["SIMULATION"]).localCheckpoint()
    t, *powers = heart_rate_in_scipy(ecgs.first().x, 360)

    got = example["heart_rate"](ecgs).first()
    assert len(got.t) == 350
    np.testing.assert_array_equal(got.t, t)
    np.testing.assert_allclose([got.low, got.high], powers, rtol=1e-10)


def test_bearing_gives_scipys_features(spark):
    example = runpy.run_path(str(EXAMPLES / "bearing.py"))
    machines = spark.sql(example["SIMULATION"]).localCheckpoint()
    x = np.array([row.x for row in machines.collect()])
    sos = signal.butter(4, [1024, 1843], "bandpass", fs=4096, output="sos")
    freq, power = signal.welch(abs(signal.hilbert(signal.sosfiltfilt(sos, x))), 4096, nperseg=4096)
    bands = [[band_power(freq, p, 0.98 * hz, 1.02 * hz) for hz in (108, 162, 144)] for p in power]

    got = example["bearing"](machines).collect()
    assert max(got, key=lambda row: row.outer_race).machine == 2
    want = np.c_[range(4), np.sqrt(np.mean(x**2, 1)), stats.kurtosis(x, 1), bands]
    np.testing.assert_allclose(got, want, rtol=1e-12)
