"""The tutorial's game: each of its steps runs, and the finished file is the game it describes."""

import re
import sys
import types
from pathlib import Path

import pytest

from tickwork import Game, Position, Saves, Velocity
from tickwork.testing import Script, play

DOCS = Path(__file__).parent.parent / "docs"
*STEPS, (TESTS,) = [
    re.findall(r"(?s)```python\n(.*?)```", step)
    for step in re.split(r"\n## \d\. ", (DOCS / "tutorial.md").read_text(encoding="utf-8"))[1:]
]

pytestmark = pytest.mark.filterwarnings("error")


def source_after(step):
    """The reader's file: each later block goes above `build`, and each lone line into it."""
    *blocks, build = STEPS[0]
    for block, line in STEPS[1:step]:
        blocks.append(block)
        build = build.replace("    return game", line + "    return game")
    return "\n\n".join([*blocks, build])


def module_after(step, monkeypatch):
    monkeypatch.setitem(sys.modules, "asteroids", module := types.ModuleType("asteroids"))
    exec(source_after(step), vars(module))
    return module


def test_the_finished_file_is_the_blocks():
    assert (DOCS / "asteroids.py").read_text(encoding="utf-8").endswith(source_after(6))


def test_python_starts_the_game_from_the_first_step(monkeypatch):
    started = []
    monkeypatch.setattr(Game, "run", lambda game: started.append(game))
    exec(source_after(1), {"__name__": "__main__"})
    assert len(started) == 1


@pytest.mark.parametrize("step", range(1, 7))
def test_each_step_plays(step, monkeypatch):
    a = module_after(step, monkeypatch)
    game = a.build()
    game.renderer = "sdl"
    play(game, Script().tap("enter").hold("up", "space", ticks=20), draw=True)
    assert game.world.single(a.Ship, Position)[2].y < a.HEIGHT / 2 - 10


def test_enter_works_as_soon_as_the_screen_offers_it(monkeypatch):
    a = module_after(4, monkeypatch)
    game = a.build()
    game.step()
    game.resource(a.Score).lives = 1
    game.world.spawn(a.rock(3, a.WIDTH / 2, a.HEIGHT / 2, game.resource(a.Random)))
    play(game, Script().until(lambda game: game.world.name == "over").tap("enter"))
    assert (game.world.name, game.resource(a.Score).lives) == ("main", 3)


def test_the_readers_own_tests_pass(monkeypatch):
    module_after(6, monkeypatch)
    exec(TESTS, names := {})
    names["test_shooting_scores"]()
    names["test_a_save_holds_everything"]()


def test_a_whole_game_with_a_pause_a_save_and_a_second_go(monkeypatch, tmp_path):
    a = module_after(6, monkeypatch)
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
