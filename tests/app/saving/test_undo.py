from dataclasses import dataclass, make_dataclass

import pytest

from tickwork import (
    Attached,
    Body,
    Fade,
    Game,
    Position,
    SaveError,
    Saves,
    Sprite,
    Text,
    TickworkError,
    Time,
    Velocity,
    WorldFull,
)
from tickwork.testing import play, record


@dataclass
class Piece:
    cell: int


@dataclass
class Turns:
    kept: list[bytes]


class Spark: ...


@pytest.fixture
def game():
    return Game(size=(64, 16), renderer="sdl", max_entities=6)


def pieces(world):
    return {e: (piece.cell, at.x) for e, piece, at in world.query(Piece, Position)}


@pytest.mark.parametrize("reaped", [False, True])
def test_restore_undoes_moves_kills_spawns_and_removals_and_nothing_else(game, reaped):
    world = game.world
    a, b, c = (world.spawn(Piece(n), Position(8 * n, 8), Sprite.box(4, 4)) for n in (1, 2, 3))
    label = world.spawn(Position(), Text(""))
    picture, before, turn = game.screenshot(), pieces(world), world.snapshot(Piece)
    world.get(a, Position).x = world.get(a, Piece).cell = 50
    world.kill(b)
    world.remove(c, Piece)
    new = world.spawn(Piece(9), Position(), Sprite.box(4, 4))
    world.get(label, Text).size = 9
    game.step(reaped, draw=True)
    after, redo = pieces(world), world.snapshot(Piece)

    world.restore(turn)
    game.step()
    assert pieces(world) == before and not world.alive(new)
    assert game.screenshot().get_buffer().raw == picture.get_buffer().raw
    assert world.get(label, Text).size == 9 and game.resource(Time).tick == 1 + reaped
    world.restore(redo)
    assert pieces(world) == after
    assert world.spawn(Spark()) > new


def test_a_body_goes_on_from_where_it_is_put_back(game):
    ball = game.world.spawn(Position(), Velocity(60, 0), Sprite.disc(2), Body())
    game.step(10)
    turn = game.world.snapshot()
    game.step(30)
    game.world.restore(turn)
    game.step(5)
    assert game.world.get(ball, Position).x == pytest.approx(15)


def test_a_snapshot_in_a_save_is_migrated(game, tmp_path):
    entity = game.world.spawn(Piece(4))
    game.add_resource(Turns([game.world.snapshot(Piece)]))
    game.world.clear()
    game.save(tmp_path / "save")
    later, tile = Game(version=2), make_dataclass("Token", ["place"])
    later.register(Turns, tile)
    later.resource(Saves).migrate(1).rename("Piece", "Token").rename_field("Token", "cell", "place")
    later.load(tmp_path / "save")
    later.world.restore(later.resource(Turns).kept[0])
    assert later.world.single(tile) == (entity, tile(4))


def test_a_rename_to_no_field_is_refused_rather_than_lose_the_value(game):
    game.world.spawn(Piece(4))
    later = Game(version=2)
    later.register(make_dataclass("Piece", [("place", int, 0)]))
    later.resource(Saves).migrate(1).rename_field("Piece", "cell", "plaec")
    with pytest.raises(SaveError, match=r"Piece.*plaec"):
        later.world.restore(game.world.snapshot())


def test_a_recording_that_holds_snapshots_outlasts_a_patch(tmp_path):
    def build(version, piece):
        game = Game(version=version)
        game.world.spawn(piece(4))
        game.add_resource(turns := Turns([]))
        game.add_system(lambda world: turns.kept.append(world.snapshot(piece)))
        return game

    with record(game := build(1, Piece), tmp_path / "tape"):
        game.step(2)
    patched = build(2, make_dataclass("Piece", ["cell", ("crowned", bool, False)]))
    assert len(play(patched, tmp_path / "tape").resource(Turns).kept) == 2


def test_a_failed_restore_changes_nothing(game):
    world = game.world
    first, *_ = world.spawn_many(3, Piece(1)).tolist()
    turn = world.snapshot(Piece)

    def refused(snapshot, error, match):
        before = game.checksum()
        with pytest.raises(error, match=match):
            world.restore(snapshot)
        assert game.checksum() == before

    refused(turn[:-9], SaveError, "snapshot cannot be restored")
    refused(None, TypeError, "bytes from world.snapshot")
    game.move(first, "cellar")
    refused(turn, TickworkError, f"entity {first} .* 'cellar'")
    game.room("cellar").clear()
    world.spawn_many(4, Spark())
    refused(turn, WorldFull, "no room")


def test_what_is_attached_comes_and_goes_with_its_parent(game):
    world = game.world
    door, hero = world.spawn(Piece(1), Position()), world.spawn(Piece(2), Position())
    shine = world.spawn(Attached(sign := world.spawn(Attached(door))))
    turn = world.snapshot(Piece)
    world.kill(door)
    world.spawn(Attached(hero))
    game.step()
    world.restore(turn)
    game.step()
    assert [entity for entity, _ in world.query(Attached)] == [sign, shine]


def test_a_load_names_a_renamed_class_that_only_a_snapshot_holds(tmp_path):
    old, path = Game(), tmp_path / "game.save"
    pawn = old.world.spawn(make_dataclass("Pawn", ["cell"])(3))
    old.add_resource(Turns([old.world.snapshot()]))
    old.world.kill(pawn)
    old.step()
    old.save(path)
    game = Game(version=2)
    with pytest.raises(SaveError, match=r"snapshot.*Pawn"):
        game.load(path)
    game.resource(Saves).migrate(1).rename("Pawn", "Piece")
    game.load(path)
    game.world.restore(game.resource(Turns).kept[0])
    assert game.world.get(pawn, Piece) == Piece(3)


@pytest.mark.parametrize("ticks", [0, 5])
def test_restore_ends_the_fades_of_what_it_puts_back_and_no_others(game, ticks):
    world = game.world
    piece, other = world.spawn(Piece(0), Position(1, 0)), world.spawn(Position())
    before = world.snapshot(Piece)
    for entity in piece, other:
        world.spawn(Fade(Position, "x", 50, entity=entity, seconds=0.2))
    game.step(ticks)
    world.restore(before)
    game.step(20)
    assert (world.get(piece, Position).x, world.get(other, Position).x) == (1, 50)
