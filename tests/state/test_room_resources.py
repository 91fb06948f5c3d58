"""Each room has its own copy of a per-room resource."""

import threading
from dataclasses import dataclass, field, make_dataclass

import numpy as np
import pytest

import tickwork as tw
from tickwork import Fade, Game, Saves, TickworkError, World
from tickwork.testing import Script, assert_no_hidden_state, play, record

ROOMS = "main", "cave", "late", "menu"


@dataclass
class Sky:
    cloud: float = 0
    seen: list[str] = field(default_factory=list)


@dataclass
class Storm(Sky): ...


@dataclass(frozen=True)
class Depth:
    metres: int = 0


@dataclass
class Holder:
    held: object = None


def gather(world: World, sky: Sky):
    sky.seen.append(world.name)


def build(**options):
    game = Game(**options)
    game.room("cave")
    game.add_resource(Sky(1), Depth(), per_room=True)
    game.resource(Sky, room="cave").cloud = 5
    game.add_system(gather, room=ROOMS)
    return game


def skies(game, *rooms):
    return [game.resource(Sky, room=name) for name in rooms]


def wander(game):
    for go, name in (game.enter, "cave"), (game.enter, "late"), (game.push, "menu"):
        game.step()
        go(name)
    game.step()


def test_systems_get_the_current_rooms():
    wander(game := build())
    assert skies(game, *ROOMS) == [Sky(5 if name == "cave" else 1, [name]) for name in ROOMS]
    game.pop()
    assert game.resource(Sky) is game.resource(Sky, room="late")


def test_no_room_shares_anything_with_the_original():
    game, original = Game(), Holder([np.zeros(2), tw.Position(1, 2), tw.Position(3, 4).xy.copy()])
    game.add_resource(original, per_room=True)
    for array, position, vector in original.held, game.resource(Holder).held:
        array[0] = position.x = vector.x = 9
    game.enter("late")
    array, position, vector = game.resource(Holder).held
    assert (array[0], position.x, vector.x) == (0, 1, 3)


def test_a_base_class_finds_the_named_rooms():
    game = Game()
    game.add_resource(Storm(), per_room=True)
    game.room("cave")
    assert game.resource(Sky, room="cave") is game.resource(Storm, room="cave")
    assert game.resource(Sky, room="cave") is not game.resource(Sky)


def test_a_load_restores_each_in_the_same_object(path):
    wander(game := build())
    game.save(path)
    kept = (later := build()).resource(Sky, room="cave")
    later.load(path)
    assert skies(later, *ROOMS) == skies(game, *ROOMS)
    assert kept is later.resource(Sky, room="cave")
    assert later.resource(Sky).seen == ["menu"]
    assert later.resource(Depth) is later.resource(Depth, room="menu")
    assert later.checksum() == game.checksum()
    kept.cloud += 1
    assert later.checksum() != game.checksum()


def test_rewind_restart_and_a_removed_room():
    wander(game := build(rewind=1))
    kept = game.resource(Sky, room="cave")
    game.rewind(3)
    assert skies(game, "main", "cave") == [Sky(1, ["main"]), Sky(5)]
    game.enter("late")
    assert game.resource(Sky) == Sky(1)
    game.remove_room("cave")
    game.enter("cave")
    assert game.resource(Sky) == Sky(1)
    game.restart()
    assert skies(game, "main", "cave") == [Sky(1), Sky(5)]
    assert kept is game.resource(Sky, room="cave")


def test_what_holds_one_holds_the_rooms_own_after_a_load(path):
    game = build()
    game.add_resource(Holder(game.resource(Sky, room="cave")))
    entity = game.world.spawn(Holder(), tw.Position())
    game.world.get(entity, Holder).held = game.resource(Sky)
    game.resource(Sky).seen.append(game.world.get(entity, tw.Position))
    game.save(path)
    (later := build()).load(path)
    assert later.resource(Holder).held is later.resource(Sky, room="cave")
    assert later.world.get(entity, Holder).held is later.resource(Sky)
    later.resource(Sky).seen[0].x = 7
    assert later.world.get(entity, tw.Position).x == 7


