"""Levels' neighbours, from LDtk projects and Tiled worlds."""

import json
import re
from pathlib import Path

import pytest

from tickwork import Maps, Position, Sprite, TickworkError, Tilemap

REAL = Path(__file__).parents[3] / "shared" / "files" / "ldtk" / "platformer"
PLACES = {
    "middle": (0, 0),
    "left": (-32, 31),
    "top": (8, -32),
    "bottom_right": (32, 32),
    "overlap": (-1, -1),
    "apart": (33, 0),
}


def room(ed, name, *layers, **more):
    (ed.folder / name).parent.mkdir(exist_ok=True)
    data = json.loads(ed.tiled(*layers or [ed.grid({(0, 0): 1})], **more).read_text("utf-8"))
    (ed.folder / "map.tmj").unlink()
    data["tilesets"][0]["image"] = "../" * name.count("/") + "tiles.png"
    ed.write(name, data)


def world(ed, places, name="map.world"):
    listed = [{"fileName": f"{n}.tmj", "x": x, "y": y, "width": 1} for n, (x, y) in places.items()]
    return ed.write(name, {"type": "world", "maps": listed})


def sides(level):
    return {each.name: each.side for each in level.neighbours}


def test_neighbours_by_side_and_by_point(ed, form):
    if form == "ldtk":
        ed.ldtk(*(ed.level(name=name, worldX=x, worldY=y) for name, (x, y) in PLACES.items()))
    else:
        for name in PLACES:
            room(ed, f"{name}.tmj")
        world(ed, PLACES)
    maps = (game := ed.game()).resource(Maps)
    assert maps.levels("map") == list(PLACES)
    assert maps.level("map", "left").area == (-32, 31, 32, 32) and not game.world.count(Position)
    assert sides(maps.level("map")) == {n: n for n in PLACES if n not in ("middle", "apart")}
    assert sides(maps.level("map", "bottom_right"))["middle"] == "top_left"
    assert maps.spawn("map", level="top", at=None).area == (8, -32, 32, 32)
    level = maps.spawn("map", at=(100, 200))
    assert level.neighbours[0].area == (68, 231, 32, 32)
    points = {(100, 200): None, (99.5, 240): "left", (132, 232): "bottom_right", (140, 210): None}
    assert {p: (n := level.neighbour_at(p)) and n.name for p in points} == points
    with pytest.raises(TickworkError, match=r"'lfet'.*'left'"):
        maps.level("map", "lfet")


def test_ldtk_depths_rows_and_other_worlds(ed):
    deep = [ed.level(name=f"D{depth}", worldDepth=depth) for depth in range(4)]
    row = {"identifier": "B", "worldLayout": "LinearHorizontal"}
    row["levels"] = [ed.level(name=name, worldX=-1) for name in "abc"]
    ed.ldtk(worlds=[{"identifier": "A", "levels": deep}, row])
    maps = ed.game().resource(Maps)
    assert sides(maps.level("map", "D1")) == {"D0": "below", "D2": "above"}
    assert sides(maps.level("map", "b")) == {"a": "left", "c": "right"}


@pytest.mark.skipif(not REAL.exists(), reason="the editors' own sample files are not here")
def test_neighbours_are_those_that_ldtk_wrote(ed):
    (game := ed.game()).assets.add_map("map", path := next(REAL.glob("*.ldtk")))
    levels = {each["iid"]: each for each in json.loads(path.read_text("utf-8"))["levels"]}
    words = {"n": "top", "s": "bottom", "w": "left", "e": "right"}
    for level in levels.values():
        said = {levels[n["levelIid"]]["identifier"]: words[n["dir"]] for n in level["__neighbours"]}
        assert said and sides(game.resource(Maps).level("map", level["identifier"])) == said


