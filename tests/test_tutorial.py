"""The tutorial's game: each of its steps runs, and the finished file is the game it describes."""

import re
import sys
import types
from pathlib import Path

import pytest

from tickwork import Position, Saves, Velocity
from tickwork.testing import Script, play

DOCS = Path(__file__).parent.parent / "docs"
BLOCKS = re.findall(r"(?s)```python\n(.*?)```", (DOCS / "tutorial.md").read_text(encoding="utf-8"))
FIRST_BUILD, GAME = BLOCKS[2], BLOCKS[:2] + BLOCKS[3:-1]

pytestmark = pytest.mark.filterwarnings("error")


def module_of(blocks, monkeypatch):
    monkeypatch.setitem(sys.modules, "asteroids", module := types.ModuleType("asteroids"))
    exec("\n".join(blocks), vars(module))
    return module


def test_the_finished_file_is_the_blocks():
    assert (DOCS / "asteroids.py").read_text(encoding="utf-8").endswith("\n\n".join(GAME))


@pytest.mark.parametrize("count", range(2, len(GAME)))
def test_each_step_plays(count, monkeypatch):
    step = module_of([*GAME[:count], FIRST_BUILD], monkeypatch)
    game = step.build()
    game.renderer = "sdl"
    for name, add in vars(step).items():
        if name.startswith("add_") and name != "add_ship":
            add(game)
    play(game, Script().tap("enter").hold("up", "space", ticks=20), draw=True)
    assert game.world.single(step.Ship, Position)[2].y < step.HEIGHT / 2 - 10


def test_a_whole_game_with_a_pause_a_save_and_a_second_go(monkeypatch, tmp_path):
    a = module_of(GAME, monkeypatch)
    game = a.build()
    game.resource(Saves).folder = tmp_path
    score, random = game.resource(a.Score), game.resource(a.Random)

    def rock_at(y):
        game.world.spawn(a.rock(3, a.WIDTH / 2, y, random), Velocity())

    play(game, Script().tap("f9").tap("enter").tap("f5"))
    rock_at(150)
    play(game, Script().tap("space").wait(20).tap("p"))
    assert (game.world.name, score.points) == ("pause", 20)
    play(game, Script().tap("p").tap("f9"))
    assert (game.world.name, score.points, game.resource(a.Best).points) == ("main", 0, 20)

    rock_at(a.HEIGHT / 2)
    game.step(250)
    assert score.lives == 2 and game.world.count(a.Ship, a.Shield) == 1
    game.step(450)
    assert (game.world.name, score.lives) == ("over", 0)
    play(game, Script().tap("enter").wait(1))
    assert (game.world.count(a.Rock), score.lives, game.resource(a.Best).points) == (4, 3, 20)
