import subprocess
import sys

import pygame
import pytest


def dot(path):
    picture = pygame.image.load(path)
    return [x for x in range(64) if picture.get_at((x, 4))[:3] == (255, 0, 0)]


@pytest.mark.parametrize("ticks", [0, 7])
def test_headless_runs_exactly_the_ticks_asked_for(cli, write_game, ticks):
    write_game()
    done = cli(f"run counter.py --headless --ticks {ticks} --screenshot out.png")
    assert (done.status, done.ticks) == (0, ticks)
    assert dot("out.png") == [ticks, ticks + 1]


def test_another_function_than_build_can_be_named(cli, write_game):
    write_game()
    with open("counter.py", "a", encoding="utf-8") as file:
        file.write("\ndef later():\n    game = build()\n    game.step(5)\n    return game\n")
    assert cli("run counter.py:later --headless --ticks 2 --screenshot out.png").status == 0
    assert dot("out.png") == [7, 8]


def test_quitting_ends_a_headless_run(cli, write_game, tmp_path):
    write_game(each_tick="if tally.ticks == 4: game.quit()")
    assert cli("run counter.py --headless").ticks == 4
    assert list(tmp_path.glob("*.png")) == []


def test_without_a_display_it_says_so_times_the_systems_and_writes_a_picture(
    cli, write_game, tmp_path
):
    write_game()
    done = cli("run counter.py")
    assert (done.status, done.ticks) == (0, 300)
    for words in "no display", "tell ", "Draw ", str(tmp_path / "tickwork-counter.png"):
        assert words in done.out
    assert pygame.image.load("tickwork-counter.png").get_size() == (64, 8)


def test_a_windowed_run_stops_on_time_and_can_be_photographed(write_game, xvfb, tmp_path):
    game = write_game(each_tick="import pygame; assert pygame.display.get_driver() == 'x11'")
    command = [sys.executable, "-m", "tickwork", "run", game, "--ticks=7", "--screenshot=out.png"]
    out = subprocess.check_output(command, env=xvfb, cwd=tmp_path, encoding="utf-8", timeout=60)
    assert "headless" not in out
    assert dot(tmp_path / "out.png") == [7, 8]


def test_a_file_imports_its_siblings_and_they_can_import_it(cli, write_game):
    path = write_game("far/counter.py", on_build="import rules; assert rules.Tally is Tally")
    (path.parent / "rules.py").write_text("from counter import Tally", encoding="utf-8")
    assert cli("run far/counter.py --headless --ticks 1").ticks == 1


@pytest.mark.parametrize(
    ("file", "target"),
    [("games/counter.py", "games.counter"), ("json.py", "json.py"), ("a-b.c.py", "a-b.c.py")],
)
def test_modules_and_awkward_file_names_run(cli, write_game, file, target):
    write_game(file)
    assert cli(f"run {target} --headless --ticks 2").ticks == 2
    assert hasattr(sys.modules["json"], "dumps")


def test_the_seed_reaches_build(cli, write_game):
    write_game(parameters="seed=5", on_build="print('seed', seed)")
    assert "seed 0" in cli("run counter.py --headless --ticks 0 --seed 0").out
    assert "seed 5" in cli("run counter.py --headless --ticks 0").out


def test_the_renderer_can_be_forced(cli, write_game):
    pytest.importorskip("numba")
    write_game(each_tick="print('using', game.renderer)")
    assert "using compiled" in cli("run counter.py --headless --ticks 1 --renderer compiled").out


@pytest.mark.parametrize(
    ("game", "arguments", "message"),
    [
        ({}, "conter.py", "did you mean 'counter.py'"),
        ({}, "no.such.module", "no file or module 'no.such.module'"),
        ({}, "swarm", "tickwork demo swarm"),
        ({}, "json", "json has no build()"),
        ({"name": "counter.txt"}, "./counter.txt", "not a Python file"),
        ({}, "counter.py --seed 1", "build takes no seed"),
        ({"parameters": "level"}, "counter.py", "'level'"),
        ({"on_build": "return"}, "counter.py", "must return a Game, not None"),
        ({}, "counter.py --screenshot out.gif", "ends in .png"),
        ({}, "counter.py --screenshot nowhere/out.png", "no folder 'nowhere'"),
    ],
)
def test_a_mistake_is_one_line_before_anything_runs(cli, write_game, game, arguments, message):
    write_game(**game)
    done = cli(f"run {arguments} --headless")
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err
