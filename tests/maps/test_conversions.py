"""Tiled's classes, with and without their project, as the arguments of bundle functions."""

import warnings
from dataclasses import dataclass, field
from enum import Enum, Flag, auto
from pathlib import Path

import pygame
import pytest

from tickwork import Maps, TickworkError, Tilemap


class Mood(Enum):
    CALM = auto()
    VERY_CROSS = auto()


class Moves(Flag):
    WALK = auto()
    FLY = auto()
    SWIM = auto()


@dataclass
class Stats:
    max_speed: int = 1
    mood: Mood = Mood.CALM
    tint: pygame.Color = field(default_factory=lambda: pygame.Color("white"))


def member(name, kind, value, of=None):
    return {"name": name, "type": kind, "value": value} | ({"propertyType": of} if of else {})


def project(ed, name="game.tiled-project", **classes):
    types = [{"type": "class", "name": k, "members": v} for k, v in classes.items()]
    ed.write(name, {"propertyTypes": [{"type": "enum", "name": "Mood", "values": []}, *types]})


def given(ed, wanted, kind, value, **more):
    seen = []

    def thing(it):
        seen.append(it)
        return ()

    thing.__annotations__ = {"it": wanted}
    said = [{"name": "it", "type": kind, "value": value} | more]
    ed.tiled(ed.objects({"id": 1, "type": "Thing", "properties": said}))
    ed.game().resource(Maps).spawn("map", {"Thing": thing})
    return seen[0]


def test_a_class_is_read_as_plain_properties_are(ed):
    wanted = Stats(5, Mood.VERY_CROSS, pygame.Color(16, 32, 48, 128))
    value = {"MaxSpeed": 5.0, "Mood": "Very cross", "tint": "#80102030"}
    assert given(ed, Stats, "class", value) == wanted
    assert given(ed, Stats | None, "class", value) == wanted
    assert given(ed, list[Stats], "list", [{"type": "class", "value": value}]) == [wanted]
    assert given(ed, dict[str, Stats], "class", {"a": value}) == {"a": wanted}
    seen = []

    def thing(it: Stats):
        seen.append(it)
        return ()

    (ed.folder / "x.tmx").write_text(
        """<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup><object type="Thing">
        <properties><property name="it" type="class" propertytype="Stats"><properties>
        <property name="MaxSpeed" type="int" value="5"/><property name="Mood" value="VeryCross"/>
        <property name="tint" type="color" value="#80102030"/>
        </properties></property></properties></object></objectgroup></map>""",
        encoding="utf-8",
    )
    ed.game().resource(Maps).spawn("x", {"Thing": thing})
    assert seen == [wanted]


@pytest.mark.parametrize(
    ("wanted", "kind", "value", "expected"),
    [
        (pygame.Color | str, "color", "#ff102030", pygame.Color(16, 32, 48)),
        (pygame.Color | str, "string", "red", "red"),
        (Path | int, "int", 3, 3),
        (str | Mood, "string", "calm", Mood.CALM),
        (int | float, "float", 3.0, 3.0),
        (tuple[int, int, int] | None, "color", "#ff102030", (16, 32, 48)),
        (Moves, "string", "Walk,Swim", Moves.WALK | Moves.SWIM),
        (Moves, "string", "", Moves(0)),
        (Moves, "int", 6, Moves.FLY | Moves.SWIM),
        (tuple[Mood, ...], "list", [{"value": "Calm"}], (Mood.CALM,)),
    ],
)
def test_unions_and_flags(ed, wanted, kind, value, expected):
    found = given(ed, wanted, kind, value)
    assert (found, type(found)) == (expected, type(expected))


def test_a_member_that_does_not_fit_or_has_no_field_is_named(ed):
    with pytest.raises(TickworkError, match=r"object 1.*'MaxSpeed'"):
        given(ed, Stats, "class", {"MaxSpeed": "fast"})
    with pytest.warns(UserWarning, match=r"Stats\.MaxSped"):
        assert given(ed, Stats, "class", {"MaxSped": 5}) == Stats()


