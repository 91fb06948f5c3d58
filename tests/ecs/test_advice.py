"""The commonest slips get an error that says what to write instead."""

from dataclasses import dataclass

import pygame
import pytest

import tickwork as tw
from tickwork import Body, Game, Position, Text, TickworkError, Velocity


@dataclass
class Cell:
    column: int = 0


@dataclass
class Moves:
    count: int = 0


def takes_dt(dt: float): ...
def takes_position(position: Position): ...
def takes_cell(cell: Cell): ...
def takes_moves(moves: Moves): ...


def run(system, **options):
    game = Game()
    game.world.spawn(Cell(), Position(), Velocity(), tw.Hitbox(tw.Circle(1)))
    game.add_system(system, **options)
    game.step()


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda: Text("a", color="red"), "did you mean 'colour'"),
        (lambda: Body(mas=1), "did you mean 'mass'"),
        (lambda: Game().world.on_add(Position, lambda entity: None), r"\(entity, component\)"),
        (lambda: Game().world.get(Position, 1), r"an entity is an int.*get\(entity, Position\)"),
        (lambda: run(lambda world: world.remove(1, tw.Killed)), "a kill cannot be undone"),
        (lambda: run(takes_cell), r"world.query\(Cell\)"),
        (lambda: run(takes_moves), r"game.add_resource\(...\), or"),
        (lambda: bool(Game().world.query(Cell)), "world.count"),
        (lambda: Game("x", (100, 100)), "only title by position; name the rest: size="),
        (lambda: Text("a", 24), "only text by position.*size="),
        (lambda: Position(1, 2, 90), "only x, y by position; name the rest: z=, angle="),
        (lambda: Game().resource(tw.Camera).shake(4, 0.2), "name the rest: seconds="),
        (lambda: tw.Tilemap(["###", "# #"], tile_size=8), "not text: convert it"),
        (lambda: tw.Tilemap([1, 2], tile_size=8), r"such as .*, not \[1, 2\]"),
        (lambda: tw.Choices(["a"], index=1), "Choices.index must be at most 0"),
        (lambda: tw.Choices(["Load"], dimmed=["Laod"]), "did you mean 'Load'"),
        (lambda: Game().add_system(takes_dt, when=True), "when="),
        (lambda: run(takes_dt), "time.dt"),
        (lambda: run(takes_position), r"world.query\(Position\)"),
    ],
)
def test_a_slip_gets_advice(slip, advice):
    with pytest.raises(TickworkError, match=advice):
        slip()


def short_row(world):
    for _position, _velocity in world.query(Position, Velocity):
        pass


def short_single(world):
    _position, _velocity = world.single(Position, Velocity)


def moves_by(dt):
    Position().x += 3 * dt


@pytest.mark.parametrize(
    ("system", "advice"),
    [
        (short_row, "for entity, a, b"),
        (short_single, "begin with the entity"),
        (lambda world: [a for a, b in world.query(Cell, Position)], "for entity, a, b"),
        (lambda: setattr(Position(), "angel", 1), "did you mean 'angle'"),
        (lambda: Velocity().spinn, "did you mean 'spin'"),
        (lambda world: [row.x for row in world.query(Position)], "this is a whole row"),
        (lambda world: len(world.query(Cell)), "world.count"),
        (lambda keys: keys.held("up"), "write `keys: Input`"),
        (moves_by, "time.dt"),
        (lambda: pygame.event.get(), "keys: Input"),
        (lambda: pygame.key.get_pressed(), "keys: Input"),
        (lambda: pygame.display.flip(), "Canvas"),
        (lambda: pygame.Surface((-1, 1)), None),
        (lambda world: [a for a, b, c in world.query(Cell)], None),
        (lambda world: world.held("up"), None),
        (lambda room: room.spwan(), None),
        (lambda room: room.spawn(1, 2, x=3), None),
        (lambda: (1, "a").upper(), None),
    ],
)
def test_pythons_own_errors_gain_a_note_only_where_it_is_true(system, advice):
    pygame.display.quit()
    with pytest.raises((ValueError, TypeError, AttributeError, pygame.error)) as caught:
        run(system)
    _, *notes = caught.value.__notes__
    assert [advice in note for note in notes] == [True] if advice else not notes


def test_an_unannotated_predicate_is_explained():
    with pytest.raises(AttributeError, match="write `time: Time`"):
        run(lambda: None, when=lambda time: time.real_dt)
