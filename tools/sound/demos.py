"""Make the sounds of every demo but the manor, in assets/."""

from collections.abc import Sequence

import numpy as np
from wav import Array, save

Voice = Sequence[float]

RATE = 22_050
SINE, SOFT, REED = (1,), (1, 0.3, 0.1), (1, 0, 0.33, 0, 0.2)  # the strength of each harmonic


def clock(seconds: float) -> Array:
    return np.arange(round(seconds * RATE)) / RATE


def hertz(semitones: float) -> float:
    """The pitch so far above middle C."""
    return 261.63 * 2 ** (semitones / 12)


def tone(seconds: float, start: float, end: float | None = None, voice: Voice = SOFT) -> Array:
    phase = 2 * np.pi * np.geomspace(start, end or start, len(clock(seconds))).cumsum() / RATE
    return np.asarray(sum(strength * np.sin((n + 1) * phase) for n, strength in enumerate(voice)))


def noise(seconds: float, low: int, high: int) -> Array:
    """A band of noise, which loops without a seam."""
    count = len(clock(seconds))
    pitches = np.fft.rfftfreq(count, 1 / RATE) + 1
    spectrum = np.fft.rfft(np.random.default_rng(low + high).normal(size=count))
    band = np.fft.irfft(spectrum / (1 + (low / pitches) ** 2) / (1 + (pitches / high) ** 2), count)
    return np.asarray(band / np.abs(band).max())


def struck(samples: Array, decay: float = 3) -> Array:
    along = np.linspace(0, 1, len(samples))
    return samples * np.minimum(np.arange(len(samples)) / 60, 1) * (1 - along) ** decay


def phrase(
    notes: Sequence[int | None], gap: float, ring: float, voice: Voice = SOFT, *, loop: bool = False
) -> Array:
    """Notes in semitones, None for a rest. In a loop, the last ones ring on into the first."""
    out = np.zeros(round((len(notes) * gap + (0 if loop else ring)) * RATE))
    for index, note in enumerate(notes):
        if note is not None:
            sound = struck(tone(ring, hertz(note), voice=voice))
            out[(round(index * gap * RATE) + np.arange(len(sound))) % len(out)] += sound
    return out


def boom(seconds: float) -> Array:
    return struck(noise(seconds, 30, 500) + 0.5 * tone(seconds, 110, 30))


def splash() -> Array:
    return struck(noise(0.45, 500, 3000) + 0.25 * tone(0.45, 250, 700, SINE))


def meadow() -> Array:
    _ = None
    tune = [7, _, 4, 7, 12, _, 9, 7, 9, _, 5, 9, 12, _, _, _,
            14, _, 11, 7, 9, 11, 14, _, 12, _, 7, 4, 0, _, _, _,
            4, _, 9, 11, 12, _, 16, 12, 9, _, 12, 9, 5, _, _, _,
            2, 5, 9, _, 7, _, 11, 14, 12, _, _, 7, 12, _, _, _]  # fmt: skip
    roots = (-12, -7, -5, -12, -15, -7, -5, -12)
    bass = [root + step for root in roots for step in (-12, 0, -5, 0)]
    return phrase(tune, 0.19, 0.5, loop=True) + 0.8 * phrase(bass, 0.38, 0.6, loop=True)


def deep() -> Array:
    swell = noise(8, 40, 220) * (1 + 0.5 * np.sin(2 * np.pi * clock(8) / 4))
    return swell + 0.4 * phrase([-3, 4, 9, 7, -5, 2, 11, 4], 1, 3, SINE, loop=True)


def wood() -> Array:
    chords = (-3, 0, 4, 9), (-7, -3, 0, 5), (-10, -3, 2, 5), (-8, -1, 2, 8)
    harp = [chord[step] for chord in chords for step in (0, 1, 2, 3, 2, 1)]
    bass = phrase([chord[0] - 12 for chord in chords], 2.4, 3.5, loop=True)
    return phrase(harp, 0.4, 1.6, loop=True) + bass


