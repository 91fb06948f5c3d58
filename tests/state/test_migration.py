"""A save outlives a patch."""

from dataclasses import field, make_dataclass
from enum import Enum

import pygame
import pytest

import tickwork as tw


def plain(name="Hp", /, **defaults):
    return make_dataclass(name, [(k, type(v), field(default=v)) for k, v in defaults.items()])


def packed(name="Hp", /, **defaults):
    hints = {key: type(value) for key, value in defaults.items()}
    defaults["__module__"] = __name__
    return type(tw.Packed)(name, (tw.Packed,), {"__annotations__": hints, **defaults})


def build(*types, version=1):
    game = tw.Game(size=(8, 8), version=version, renderer="sdl", max_entities=20)
    game.register(*types)
    return game


def saved(path, *bundle, version=1):
    game = build(version=version)
    entity = game.world.spawn(*bundle)
    game.save(path)
    return entity


either = pytest.mark.parametrize("before", [plain, packed])
to_either = pytest.mark.parametrize("after", [plain, packed])


@either
@to_either
def test_fields_come_and_go_and_the_class_moves(path, before, after):
    entity = saved(path, before(now=0, gone=0.0, who="", on=False)(7, 1.5, "é", True))
    new = after(most=95, on=False, who="", now=0)
    new.__module__ = "elsewhere"
    game = build(new)
    game.load(path)
    assert game.world.get(entity, new) == new(95, True, "é", 7)


@to_either
def test_a_tag_gains_fields_and_loses_them(path, after):
    tag, full = type("Hp", (), {}), after(now=3)
    entity, game = saved(path, tag()), build(full)
    game.load(path)
    assert game.world.get(entity, full).now == 3
    game.save(path)
    game = build(tag)
    game.load(path)
    assert game.world.has(entity, tag)


@either
@to_either
@pytest.mark.parametrize(
    ("version", "name", "key", "right"),
    [(1, "Hp", "hp", 41), (2, "Life", "now", 41), (3, "Life", "now", 5)],
)
def test_a_chain_starts_at_the_saves_version(path, before, after, version, name, key, right):
    entity = saved(path, before(name, **{key: 0})(4), version=version)
    life = after("Life", now=0)
    game = build(life, version=4)
    saves = game.resource(tw.Saves)
    saves.migrate(3).convert("Life", lambda old: {"now": old["now"] + 1})
    saves.migrate(1).rename("Hp", "Life").rename_field("Life", "hp", "now")
    saves.migrate(2).convert("Life", lambda old: {"now": old["now"] * 10})
    game.load(path)
    assert game.world.get(entity, life).now == right


def test_enum_members_are_renamed_and_types_dropped(path, refused):
    bag, gone = plain("Bag", a=0, b=0), plain("Gone")
    entity = saved(path, bag(Enum("Mood", "SAD").SAD, gone()), gone())
    mood = Enum("Mood", "GLAD GLUM")
    game = build(bag, mood, version=2)
    refused(game, r"Mood\.SAD")
    step = game.resource(tw.Saves).migrate(1).rename_field("Mood", "SAD", "GLUM")
    refused(game, "Gone.*register")
    step.drop("Gone")
    game.load(path)
    assert game.world.get(entity, bag) == bag(mood.GLUM, None)


def test_what_cannot_be_carried_over_is_named(path, refused):
    saved(path, packed(now=0.0)(1.5), version=2)
    refused(build(packed(now=0.0)), "version 2 of the game")
    refused(build(version=2), "Hp")
    refused(build(packed(now=0), version=2), r"Hp\.now has changed its type")
    refused(build(make_dataclass("Hp", ["most"]), version=2), r"Hp\.most")
    for change, cause in (lambda old: old["typo"], "typo"), (lambda old: None, "not a dict"):
        game = build(plain(now=0.0), version=3)
        game.resource(tw.Saves).migrate(2).convert("Hp", change)
        refused(game, f"migration of Hp.*{cause}")


def test_new_rooms_and_resources_start_as_built(path):
    entity, score = saved(path, tw.Position(1, 2)), plain("Score", points=0)
    game = build()
    game.add_resource(score(5))
    game.room("cave").spawn(tw.Attached(game.room("cave").spawn(tw.Position(3, 4))))
    game.step()
    game.resource(score).points = 99
    game.load(path)
    cave = game.room("cave")
    child, link = cave.single(tw.Attached)
    assert game.resource(score).points == 5
    assert cave.get(link.parent, tw.Position) == tw.Position(3, 4)
    assert entity < link.parent < child < game.world.spawn(tw.Position())


@pytest.mark.parametrize("use", ["sprite", "emitter", "background"])
def test_a_missing_asset_is_named_and_can_be_renamed(path, refused, use):
    old, new, red = build(), build(version=2), pygame.Surface((8, 8))
    red.fill("red")
    old.assets.add("ember", red)
    new.assets.add("spark", red)
    if use == "background":
        old.background = "ember"
    else:
        sparks = tw.Emitter(image="ember", burst=1, speed=0, size=8)
        old.world.spawn(tw.Position(4, 4), tw.Sprite("ember") if use == "sprite" else sparks)
    old.save(path)
    refused(new, "ember")
    new.resource(tw.Saves).migrate(1).rename_asset("ember", "spark")
    new.load(path)
    new.step(2, draw=True)
    assert new.screenshot().get_at((4, 4))[:3] == (255, 0, 0)


def test_a_missing_frame_or_animation_is_named(sample, path, refused):
    for use, cause in (
        (tw.Sprite("hero", frame=2), "no frame 2"),
        (tw.Animation("wakl"), "wakl.*walk"),
    ):
        old = build()
        runs = {"wakl": tw.Frames([0])}
        old.assets.add_sheet("hero", pygame.Surface((3, 1)), cell=(1, 1), animations=runs)
        old.world.spawn((tw.Sprite("hero"),), use)
        old.save(path)
        refused(sample.build(), cause)
