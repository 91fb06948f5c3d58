"""Maps from public projects, against what Tiled itself draws and exports."""

import json
from pathlib import Path

import numpy as np
import pygame
import pytest

from tickwork.content.formats.maps import read_map
from tickwork.content.formats.model import ObjectLayer, Reference
from tickwork.devtools.pictures import picture_of_map

FOLDER = Path(__file__).parents[4] / "shared/files/tiled"
pytestmark = [
    pytest.mark.skipif(not FOLDER.is_dir(), reason="needs ../shared"),
    pytest.mark.filterwarnings("ignore::tickwork.content.source.UnsupportedFeature"),
]


def cases(pattern):
    return pytest.mark.parametrize(
        "expected",
        sorted(FOLDER.rglob(pattern)),
        ids=lambda path: path.relative_to(FOLDER).parts[0],
    )


def map_of(expected):
    stem = expected.name.partition(".")[0]
    paths = (expected.with_name(stem + suffix) for suffix in (".tmx", ".tmj", ".json"))
    return next(path for path in paths if path.exists())


def plain(value):
    if value == {}:
        return ""  # how Tiled 1.8 exports a class with no member set
    if isinstance(value, tuple):
        return "#" + bytes((value[3], *value[:3])).hex()
    return value.id if isinstance(value, Reference) else value


@cases("*.expected.json")
def test_the_objects_are_those_that_tiled_exports(expected):
    (level,) = read_map(map_of(expected)).levels
    layers = [layer for layer in level.layers if isinstance(layer, ObjectLayer)]
    found = [(layer.name, thing) for layer in layers for thing in layer.objects]
    wanted = json.loads(expected.read_text(encoding="utf-8"))["objects"]
    assert len(found) == len(wanted)
    for (layer, thing), want in zip(found, wanted, strict=True):
        assert layer == want["layer"].rpartition("/")[2]
        assert (thing.id, thing.name, thing.visible) == (want["id"], want["name"], want["visible"])
        assert thing.kind == want["type"]
        numbers = [want[key] for key in ("x", "y", "width", "height", "rotation")]
        assert [thing.x, thing.y, thing.width, thing.height, thing.angle] == pytest.approx(numbers)
        shapes = want.keys() & {"tile", "text", "point", "ellipse", "polygon", "polyline"}
        assert {thing.shape} == (shapes or {"rectangle"})
        if thing.shape in ("polygon", "polyline"):
            assert np.allclose(thing.points, [(p["x"], p["y"]) for p in want[thing.shape]])
        if thing.text:
            assert thing.text["text"] == want["text"]["text"]
        if thing.tile:
            tile = thing.tile.tileset, thing.tile.id, thing.flip_x, thing.flip_y
            assert tile == tuple(want["tile"][k] for k in ("tileset", "id", "flip_x", "flip_y"))
        ours = {k: plain(v) for k, v in thing.properties.items() if not isinstance(v, Path | list)}
        theirs = {each["name"]: each["value"] for each in want.get("properties", ())}
        assert {key: ours[key] for key in theirs} == theirs


def pixels(surface):
    return np.frombuffer(pygame.image.tobytes(surface, "RGBA"), "u4").reshape(surface.size[::-1])


def weighted(colours):
    """Premultiplied, since a colour hardly counts where it is hardly there."""
    rgba = colours.view(np.uint8).reshape(-1, 4).astype(float)
    rgba[:, :3] *= rgba[:, 3:] / 255
    return rgba


def off(ours, theirs, reach):
    """Of our pixels that differ, which are unlike all of theirs within some distance."""
    padded, (y, x) = np.pad(theirs, reach, "edge"), (ours != theirs).nonzero()
    steps, mine = range(2 * reach + 1), weighted(ours[y, x])
    gaps = [abs(mine - weighted(padded[y + i, x + j])).max(axis=1) for i in steps for j in steps]
    return np.min(gaps, axis=0) > 4


@cases("*.expected.png")
def test_the_picture_is_the_one_that_tiled_draws(expected):
    path, seconds = map_of(expected), 0.4 if ".t400." in expected.name else 0
    ours = pixels(picture_of_map(path, seconds=seconds))
    theirs = pixels(pygame.image.load(expected))
    assert ours.shape == theirs.shape
    layers = read_map(path).levels[0].layers
    things = [t for layer in layers for t in getattr(layer, "objects", ()) if t.tile]
    if any(side % 1 for layer in layers for side in layer.offset) or any(
        t.angle or t.x % 1 or t.y % 1 or (t.width, t.height) != t.tile.picture.area[2:]
        for t in things
    ):  # art that is turned, stretched or between pixels is sampled differently
        assert off(ours, theirs, 1).sum() <= ours.size / 10_000
    else:
        assert off(ours, theirs, 0).sum() == 0
