import pytest

from tickwork import Game


@pytest.fixture
def game():
    return Game(size=(64, 64), max_entities=1000)


@pytest.fixture
def world(game):
    return game.world