def sounds() -> dict[str, dict[str, tuple[Array, float]]]:
    """For each demo and name, the samples and their peak."""
    wings = tone(0.5, 170, voice=(1, 0.8, 0.6, 0.5, 0.3)) * (3 + tone(0.5, 14, voice=SINE))
    return {
        "bricks": {
            "serve": (struck(tone(0.12, 330, 660, REED)), 0.3),
            "paddle": (struck(tone(0.12, 220, 196, REED)), 0.45),
            "brick": (struck(tone(0.18, hertz(12)) + 0.3 * noise(0.18, 2000, 6000), 5), 0.45),
            "lost": (phrase([0, -3, -6, -12], 0.11, 0.25, REED), 0.35),
            "level": (phrase([0, 4, 7, 12], 0.07, 0.3, REED), 0.3),
        },
        "cards": {
            "deal": (struck(noise(0.09, 1500, 6000), 2), 0.16),
            "tick": (struck(tone(0.04, 900, 700, SINE)), 0.08),
            "hit": (struck(tone(0.2, 190, 60) + 1.2 * noise(0.2, 300, 3500), 4), 0.45),
            "clang": (
                struck(np.sum([tone(0.35, f, voice=SINE) for f in (620, 935, 1510)], 0), 6),
                0.25,
            ),
            "sizzle": (struck(noise(0.4, 200, 1600), 1.5), 0.3),
            "charm": (phrase([9, 16, 21], 0.05, 0.3, SINE), 0.2),
            "refuse": (phrase([-8, -11], 0.08, 0.12, REED), 0.2),
            "won": (phrase([-3, 4, 9, 13, 16], 0.09, 0.6), 0.3),
            "lost": (phrase([4, 0, -3, -9], 0.22, 0.7), 0.3),
            "wood": (wood(), 0.14),
        },
        "pile": {
            "drop": (struck(tone(0.08, 500, 800, SINE)), 0.2),
            "thud": (struck(tone(0.16, 170, 90) + noise(0.16, 100, 900), 5), 0.3),
            "blast": (boom(0.6), 0.7),
        },
        "swarm": {
            "bubbles": (
                np.concatenate(
                    [struck(tone(0.06, f, 2 * f, SINE), 1) for f in (400, 620, 500, 760)]
                ),
                0.3,
            ),
            "deep": (deep(), 0.3),
        },
        "horde": {
            "shot": (struck(tone(0.07, 1100, 350)), 0.07),
            "pop": (struck(tone(0.09, 320, 120) + noise(0.09, 300, 1800)), 0.1),
            "bite": (struck(tone(0.14, 140, 70, REED) + noise(0.14, 200, 2500)), 0.2),
            "gift": (phrase([7, 12, 16, 19], 0.05, 0.25), 0.3),
            "nova": (boom(0.9) + 0.3 * struck(tone(0.9, 200, 1600)), 0.6),
        },
        "playground": {
            "fuse": (noise(0.5, 3000, 8000), 0.1),
            "boom": (boom(1), 0.8),
            "splash": (splash(), 0.35),
            "snap": (struck(noise(0.1, 800, 4000) + 0.5 * tone(0.1, 400, 150), 6), 0.5),
            "hum": (noise(1, 300, 1500) + 0.25 * tone(1, 120, voice=REED), 0.3),
        },
        "platformer": {
            "jump": (struck(tone(0.15, 280, 620, REED), 1.5), 0.2),
            "coin": (phrase([16, 21, 28], 0.04, 0.2, SINE), 0.25),
            "stomp": (struck(tone(0.14, 420, 90) + 0.5 * noise(0.14, 200, 1500)), 0.4),
            "splash": (splash(), 0.3),
            "tumble": (struck(tone(0.55, 600, 110, REED), 1), 0.25),
            "flag": (phrase([7, 12, 16, 19, 24], 0.08, 0.4), 0.35),
            "swish": (noise(0.14, 1500, 5000) * np.hanning(len(clock(0.14))), 0.25),
            "clang": (struck(tone(0.2, 1250) + tone(0.2, 1830) + noise(0.2, 900, 4000), 5), 0.35),
            "buzz": (wings, 0.12),
            "meadow": (meadow(), 0.2),
        },
    }


if __name__ == "__main__":
    for demo, named in sounds().items():
        for name, (samples, peak) in named.items():
            step = 2 if len(samples) > 4 * RATE else 1  # the music has nothing high in it
            save(demo, name, samples[::step], peak, RATE // step)