def test_the_project_gives_members_their_defaults_and_their_types(ed):
    members = [member("n", "int", 7), member("c", "color", ""), member("f", "file", "a.txt")]
    project(ed, Box=[*members, member("o", "object", 0), member("self", "class", {}, "Box")])
    found = given(ed, dict, "class", {"c": "#80102030", "o": 1}, propertytype="Box")
    assert found.pop("o") > 0
    assert found == {"n": 7, "c": (16, 32, 48, 128), "f": ed.folder / "a.txt", "self": {}}


@pytest.mark.parametrize("folder", ["", "maps/"])
def test_defaults_lie_under_the_tile_the_template_and_the_object(ed, folder):
    project(
        ed,
        Stats=[member("a", "int", 1), member("b", "int", 1), member("c", "int", 1)],
        Bat=[member("hp", "int", 1), member("stats", "class", {"b": 2}, "Stats")],
        Boss=[member("hp", "int", 9), member("stats", "class", {}, "Stats")],
    )

    def hp(number):
        return {"properties": ed.properties(hp=("int", number))}

    changed = {"name": "stats", "type": "class", "propertytype": "Stats", "value": {"c": 3}}
    ed.write(f"{folder}bat.tj", {"type": "template", "object": {"type": "Bat", **hp(3)}})
    ed.write(f"{folder}plain.tj", {"type": "template", "object": {"type": "Bat"}})
    things = [{"class": "Bat", "properties": [changed]}, {"gid": 1}, {"gid": 2}]
    things += [{"gid": 2, "type": "Bat"}, {"template": "bat.tj"}, {"template": "bat.tj", **hp(4)}]
    things += [{"gid": 1, "type": "Boss"}, {"template": "plain.tj", "type": "Boss"}]
    tiles = [{"id": 0, "type": "Bat"}, {"id": 1, "type": "Bat", **hp(2)}]
    for path in ed.tiled(ed.objects(*things), tiles=tiles), ed.folder / "tiles.png":
        path.rename(ed.folder / folder / path.name)
    seen = []

    def foe(hp: int = 0, stats=None):
        seen.append((hp, *stats.values()))
        return ()

    ed.game().resource(Maps).spawn("map", {"Bat": foe, "Boss": foe})
    assert [each[0] for each in seen] == [1, 1, 2, 2, 3, 4, 9, 9]
    assert [each[1:] for each in seen] == [(1, 2, 3), *[(1, 2, 1)] * 5, *[(1, 1, 1)] * 2]


def test_layers_and_maps_have_their_classes_defaults(ed):
    project(ed, Sorted=[member("y_sort", "bool", True)], Cave=[member("music", "string", "drip")])
    ed.tiled(ed.grid({}, **{"class": "Sorted"}), **{"class": "Cave"})
    level = (game := ed.game()).resource(Maps).spawn("map")
    assert level.properties == {"music": "drip"}
    assert game.world.get(level.layers["Ground"], Tilemap).y_sort


def test_names_match_however_their_accents_are_stored(ed):
    apart, seen = "e\u0301pe\u0301e", []

    def sword(épée: int = 0):
        seen.append(épée)
        return ()

    project(ed, "GAME.TILED-PROJECT", épée=[member(apart, "int", 3)])
    ed.tiled(ed.grid({}, apart), ed.objects({"id": 1, "type": apart, "name": apart}))
    level = ed.game().resource(Maps).spawn("map", {"épée": sword})
    assert seen == [3] and "épée" in level.layers and "épée" in level.objects


def test_a_property_that_nothing_takes_is_reported(ed, form):
    def coin(worth: int = 1, door_level=None):
        return ()

    def anything(**rest):
        return ()

    fields = {"wroth": 5, "door": {1}, "note": "", "solid": True}
    ed.either(form, {"Things": [("Coin", 0, 0, fields), ("Other", 0, 0, {"a": 1})]})
    maps = ed.game().resource(Maps)
    with pytest.warns(UserWarning, match="coin .*'wroth'.*'worth'") as caught:
        maps.spawn("map", {"Coin": coin})
    assert len(caught) == 1
    with warnings.catch_warnings(action="error"):
        maps.spawn("map", {"Coin": anything})
    with pytest.raises(TickworkError, match="'blocks'"):
        maps.spawn("map", solid="blocks")
