import pytest

from tickwork import Game


@pytest.fixture
def folder(tones):
    return tones


@pytest.fixture
def game(folder):
    return Game(assets=folder)
