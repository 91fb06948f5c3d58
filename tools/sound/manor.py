"""Make the sounds in assets/manor."""

from collections.abc import Sequence

import numpy as np
from wav import Array, save

RATE = 16_000


def bell(hertz: float, seconds: float) -> Array:
    t = np.arange(int(seconds * RATE)) / RATE
    partials = ((1, 1), (2, 0.4), (3.01, 0.16), (4.2, 0.08))
    ring = sum(
        a * np.sin(2 * np.pi * hertz * k * t) * np.exp(-t * k * 3 / seconds) for k, a in partials
    )
    return np.asarray(ring * (t * 300).clip(0, 1) * (1 - t / seconds))


def tune(seconds: float, notes: Sequence[tuple[float, float, float]]) -> Array:
    """Bells as (start, MIDI pitch, length). What overruns wraps round, so that it can loop."""
    samples = np.zeros(int(seconds * RATE))
    for start, pitch, length in notes:
        note = bell(440 * 2 ** ((pitch - 69) / 12), length)
        samples[(int(start * RATE) + np.arange(len(note))) % len(samples)] += note
    return samples


def sounds() -> None:
    melody = (69, 72, 76, 77, 76, 72, 74, 77, 81, 80, 76, 71, 72, 76, 69, 71, 68, 64)
    waltz = [(beat * 0.5, pitch, 1.6) for beat, pitch in enumerate(melody)]
    waltz += [(bar * 1.5, pitch, 2.5) for bar, pitch in enumerate((45, 53, 50, 52, 45, 52))]
    save("manor", "waltz", tune(9, waltz), 0.3, RATE)
    save("manor", "found", tune(0.8, [(0, 76, 0.5), (0.08, 81, 0.5), (0.16, 88, 0.6)]), 0.4, RATE)
    save(
        "manor",
        "clank",
        tune(0.6, [(i * 0.07, 79 + i * 7.3 % 9, 0.25) for i in range(5)]),
        0.4,
        RATE,
    )
    save(
        "manor",
        "midnight",
        tune(4, [(i * 0.6, n, 2.1) for i, n in enumerate((64, 60, 62, 48))]),
        0.7,
        RATE,
    )
    t, random = np.arange(2 * RATE) / RATE, np.random.default_rng(1)
    rumble = np.convolve(random.normal(size=len(t)), np.hanning(24), "same")
    pops = np.convolve(random.random(len(t)) > 0.9994, random.normal(size=50), "same")
    save("manor", "crackle", rumble * 0.1 + pops, 0.25, RATE)
    save("manor", "flutter", rumble * np.sin(t * 44) ** 4 * np.sin(t * np.pi / 2), 0.6, RATE)


if __name__ == "__main__":
    sounds()
