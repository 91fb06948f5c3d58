"""A game that loops over a set of text, whose order Python draws afresh for each process."""

import os
import runpy
import subprocess
import sys

import pytest

from tickwork.testing import Script, assert_no_hidden_state, play

GAME = """
import os
from dataclasses import dataclass, field
from tickwork import Game, Position, World

@dataclass
class Progress:
    keys: set[str] = field(default_factory=lambda: set("abcdefghijkl"))

def build(order=list):
    if __name__ == "keys":
        os.environ["PYTHONHASHSEED"] = "42"  # which is too late to have any effect

    def show(world: World, progress: Progress):
        for number, key in enumerate(order(progress.keys)):
            world.spawn(Position(number, ord(key)))

    game = Game(size=(16, 16), renderer="sdl")
    game.add_resource(Progress())
    game.add_system(show)
    return game
"""


@pytest.fixture
def build(tmp_path):
    (tmp_path / "keys.py").write_text(GAME, "utf-8")
    return runpy.run_path(str(tmp_path / "keys.py"))["build"]


def test_the_commands_replay_it_and_a_test_is_told_why_it_cannot(build, tmp_path):
    def tickwork(line, seed):
        env = {**os.environ, "PYTHONHASHSEED": seed, "TICKWORK_NUMBA": "0"}
        command = sys.executable, "-m", "tickwork", *line.split(), "--headless"
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, check=True)

    tickwork("run keys.py --ticks 2 --record tape", "random")
    assert b"1 check agreed" in tickwork("replay keys.py tape", "7").stdout
    if os.environ.get("PYTHONHASHSEED") != "0":
        with pytest.raises(AssertionError, match=r"sorted.*PYTHONHASHSEED=0"):
            play(build(), tmp_path / "tape")


def test_it_is_found_in_one_process(build):
    with pytest.raises(AssertionError, match=r"differs in Position: .*sorted"):
        assert_no_hidden_state(build, Script().wait(2))
    assert_no_hidden_state(lambda: build(sorted), Script().wait(2))


@pytest.mark.parametrize("program", ["launch.py", "-"])
def test_a_program_that_calls_the_command_runs_once(build, tmp_path, program):
    source = b"from tickwork.cli import main\nprint('launching', flush=True)\nmain()"
    (tmp_path / "launch.py").write_bytes(source)
    line = ["run", "keys.py", "--ticks", "1", "--headless", "--record", "tape"]
    env = {**os.environ, "PYTHONHASHSEED": "random", "TICKWORK_NUMBA": "0"}
    options = {"cwd": tmp_path, "env": env, "input": source, "capture_output": True}
    done = subprocess.run([sys.executable, program, *line], check=True, **options)
    assert done.stdout.count(b"launching") == 1 and (tmp_path / "tape").exists()
