"""Make the sounds and the music of assets/dungeon."""

import numpy as np
from wav import Array, save

from demos import RATE, REED, SINE, boom, noise, phrase, struck, tone

SAW, BELL = (1, 0.5, 0.33, 0.25, 0.2), (1, 0, 0.2, 0.3)
BEAT = 0.125  # seconds: a sixteenth note


def echoed(samples: Array, seconds: float) -> Array:
    """A loop, as a hall repeats it."""
    return np.asarray(sum(0.4**n * np.roll(samples, round(n * seconds * RATE)) for n in range(4)))


def drum(pattern: str, sound: Array) -> Array:
    out = np.zeros(round(128 * BEAT * RATE))
    for step in range(128):
        if pattern[step % len(pattern)] == "x":
            out[(round(step * BEAT * RATE) + np.arange(len(sound))) % len(out)] += sound
    return out


def descent() -> Array:
    """Eight bars in D minor."""
    _ = None
    chords = [(2, 3), (2, 3), (-2, 4), (0, 4), (2, 3), (5, 4), (-5, 3), (-3, 4)]  # root, third
    bass = [root - 24 + step for root, _third in chords for step in (0, 0, 12, 0, 0, 12, 0, 7)]
    harp = [
        root + step
        for root, third in chords
        for step in (0, 7, 12, third, 7, 12, 12 + third, 7) * 2
    ]
    tune = [14, _, _, 17, 21, _, 19, 17, 17, _, _, 14, 16, _, 12, _,
            14, _, 17, 21, 24, _, 21, _, 22, _, 19, 14, 16, _, 13, _]  # fmt: skip
    return (
        0.8 * phrase(bass, 2 * BEAT, 0.4, SAW, loop=True)
        + 0.2 * echoed(phrase(harp, BEAT, 0.22, loop=True), 3 * BEAT)
        + 0.42 * echoed(phrase(tune, 4 * BEAT, 1.4, BELL, loop=True), 3 * BEAT)
        + 1.2 * drum("x.....x.x.......", struck(tone(0.2, 130, 38, SINE)))
        + 0.6 * drum("....x.......x...", struck(noise(0.16, 400, 2500), 4))
        + 0.2 * drum("..x.", struck(noise(0.05, 2500, 4000)))
    )


def sounds() -> dict[str, tuple[Array, float]]:
    hum = tone(0.5, 110, voice=SAW) + tone(0.5, 166, voice=SAW) + 0.8 * noise(0.5, 1500, 5000)
    chord = np.sum([tone(1.4, pitch) for pitch in (294, 440, 587, 740)], axis=0)
    return {
        "cast": (struck(tone(0.09, 900, 280) + 0.5 * noise(0.09, 800, 3000)), 0.1),
        "beam": (hum, 0.14),
        "dash": (noise(0.2, 600, 3000) * np.hanning(round(0.2 * RATE)), 0.2),
        "slay": (struck(tone(0.11, 300, 90) + noise(0.11, 300, 2000)), 0.12),
        "zap": (struck(noise(0.18, 1500, 7000) * np.sign(tone(0.18, 90, 50, SINE))), 0.14),
        "blast": (boom(0.6), 0.3),
        "hurt": (struck(tone(0.3, 260, 60, REED) + noise(0.3, 200, 2500), 2), 0.4),
        "curse": (struck(tone(0.22, 240, 520, REED), 1.5), 0.1),
        "chime": (struck(tone(0.1, 1320, voice=SINE)), 0.06),
        "rise": (phrase([2, 9, 14, 18, 21, 26], 0.06, 0.5, BELL), 0.3),
        "kindle": (
            boom(1.4) + 0.3 * struck(chord, 2),
            0.5,
        ),
        "roar": (struck(tone(1.2, 95, 45, SAW) * (2 + tone(1.2, 26, 14, SINE)), 1), 0.45),
        "tick": (struck(tone(0.04, 700, voice=REED)), 0.1),
        "descent": (descent(), 0.26),
    }


if __name__ == "__main__":
    for name, (samples, peak) in sounds().items():
        step = 2 if len(samples) > 4 * RATE else 1
        save("dungeon", name, samples[::step], peak, RATE // step)