def test_patterns_place_maps_by_their_names_and_pass_over_backups(ed):
    for name in "ow-p00-n00.tmj", "ow-p01-n00.tmj", "ow-p01-n02.tmj", "other.tmj":
        room(ed, name)
    for junk in "ow-p02-n00.tmj~", "._ow-p03-n00.tmj":
        (ed.folder / junk).write_bytes(b"\0")
    pattern = {"regexp": r"ow-p0*(\d+)-n0*(\d+)\.tmj", "multiplierX": 32, "multiplierY": -16}
    listed = [{"fileName": "ow-p00-n00.tmj", "x": 7}]
    ed.write("map.world", {"patterns": [pattern | {"offsetX": 7}], "maps": listed})
    maps = ed.game().resource(Maps)
    places = {name: maps.level("map", name).place for name in maps.levels("map")}
    assert places == {"ow-p00-n00": (7, 0), "ow-p01-n00": (39, 0), "ow-p01-n02": (39, -32)}


def test_a_worlds_maps_are_read_when_wanted_and_load_in_a_new_game(ed):
    thing = {"id": 1, "gid": 2, "y": 8, "width": 8, "height": 8}
    room(ed, "a/hall.tmj")
    room(ed, "b/hall.tmj", ed.grid({(1, 0): 3}), ed.objects(thing))
    chunk = {"x": -16, "y": 0, "width": 1, "height": 1, "data": [1]}
    room(ed, "wide.tmj", {"type": "tilelayer", "name": "G", "chunks": [chunk]}, infinite=True)
    room(ed, "broken.tmj", tilesets=[{"firstgid": 1, "source": "gone.tsx"}])
    world(ed, {"a/hall": (0, 0), "b/hall": (32, 0), "wide": (0, 0), "broken": (500, 0)})
    maps = (game := ed.game()).resource(Maps)
    assert maps.levels("map") == ["a/hall", "b/hall", "wide", "broken"]
    assert sides(maps.level("map")) == {"b/hall": "right", "wide": "left"}
    level = maps.spawn("map", level="b/hall")
    game.save(ed.folder / "slot")
    (new := ed.game()).load(ed.folder / "slot")
    assert new.resource(Maps).spawned() == [level] and new.world.count(Sprite) == 1
    assert new.world.get(level.layers["Ground"], Tilemap).get(1, 0) == 3
    assert [tuple(new.screenshot().get_at((x, 4)))[:3] for x in (4, 12)] == [
        (0, 200, 0),
        (0, 0, 200),
    ]
    with pytest.raises(TickworkError, match=r"gone\.tsx"):
        maps.spawn("map", level="broken")


def test_a_map_keeps_its_name_beside_a_world(ed):
    room(ed, "cave.tmj")
    room(ed, "pit.tmj")
    world(ed, {"pit": (0, 0)}, "cave.world")
    game = ed.game()
    assert game.resource(Maps).levels("cave") == ["cave"]
    game.assets.add_map("cave", "cave.world")
    assert game.resource(Maps).levels("cave") == ["pit"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "not a Tiled world"),
        ({"type": "map"}, "no map"),
        ({"maps": []}, "no map"),
        ({"maps": [{"x": 1}]}, "map 1: it has no 'fileName'"),
        ({"maps": [3]}, "map 1"),
        ({"maps": [{"fileName": "pti.tmj"}]}, "pit.tmj"),
        ({"maps": [{"fileName": "pit.tmj", "x": "far"}]}, "x should be a number"),
        ({"maps": [{"fileName": "map.world"}]}, "circle"),
        ({"maps": [{"fileName": "tiles.png"}]}, "tiles.png"),
        ({"patterns": [{"regexp": "(a"}]}, "regexp cannot be read"),
        ({"patterns": [{"regexp": "(a)"}]}, "2 groups"),
        ({"patterns": [{"regexp": "(p)(i)t"}]}, "pattern 1"),
    ],
)
def test_a_bad_world_is_refused_with_the_cause(ed, data, cause):
    room(ed, "pit.tmj")
    ed.write("map.world", data)
    with pytest.raises(TickworkError, match=re.escape(cause)) as caught:
        ed.game().resource(Maps).spawn("map")
    assert "map.world" in str(caught.value)
