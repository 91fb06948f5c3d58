import wave

import numpy as np
import pytest

from tickwork import Game


@pytest.fixture
def folder(tmp_path):
    """Tones at half of full scale: `a` and `b` last a second, `pip` a tenth and `long` twelve."""
    for name, hertz, seconds, rate in (
        ("a", 440, 1, 22_050), ("b", 1000, 1, 48_000), ("pip", 2000, 0.1, 44_100),
        ("long", 300, 12, 8000),
    ):  # fmt: skip
        samples = 16384 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)
        with wave.open(str(tmp_path / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, rate, 0, "NONE", ""))
            file.writeframes(samples.astype("<i2").tobytes())
    return tmp_path


@pytest.fixture
def game(folder):
    return Game(assets=folder)


@pytest.fixture
def ear():
    return Ear


class Ear:
    """Measurements of stereo samples at 44,100 a second."""

    @staticmethod
    def pitch(samples):
        spectrum = np.abs(np.fft.rfft(samples.sum(axis=1) * np.hanning(len(samples)), 44_100 * 2))
        return spectrum.argmax() / 2

    @staticmethod
    def gain(samples, hertz):
        """Of a tone in each ear, as a share of the recording's."""
        window = np.hanning(len(samples))
        probe = window * np.exp(2j * np.pi * hertz * np.arange(len(samples)) / 44_100)
        return tuple(4 * np.abs(probe @ samples) / window.sum())

    @staticmethod
    def trimmed(samples):
        loud = np.flatnonzero(np.abs(samples).max(axis=1) > 0.01)
        return samples[loud[0] : loud[-1] + 1]
