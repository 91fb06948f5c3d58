"""Make the sounds of the game that `tickwork new` writes."""

from wav import ASSETS, save

from demos import RATE, SINE, hertz, struck, tone

FOLDER = ASSETS.parent / "engine/tickwork/cli/template/assets"

if __name__ == "__main__":
    save(FOLDER, "chime", struck(tone(0.6, hertz(12), voice=(1, 0.35, 0, 0.15)), 4), 0.35, RATE)
    save(FOLDER, "boing", struck(tone(0.16, 150, 340, SINE), 1.5), 0.25, RATE)
