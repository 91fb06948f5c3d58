import itertools
import runpy
from pathlib import Path

import pytest

from tickwork import Game, Input, Position, TickworkError, World
from tickwork.testing import Script, assert_no_hidden_state

SCRIPT = Script().wait(12).tap("space").wait(27)
armed = False


def moved_by(source):
    def move(world: World, keys: Input):
        world.single(Position)[1].x = source(keys)

    game = Game()
    game.world.spawn(Position())
    game.add_system(move)
    return game


def closure():
    seen = []
    return moved_by(lambda keys: seen.append(1) or len(seen))


def generator():
    numbers = (n for n in itertools.count())
    return moved_by(lambda keys: next(numbers))


def flag():
    def arm(keys):
        global armed
        armed |= keys.pressed("space")
        return int(armed)

    return moved_by(arm)


def flag_that_build_resets():
    global armed
    armed = False
    return flag()


@pytest.mark.parametrize(
    ("build", "tick"), [(closure, 11), (generator, 11), (flag, 1), (flag_that_build_resets, 21)]
)
def test_hidden_state_is_found(build, tick, monkeypatch):
    monkeypatch.setitem(globals(), "armed", False)
    with pytest.raises(AssertionError, match=f"after tick {tick}, .* differs in Position:"):
        assert_no_hidden_state(build, SCRIPT)


@pytest.mark.parametrize("every", [1, 10])
def test_a_game_that_saves_and_rewinds_passes_and_writes_nothing(every, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    errand = runpy.run_path(str(Path(__file__).parents[1] / "fixtures/errand.py"), None, __name__)
    assert_no_hidden_state(errand["build"], errand["SCRIPT"], every=every)
    assert not list(tmp_path.iterdir())


def test_a_script_of_no_ticks_cannot_pass():
    with pytest.raises(TickworkError, match="no tick"):
        assert_no_hidden_state(closure, Script().press("a"))
