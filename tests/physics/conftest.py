import pytest

from tickwork import Body, Box, Game, Physics, Position


@pytest.fixture
def game():
    return Game(size=(640, 360), max_entities=2000)


@pytest.fixture
def world(game):
    return game.world


@pytest.fixture
def physics(game):
    return game.resource(Physics)


@pytest.fixture
def floor(world, physics):
    """Gravity of 900, and a wide floor whose top is at y = 300."""
    physics.gravity = (0, 900)
    return world.spawn(Position(0, 350), Body(Box(20_000, 100), mass=0))
