import pytest
from scripted_window import User

from tickwork import Game


@pytest.fixture
def user(monkeypatch):
    return User(monkeypatch)


@pytest.fixture
def game():
    """Beside the panel, its page is at (0, 140) of a window 664 by 640."""
    return Game(size=(320, 360), renderer="sdl", max_entities=5000, rewind=1)
