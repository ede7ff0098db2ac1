"""The functions of audio_reference as librosa computes them, for ``pytest --librosa``."""

import librosa
import numpy as np


def stft(x, **options):
    return librosa.stft(x, **options).T


def istft(z, **options):
    return librosa.istft(z.T, **options).T


def melspectrogram(x, fs, **options):
    # By default librosa rounds its filters to float, whatever the signal is.
    return librosa.feature.melspectrogram(y=x, sr=fs, dtype=x.dtype, **options).T


def power_to_db(s, ref=1.0, **options):
    return librosa.power_to_db(s, ref=np.max if ref == "max" else ref, **options)


def mfcc(x, fs, norm, **options):
    return librosa.feature.mfcc(y=x, sr=fs, mel_norm=norm, dtype=x.dtype, **options).T


def delta(m, **options):
    return librosa.feature.delta(m, axis=0, **options)
