"""Files that the editors saved, against the pictures that they should give."""

import re
from pathlib import Path

import numpy as np
import pygame
import pytest

from tickwork.content.formats.sheets import read_sheet

FILES = Path(__file__).resolve().parents[4] / "shared" / "files"
CASES = [
    pytest.param(path, picture, id=f"{path.name}-{picture.name}")
    for kind in ("aseprite", "atlas")
    for picture in sorted(FILES.glob(f"{kind}/*/*.expected.png"))
    for path in sorted(picture.parent.iterdir())
    if path.suffix != ".png"
]

pytestmark = pytest.mark.skipif(not FILES.is_dir(), reason="needs ../shared/files")


@pytest.mark.parametrize(("path", "picture"), CASES)
def test_every_pixel_matches(path, picture):
    frames = read_sheet(path).frames
    if number := re.search(r"\.frame(\d+)\.", picture.name):
        frames = [frames[int(number[1])]]
    height = max(map(len, frames))
    ours = np.hstack([np.pad(f, ((0, height - len(f)), (0, 0), (0, 0))) for f in frames])
    image = pygame.image.load(picture)
    theirs = np.frombuffer(pygame.image.tobytes(image, "RGBA"), np.uint8)
    theirs = theirs.reshape(image.height, image.width, 4)
    assert np.array_equal(ours * (ours[..., 3:] > 0), theirs * (theirs[..., 3:] > 0))


@pytest.mark.parametrize("name", ["json_beetle/beetle", "json_deliveryman/16x16Deliveryman"])
def test_a_file_and_its_export_play_alike(name):
    own, export = (read_sheet(FILES / f"aseprite/{name}.{end}") for end in ("aseprite", "json"))
    assert len(own.animations) == 2
    assert (own.animations, own.seconds) == (export.animations, export.seconds)


def test_repeats():
    runs = read_sheet(FILES / "aseprite/tag_repeats/tags3x123reps.aseprite").animations.values()
    assert [run.frames for run in runs] == [(0, 1, 2), (5, 4, 3), (6, 7, 8, 7, 6)]
    assert not any(run.loop for run in runs)