def test_an_older_save_gets_what_build_gives(path):
    old = Game()
    old.room("cave")
    old.enter("late")
    old.save(path)
    wander(game := build())
    game.load(path)
    assert skies(game, "main", "cave", "late") == [Sky(1), Sky(5), Sky(1)]


def test_a_room_that_a_patch_adds_has_its_own(path):
    Game().save(path)
    (game := build()).load(path)
    assert skies(game, "cave") == [Sky(5)]


def test_one_that_was_game_wide_keeps_its_value_in_every_room(path):
    old = Game()
    old.add_resource(Sky(9, ["old"]))
    old.enter("cave")
    old.save(path)
    (game := build()).load(path)
    game.step()
    assert skies(game, "main", "cave") == [Sky(9, ["old"]), Sky(9, ["old", "cave"])]


def test_one_that_is_no_longer_per_room_needs_a_migration(path, refused):
    build().save(path)
    game = Game(version=2)
    game.add_resource(Depth(), per_room=True)
    game.add_resource(Sky(3))
    refused(game, "Sky.*per_room")
    game.resource(Saves).migrate(1).drop("Sky")
    game.load(path)
    assert game.resource(Sky) == Sky(3)


def test_a_migration_reaches_each_copy(path):
    build().save(path)
    game, air = Game(version=2), make_dataclass("Air", [("mist", float, 0)])
    game.add_resource(air(), Depth(), per_room=True)
    game.resource(Saves).migrate(1).rename("Sky", "Air").rename_field("Air", "cloud", "mist")
    game.load(path)
    assert [game.resource(air, room=name).mist for name in ROOMS[:2]] == [1, 5]


def test_adding_it_again_replaces_it_everywhere():
    game = build()
    game.add_resource(Sky(2), per_room=True)
    assert game.resource(Sky) == Sky(2)
    game.enter("late")
    assert skies(game, "main", "cave", "late") == [Sky(2)] * 3


def test_mistakes_are_refused_and_change_nothing():
    game = build()
    game.add_resource(Holder(), persist=True)
    before = game.checksum()
    for cause, resources, how in [
        ("persist", [Storm()], {"persist": True, "per_room": True}),
        ("persist", [Storm(), Holder()], {"per_room": True}),
        ("per_room", [Sky()], {"persist": True}),
        ("per_room", [Storm(), Sky()], {}),
        ("Storm", [Sky(), Storm(threading.Lock())], {"per_room": True}),
        ("Storm", [Storm(game.world)], {"per_room": True}),
        ("per_room", [Storm()], {"per_room": "yes"}),
    ]:
        with pytest.raises(TickworkError, match=cause):
            game.add_resource(*resources, **how)
    assert game.checksum() == before
    game.add_system(lambda: game.add_resource(Storm(), per_room=True))
    with pytest.raises(TickworkError, match="build"):
        game.step()


def test_a_fade_waits_with_its_room():
    game = build()
    game.world.spawn(Fade(Sky, "cloud", 3, seconds=1))
    game.step(30)
    game.enter("cave")
    game.world.spawn(Fade(Sky, "cloud", 0, seconds=0.1))
    game.step(30)
    assert [sky.cloud for sky in skies(game, "main", "cave")] == pytest.approx([2, 0])
    game.enter("main")
    game.step(30)
    assert game.resource(Sky).cloud == 3


def test_a_cutscenes_fade_stays_in_its_room():
    game = build()
    steps = [tw.Step.fade(Sky, "cloud", 9, seconds=1, wait=False), tw.Step.enter("cave")]
    game.world.spawn(tw.Cutscene(steps))
    game.step(90)
    assert (game.world.name, game.resource(Sky).cloud) == ("cave", 5)


def test_replays_and_the_hidden_state_check_cover_them(tmp_path):
    with record(game := build(), file := tmp_path / "run.replay"):
        play(game, Script().wait(5))
    play(build(), file)
    assert_no_hidden_state(build, file, every=2)

    def leaky():
        count, game = iter(range(99)), build()
        game.add_system(lambda: game.resource(Sky, room="cave").seen.append(str(next(count))))
        return game

    with pytest.raises(AssertionError, match="Sky"):
        play(leaky(), file)
    with pytest.raises(AssertionError, match="Sky"):
        assert_no_hidden_state(leaky, Script().wait(5), every=2)
