"""The commonest slips get an error that says what to write instead."""

import pytest

from tickwork import Body, Game, Position, Text, TickworkError


def takes_dt(dt: float): ...
def takes_position(position: Position): ...


def run(system):
    game = Game()
    game.add_system(system)
    game.step()


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda: Text("a", color="red"), "did you mean 'colour'"),
        (lambda: Body(mas=1), "did you mean 'mass'"),
        (lambda: Game().world.on_add(Position, lambda entity: None), r"\(entity, component\)"),
        (lambda: Game().world.get(Position, 1), "an entity is an int"),
        (lambda: Game().add_system(takes_dt, when=True), "when="),
        (lambda: run(takes_dt), "time.dt"),
        (lambda: run(takes_position), r"world.query\(Position\)"),
    ],
)
def test_a_slip_gets_advice(slip, advice):
    with pytest.raises(TickworkError, match=advice):
        slip()
