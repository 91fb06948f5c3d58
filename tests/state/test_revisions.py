"""The engine's own changes of state, applied to what an earlier revision stored."""

from dataclasses import dataclass

import pygame
import pytest
from msgspec import msgpack

from tickwork import Animation, Attached, Frames, Game, Position, Sprite, Timer


@dataclass
class Spare:
    timer: Timer


def state_in(path):
    data = path.read_bytes()
    return msgpack.decode(data[56 + int.from_bytes(data[12:16], "little") :])


def mirrored():
    sprite = Sprite.box(4, 4, "red")
    sprite.flip_x = True
    return sprite


@pytest.mark.parametrize("revision", [1, 2])
@pytest.mark.parametrize("snapshot", [False, True])
def test_flips_that_revision_1_copied_to_children_are_cleared(path, seal, revision, snapshot):
    game = Game()
    spawn = game.world.spawn
    knight = spawn(Position(), mirrored())
    sword = spawn(Position(), mirrored(), Attached(spawn(Position(), Attached(knight))))
    flag = spawn(Position(), mirrored(), Attached(spawn(Position())))
    badge = spawn(Position(), mirrored(), Attached(flag))
    if snapshot:
        state = msgpack.decode(game.world.snapshot())
        game.world.restore(msgpack.encode(state | {"revision": revision}))
    else:
        game.save(path)
        seal(msgpack.encode(state_in(path) | {"revision": revision}))
        game.load(path)
    flips = [game.world.get(each, Sprite).flip_x for each in (knight, sword, flag, badge)]
    assert flips == [True, revision == 2, True, revision == 2]


def test_a_timer_that_revision_1_had_ready_has_fired_once(path, seal):
    game = Game()
    entity = game.world.spawn(Timer(1), Spare(Timer(1)))
    game.save(path)
    state = state_in(path) | {"revision": 1}
    groups = state["rooms"]["main"]["components"]
    groups["tickwork.Timer"]["arrays"]["ready"] = ["|b1", 0, b"\x01", None]
    rows = msgpack.decode(groups["Spare"]["values"])
    rows[0][0][2]["ready"] = True
    groups["Spare"]["values"] = msgpack.encode(rows)
    seal(msgpack.encode(state))
    game.load(path)
    assert game.world.get(entity, Timer).ready == game.world.get(entity, Spare).timer.ready == 1


def test_a_run_that_revision_1_had_played_backwards_stays_ended(path, seal):
    def build():
        game = Game()
        runs = {"open": Frames([0, 1, 2], seconds=1, loop=False)}
        game.assets.add_sheet("door", pygame.Surface((3, 1)), cell=(1, 1), animations=runs)
        return game

    game = build()
    door = game.world.spawn(Position(), Sprite("door"), Animation("open", speed=-1))
    game.save(path)
    state = state_in(path) | {"revision": 1}
    del state["rooms"]["main"]["components"]["tickwork.Animation"]["arrays"]["rewound"]
    seal(msgpack.encode(state))
    game.load(path)
    game.step(2)
    assert game.world.get(door, Sprite).frame == 0
