import pytest

from tickwork import Game


@pytest.fixture(params=["sdl", "compiled"])
def game(request):
    """A 200x100 game, on the NumPy loops and then on the compiled ones."""
    if request.param == "compiled":
        pytest.importorskip("numba")
    game = Game(size=(200, 100), renderer=request.param)
    game.screenshot()  # loads the compiled loops, which a small undrawn game does without
    return game
