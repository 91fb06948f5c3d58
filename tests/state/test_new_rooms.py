"""A room that a patch adds works in an older save as it does in a new game."""

from dataclasses import dataclass

import pytest

import tickwork as tw


@dataclass
class Lever:
    door: int


def build(*, patched):
    game = tw.Game(size=(64, 64), renderer="sdl")
    game.world.spawn(tw.Position(), tw.Actor("someone"), tw.Selected())
    if patched:
        room = game.room("well")
        game.resource(tw.Physics, room="well").gravity = 0, 900
        post = room.spawn(tw.Position(200, 0), tw.Body(tw.Circle(2), mass=0))
        bucket = room.spawn(tw.Position(230, 0), tw.Body(tw.Circle(2)))
        room.spawn(tw.Rope(bucket, post))
        room.spawn(tw.Position(), tw.Attached(bucket, 3, 0))
        lamp = room.spawn(tw.Position(), tw.Lifetime(9))
        room.spawn(tw.Fade(tw.Position, "x", 50, entity=lamp, seconds=0.2))
        walker = room.spawn(tw.Position(9, 9), tw.Actor("someone"))
        steps = [
            tw.Step.fade(tw.Position, "y", 30, entity=lamp, seconds=0.1),
            tw.Step.walk(walker, 12, 9),
            tw.Step.enter("well", bring={walker: (40, 40)}),
        ]
        room.spawn(tw.Cutscene(steps), Lever(lamp))
        game.resource(tw.Camera, room="well").follow(bucket)
    return game


def outcome(game):
    game.enter("well")
    game.step(40)
    places = [tuple(position.xy) for _, position in game.world.query(tw.Position)]
    return places, game.world.count(tw.Rope), game.resource(tw.Camera).x


@pytest.mark.parametrize("spawned", [0, 3, 30])
@pytest.mark.parametrize("killed", [0, 2])
def test_the_engines_references_hold(path, spawned, killed):
    old = build(patched=False)
    old.step()
    old.world.kill(old.world.spawn_many(spawned, tw.Position())[:killed])
    old.step()
    old.save(path)
    game = build(patched=True)
    game.load(path)
    assert game.world.count(tw.Position) == old.world.count(tw.Position)
    assert outcome(game) == outcome(build(patched=True))
    assert game.world.spawn() > max(entity for entity, _ in game.world.query(tw.Position))


def test_ids_that_the_save_no_longer_uses_stay_as_build_gave_them(path):
    old = build(patched=False)
    old.step()
    old.world.kill(old.world.spawn_many(100, tw.Position()))
    old.step()
    old.save(path)
    game = build(patched=True)
    game.load(path)
    assert game.room("well").has(game.room("well").single(Lever)[1].door, tw.Lifetime)


def test_the_saves_actor_stays_selected_and_its_snapshots_keep_their_ids(path):
    old = build(patched=False)
    old.step()
    gone = old.world.spawn(tw.Velocity())
    old.add_resource(Lever(old.world.snapshot(tw.Velocity)))
    old.world.kill(gone)
    old.step()
    old.save(path)
    game = build(patched=False)
    game.room("attic").spawn(tw.Position(), tw.Actor("someone"), tw.Selected())
    game.load(path)
    game.step()
    game.world.restore(game.resource(Lever).door)
    assert game.world.name == "main" and game.world.has(1, tw.Selected) and game.world.alive(gone)
