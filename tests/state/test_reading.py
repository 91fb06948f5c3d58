"""What a game keeps of the engine's comes back in a new game, or is refused when it is saved."""

from dataclasses import dataclass

import msgspec
import pytest

import tickwork as tw
from tickwork.app.rooms.rooms import Rooms
from tickwork.app.saving.save_load import SaveLoad
from tickwork.assets import ART
from tickwork.components.story import step

STORY = """
[items.key]
[dialogue.hello]
lines = ["Hello."]
"""


@dataclass
class Kept:
    value: object = None


@dataclass
class Health:
    hp: float = 10


@dataclass
class Life:
    points: float = 100


def build(*types, **options):
    game = tw.Game(assets=ART, **options)
    game.register(Kept, *types)
    return game


def with_story(game, path, text=STORY):
    path.with_name("story.toml").write_text(text, encoding="utf-8")
    game.resource(tw.Story).add(path.with_name("story.toml"))
    return game


def test_results_come_back_as_fields_and_as_events(path):
    old, new = with_story(build(), path), build()
    physics, story = old.resource(tw.Physics), old.resource(tw.Story)
    ball = old.world.spawn(tw.Position(), tw.Body(tw.Circle(5)))
    old.world.spawn(tw.Position(8, 0), tw.Body(tw.Circle(5)))
    old.step()
    [contact], hit = physics.contacts(ball), physics.cast((-50, 0), (50, 0))
    level = old.resource(tw.Maps).spawn("platformer/hills", room="other")
    results = [contact, hit, level, story.item("key"), story.dialogue("hello"), tw.Frames([1, 2])]
    old.add_resource(Kept([*results, hit.point]))
    for result in results:
        old.world.emit(result)
    old.save(path)
    new.load(path)
    assert new.resource(Kept).value == [*results, hit.point]
    assert [new.world.events(type(result)) for result in results] == [[each] for each in results]


def test_whatever_else_is_the_engines_is_refused_by_the_save(path):
    game = build()
    saves = game.resource(tw.Saves)
    saves.folder = path.parent / "slots"
    saves.save("one")
    resources = tw.Assets, tw.Audio, tw.Camera, tw.Canvas, tw.Input, tw.Lighting, tw.Maps
    resources += tw.Physics, tw.Random, tw.Saves, tw.Story, tw.Time, tw.World
    others = game, *saves.slots(), tw.Update(), tw.Inventory().items
    for thing in *map(game.resource, resources), *others:
        game.add_resource(Kept([thing]))
        with pytest.raises(tw.SaveError, match=r"Kept\.value cannot be saved: .*not plain data"):
            game.save(path)
    game.add_resource(Kept())
    game.world.spawn(tw.Update())
    with pytest.raises(tw.SaveError, match="entity 1: Update cannot be saved"):
        game.save(path)
    assert not path.exists()


def test_no_part_is_a_named_tuple_whose_fields_go_by_position():
    game = build()
    room = game.resource(Rooms).current
    parts = game.resource(SaveLoad).snapshots._parts | room.parts | room.hints
    for name, part in parts.items():
        assert "NamedTupleType" not in repr(msgspec.inspect.type_info(part.kind)), name


def test_a_step_that_gains_an_option_takes_its_default(path, monkeypatch):
    old, new = build(), build()
    old.world.spawn(tw.Cutscene([tw.Step.wait(0.1, real_time=True)]))
    with monkeypatch.context() as earlier:
        earlier.setitem(step._KINDS, "wait", {"seconds": float})
        old.world.spawn(tw.Cutscene([tw.Step.wait(0.1)]))
    old.save(path)
    new.load(path)
    new.step(8)
    assert not new.world.count(tw.Cutscene)


def test_a_step_that_lacks_a_value_is_refused(path, monkeypatch, refused):
    old = build()
    with monkeypatch.context() as earlier:
        earlier.setitem(step._KINDS, "wait", {})
        old.world.spawn(tw.Cutscene([tw.Step.wait(0.1)]))
        old.save(path)
    refused(build(), "the seconds of a Step.wait is missing")


def patched(path):
    """A game whose save has one fade half done, and another still to come."""
    old = build(Health)
    first, second = old.world.spawn(Health()), old.world.spawn(Health())
    old.world.spawn(tw.Fade(Health, "hp", 0, entity=first, seconds=0.2))
    later = tw.Step.fade(Health, "hp", 1, entity=second, seconds=0.1)
    old.world.spawn(tw.Cutscene([tw.Step.wait(0.2), later]))
    old.step(6)
    old.save(path)
    new = build(Life, version=2)
    return new, new.resource(tw.Saves).migrate(1).rename("Health", "Life")


def test_fades_follow_a_renamed_type_and_field(path):
    game, migration = patched(path)
    migration.rename_field("Life", "hp", "points")
    game.load(path)
    game.step(30)
    assert [life.points for _, life in game.world.query(Life)] == [0, 1]


def test_a_fade_of_a_converted_field_needs_converting_too(path, refused):
    game, migration = patched(path)
    migration.convert("Life", lambda old: {"points": old["hp"]})
    refused(game, r"a fade of Life\.hp")
    migration.convert("Fade", lambda old: old | {"field": "points"})
    game.load(path)
    game.step(30)
    assert [life.points for _, life in game.world.query(Life)] == [0, 1]


def test_a_misspelt_old_field_is_refused_but_one_that_came_after_the_save_is_not(path, refused):
    game, migration = patched(path)
    migration.rename_field("Life", "hpp", "points")
    refused(game, r"renames Health\.hpp, .* did you mean 'hp'")

    @dataclass
    class Health:
        hp: float = 0
        armour: int = 3

    game = build(Health, version=2)
    game.resource(tw.Saves).migrate(1).rename_field("Health", "shield", "armour")
    game.load(path)
    assert game.world.get(2, Health) == Health(10, 3)


@pytest.mark.parametrize(
    "component",
    [
        tw.TextBox(entry="hello"),
        tw.Choices(["key"], labels="items"),
        tw.Cutscene([tw.Step.wait(1), tw.Step.say(entry="hello")]),
    ],
)
def test_a_story_entry_that_has_gone_fails_the_load(path, refused, component):
    old = with_story(build(), path)
    old.world.spawn(component)
    old.save(path)
    old.load(path)
    refused(with_story(build(), path, ""), "needs a story entry that this game lacks")
