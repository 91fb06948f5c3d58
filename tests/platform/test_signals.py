import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tickwork import Game, Saves, Time

GAME = """
import signal, sys
from tickwork import Game, Time

def stop(time: Time):
    if time.tick == 2:
        for name in sys.argv[2:]:
            signal.raise_signal(getattr(signal, name))

signal.signal(signal.SIGHUP, signal.SIG_DFL)
game = Game(size=(16, 16), tick_rate=2000, renderer="sdl")
game.add_system(stop)
game.on_quit(lambda: game.save(sys.argv[1]))
game.run(ticks=500)
"""


@pytest.fixture
def game():
    return Game(size=(16, 16), tick_rate=2000, renderer="sdl")


def ctrl_c():
    signal.raise_signal(signal.SIGINT)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129)])
def test_the_tick_ends_and_the_game_saves(game, tmp_path, name, status):
    env = {**os.environ, "SDL_VIDEODRIVER": "dummy", "TICKWORK_NUMBA": "0"}
    command = sys.executable, "-c", GAME, tmp_path / "auto", name
    done = subprocess.run(command, env=env, capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (status, b"")
    game.load(tmp_path / "auto")
    assert game.resource(Time).tick == 3


def test_a_second_ctrl_c_aborts(game):
    done = []
    game.add_system(ctrl_c, lambda: done.append(1), lambda: ctrl_c(), lambda: done.append(2))
    game.on_quit(lambda: done.append(3))
    with pytest.raises(KeyboardInterrupt):
        game.run()
    assert done == [1]
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_ctrl_c_does_not_cut_the_autosave_short(game):
    done = []
    game.on_quit(lambda: (ctrl_c(), done.append(1)))
    with pytest.raises(KeyboardInterrupt):
        game.run(ticks=1)
    assert done == [1]


def test_a_failed_save_does_not_cancel_it(game, tmp_path):
    (tmp_path / "file").touch()
    game.resource(Saves).folder = tmp_path / "file"
    game.add_system(ctrl_c, lambda: game.resource(Saves).save("quick"))
    with pytest.warns(UserWarning, match="not saved"), pytest.raises(KeyboardInterrupt):
        game.run()
    assert game.resource(Time).tick == 1


def test_the_programs_own_handler_is_left_to_it(game):
    had = []
    before = signal.signal(signal.SIGINT, lambda *_: had.append(1))
    try:
        game.add_system(ctrl_c)
        game.run(ticks=3)
    finally:
        signal.signal(signal.SIGINT, before)
    assert had == [1, 1, 1]


def test_a_game_runs_in_another_thread(game):
    with ThreadPoolExecutor() as pool:
        pool.submit(game.run, ticks=2).result()
    assert game.resource(Time).tick == 2
