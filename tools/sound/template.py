"""Synthesises the sounds of the game that `tickwork new` writes."""

from demos import ASSETS, SINE, hertz, struck, tone, write

FOLDER = ASSETS.parent / "engine" / "cli" / "template" / "assets"

if __name__ == "__main__":
    write(FOLDER / "chime.wav", struck(tone(0.6, hertz(12), voice=(1, 0.35, 0, 0.15)), 4), 0.35)
    write(FOLDER / "boing.wav", struck(tone(0.16, 150, 340, SINE), 1.5), 0.25)
