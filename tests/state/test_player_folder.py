"""Who gets the player's own folder, and who a temporary one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tickwork import Game, Saves

GAME = """
from dataclasses import dataclass
from tickwork import Game, Saves
from tickwork.testing import Script, assert_no_hidden_state, listen, play

@dataclass
class Best:
    points: int = 0

def autosave(saves: Saves, best: Best):
    best.points += 1
    saves.save("auto")

def build():
    game = Game("Caves", size=(16, 16), renderer="sdl")
    game.add_resource(Best(), persist=True)
    game.add_system(autosave)
    return game
"""

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="moves the folder by XDG_DATA_HOME")


@pytest.fixture
def python(tmp_path):
    """Runs Python outside any test, for a player whose data is in `tmp_path / "home"`."""
    (tmp_path / "caves.py").write_text(GAME, encoding="utf-8")

    def run(*arguments, **more):
        env = {name: value for name, value in os.environ.items() if "PYTEST" not in name}
        env |= {"XDG_DATA_HOME": str(tmp_path / "home"), **more}
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def stored(tmp_path):
    return {path.name for path in (tmp_path / "home").rglob("*") if path.is_file()}


@on_linux
def test_scripts_keep_away_until_a_player_comes_and_a_program_saves_for_real(python, tmp_path):
    program = """
from caves import *
import os
home = os.environ["XDG_DATA_HOME"]
game = play(build(), Script().wait(2))
game.step()
assert "auto" in game.resource(Saves)
listen(build(), 2)
assert_no_hidden_state(build, Script().wait(2))
assert not os.path.exists(home)
build().step()
assert os.listdir(home + "/Caves/saves") == ["auto.save"]
game.run(ticks=1)
"""
    python("-c", program)
    assert {"auto.save", "persistent.data"} <= stored(tmp_path)


@on_linux
def test_commands_without_a_player_keep_away(python, tmp_path):
    lines = [
        "run caves.py --headless --ticks 2 --record tape",
        "run caves.py --headless --ticks 2 --watch",
        "run caves.py --ticks 2",  # which finds no display
        "replay caves.py tape --headless",
        "bench caves.py --ticks 1 --no-draw",
    ]
    in_build = GAME.replace(
        "    return game", "    game.resource(Saves).save('a')\n    return game"
    )
    (tmp_path / "caves.py").write_text(in_build, encoding="utf-8")
    python("-c", f"from tickwork.cli import main\nassert not any(main(a.split()) for a in {lines})")
    assert not stored(tmp_path)


@on_linux
@pytest.mark.parametrize("runner", ["pytest", "unittest"])
def test_each_of_a_makers_tests_has_an_empty_folder(python, tmp_path, runner):
    tests = """
import unittest
from caves import *

class Saving(unittest.TestCase):
    def setUp(self):
        assert "auto" not in build().resource(Saves)
        build().step()

    def test_one(self):
        assert "auto" in build().resource(Saves)
        build().run(ticks=1)

    test_two = test_one
"""
    (tmp_path / "test_caves.py").write_text(tests, encoding="utf-8")
    python("-m", runner, "test_caves.py", PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    assert not stored(tmp_path)


@on_linux
def test_a_program_that_a_test_starts_keeps_away_and_leaves_nothing(python, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()  # so that the home is not a temporary one
    inherited = {"PYTEST_CURRENT_TEST": "test_it (call)", "TMPDIR": str(temporary)}
    python("-c", "from caves import *; build().step()", **inherited)
    assert not stored(tmp_path) and not list(temporary.iterdir())


@on_linux
def test_untitled_scripts_have_their_own_data_and_inherit_what_they_shared(python, tmp_path):
    (shared := tmp_path / "home/Tickwork/saves").mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "fixtures/format-1/sample.save", shared / "old.save")
    script = """
import sys
from tickwork import Game, Saves
saves = Game(size=(8, 8), renderer="sdl").resource(Saves)
print(*sorted(slot.name for slot in saves.slots() if not slot.problem))
saves.save(sys.argv[1])
saves.delete("old")
"""
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "main.py").write_text(script, encoding="utf-8")
    assert python("a/main.py", "first") == python("b/main.py", "second") == "old\n"
    assert python("b/../a/main.py", "third") == "first\n"
    assert os.listdir(shared) == ["old.save"]


def test_a_folder_that_is_set_is_used_even_in_a_test(tmp_path):
    (saves := Game(size=(8, 8), renderer="sdl").resource(Saves)).folder = tmp_path
    saves.save("quick")
    assert os.listdir(tmp_path) == ["quick.save"]
