"""Two libraries may each have a type of one name."""

import sys
import types
from dataclasses import dataclass, make_dataclass
from enum import Enum

import pytest

from tickwork import Fade, Game, Packed, Position, SaveError, Saves, TickworkError, World
from tickwork.testing import Script, assert_no_hidden_state, play, record


def new(name="Gust", **fields):
    """A class of its own, as from another library or another run."""
    fields = fields or {"force": 0.0}
    return make_dataclass(name, [(key, type(value), value) for key, value in fields.items()])


def two_gusts():
    game, weather, magic = Game(), new(), new()
    game.register(weather, namespace="weather")
    game.register(magic, namespace="spells.air")
    return game, weather, magic


def test_each_is_saved_faded_and_loaded_as_itself(path):
    game, weather, magic = two_gusts()
    entity = game.world.spawn(weather(1.0), magic(2.0), (own := new())(3.0))
    game.world.spawn(Fade(magic, "force", 4, entity=entity, seconds=1))
    game.step(30)
    game.save(path)
    assert b"weather.Gust" in path.read_bytes() and b"spells.air.Gust" in path.read_bytes()
    later, weather, magic = two_gusts()
    later.register(own)
    later.load(path)
    later.step(30)
    assert [later.world.get(entity, cls).force for cls in (weather, magic, own)] == [1, 4, 3]


def test_a_migration_tells_them_apart(path):
    game, weather, magic = two_gusts()
    entity = game.world.spawn(weather(1.0), magic(2.0))
    game.save(path)
    later, weather, magic = Game(version=2), new(speed=0.0), new()
    later.register(weather, namespace="weather")
    later.register(magic, namespace="spells.air")
    with pytest.raises(SaveError, match=r'rename_field\("weather.Gust", "force", "speed"\)'):
        later.load(path)
    later.resource(Saves).migrate(1).rename_field("weather.Gust", "force", "speed")
    later.load(path)
    assert (later.world.get(entity, weather).speed, later.world.get(entity, magic).force) == (1, 2)


def test_a_type_that_gains_a_namespace_is_renamed_with_its_fades(path):
    game, old = Game(), new()
    game.add_resource(make_dataclass("Store", [("last", old)])(old(7.0)))
    entity = game.world.spawn(old())
    game.world.spawn(Fade(old, "force", 4, entity=entity, seconds=1))
    game.step(30)
    game.save(path)
    later, gust = Game(version=2), new()
    later.add_resource((store := make_dataclass("Store", [("last", gust)]))(gust()))
    later.register(gust, namespace="weather")
    with pytest.raises(SaveError, match=r'rename\("Gust", "weather.Gust"\)'):
        later.load(path)
    later.resource(Saves).migrate(1).rename("Gust", "weather.Gust")
    later.load(path)
    later.step(30)
    assert later.world.get(entity, gust) == gust(4)
    assert later.resource(store).last == gust(7)


def test_every_kind_of_type_in_a_module(path, monkeypatch):
    def build():
        module = types.ModuleType("library")
        monkeypatch.setitem(sys.modules, "library", module)
        vars(module).update(Packed=Packed, Enum=Enum)
        source = "class Drop(Packed):\n size: float = 1\nclass Wet: ...\nclass Kind(Enum):\n A = 1"
        exec(source, vars(module))
        game = Game()
        game.register("library", namespace="rain")
        return game, module

    game, rain = build()
    game.world.spawn(rain.Drop(3), rain.Wet(), rain.Kind.A)
    game.save(path)
    assert all(name in path.read_bytes() for name in (b"rain.Drop", b"rain.Wet", b"rain.Kind"))
    later, rain = build()
    later.load(path)
    _, drop, _, kind = later.world.single(rain.Drop, rain.Wet, rain.Kind)
    assert (drop.size, kind) == (3, rain.Kind.A)


def test_a_subclass_has_its_own_name_and_the_class_is_no_different(path):
    game, gust, _ = two_gusts()
    game.world.spawn(dataclass(type("Gale", (gust,), {}))())
    game.save(path)
    assert b"Gale" in path.read_bytes() and b".Gale" not in path.read_bytes()
    assert repr(gust()) == "Gust(force=0.0)"


def test_registering_again_changes_nothing_and_a_second_namespace_is_refused():
    game, gust, _ = two_gusts()
    game.world.spawn(gust())
    before = game.checksum()
    game.register(gust)
    game.register(gust, namespace="weather")
    for each in game, Game():
        with pytest.raises(TickworkError, match=r"weather\.Gust"):
            each.register(gust, namespace="other")
    assert game.checksum() == before


def test_a_clash_within_a_namespace_marks_nothing():
    game, _, _ = two_gusts()
    with pytest.raises(TickworkError, match=r"two types are called weather\.Gust"):
        game.register(fog := new("Fog"), gust := new(), namespace="weather")
    game.register(fog, gust, namespace="other")


@pytest.mark.parametrize("namespace", ["tickwork", "tickwork.ui", "", "a/b", "a.", "a b", 3])
def test_a_bad_namespace_is_refused(namespace):
    with pytest.raises(TickworkError, match="namespace"):
        Game().register(new(), namespace=namespace)


def test_what_has_been_named_already_cannot_change_its_name():
    game, faded, played = Game(), new("Faded"), new("Played")
    Fade(faded, "force", 1, seconds=1)
    game.world.spawn(played())
    game.step()
    for cls in Position, faded, played:
        with pytest.raises(TickworkError, match=cls.__name__):
            game.register(cls, namespace="weather")
    game.restart()
    assert game.world.count(played) == 1


def test_a_running_game_is_not_disturbed_by_another_that_marks_its_class():
    game, gust = Game(), new()
    game.world.spawn(gust(1.0))
    start = game.checksum()
    game.step()
    Game().register(gust, namespace="weather")
    game.register(gust)
    game.restart()
    assert game.checksum() == start


def test_messages_tell_them_apart():
    game, weather, magic = two_gusts()
    with pytest.raises(TickworkError, match=r"no spells\.air\.Gust; it has weather\.Gust"):
        game.world.get(game.world.spawn(weather()), magic)
    game.add_resource(weather(print))
    with pytest.raises(SaveError, match=r"weather\.Gust\.force"):
        game.checksum()


def test_a_replay_tells_them_apart(tmp_path):
    def build(step=1):
        game, weather, magic = two_gusts()
        game.world.spawn(weather(), magic())
        game.add_resource(weather(), persist=True)
        game.add_resource(magic(), persist=True)

        def blow(world: World):
            world.single(magic)[1].force += step

        game.add_system(blow)
        return game, weather, magic

    with record(game := build()[0], file := tmp_path / "run.replay"):
        play(game, Script().wait(5))
    play(build()[0], file)
    assert_no_hidden_state(lambda: build()[0], file, every=2)
    game, weather, _ = build(2)
    with pytest.raises(AssertionError, match=r"spells\.air\.Gust"):
        play(game, file, ignore=[weather])
    game, _, magic = build(2)
    play(game, file, ignore=[magic])
