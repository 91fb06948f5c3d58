"""Write a sound into assets/."""

import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

ASSETS = Path(__file__).resolve().parents[2] / "assets"


def save(demo: str | Path, name: str, samples: Array, peak: float, rate: int) -> None:
    """Write <name>.wav in assets/<demo> or in a full path: mono, and at its loudest `peak`."""
    with wave.open(str(ASSETS / demo / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((samples / np.abs(samples).max() * peak * 32767).astype("<i2").tobytes())
