"""No command overwrites its own input, or a file of another kind."""

import json
import os
import tempfile
from pathlib import Path

import pygame
import pytest
from PIL import Image

from tickwork import Game

RUN = "run counter.py --headless --ticks 2"


@pytest.fixture
def project(cli, write_game, tmp_path):
    """A game with art, sheets, a map, a save and a recording. Gives what every file holds."""
    (tmp_path / "art").mkdir()
    for name in "hero.png", "late.png", "hero.gif", "late.gif", "art/unused.png":
        Image.new("RGB", (4, 4), "red").save(name)
    frames = {"a": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}}
    sheet = {"frames": frames, "meta": {"image": "hero.png"}}
    Path("hero.json").write_text(json.dumps(sheet), encoding="utf-8")
    Path("cave.tmx").write_text(
        '<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4">'
        '<tileset firstgid="1" name="t" tilewidth="4" tileheight="4" tilecount="1" columns="1">'
        '<image source="hero.png" width="4" height="4"/></tileset>'
        '<layer name="l" width="1" height="1"><data encoding="csv">1</data></layer></map>',
        encoding="utf-8",
    )
    game = write_game(
        on_build="game.assets.add('a', 'hero.json'); game.assets.add('b', 'hero.gif')",
        each_tick="game.assets.add('c', 'late.png'); game.assets.add('d', 'late.gif')",
    )
    source = game.read_text(encoding="utf-8").replace("Game(size", "Game(assets='art', size")
    game.write_text(source, encoding="utf-8")
    for name in "caves.save", "caves.dat", "save.png":
        Game().save(name)
    assert cli(f"{RUN} --record tape.gif").status == 0
    os.link("hero.png", "twin.png")
    os.link("art/unused.png", "spare.png")
    for name in "notes.png", "notes.gif":
        Path(name).write_text("The ending: it was the butler.", encoding="utf-8")
    return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("view hero.json --screenshot hero.png", "hero.png"),
        ("view hero.json --screenshot twin.png", "hero.png"),
        ("view cave.tmx --screenshot hero.png", "hero.png"),
        ("view hero.png --screenshot hero.png", "hero.png"),
        (f"{RUN} --screenshot hero.png", "hero.png"),
        (f"{RUN} --screenshot hero.png --watch", "hero.png"),
        (f"{RUN} --screenshot late.png", "late.png"),
        (f"{RUN} --screenshot art/unused.png", "unused.png"),
        (f"{RUN} --screenshot spare.png", "unused.png"),
        (f"{RUN} --screenshot save.png", "save.png"),
        (f"{RUN} --screenshot notes.png", "notes.png"),
        (f"{RUN} --gif notes.gif", "notes.gif"),
        (f"{RUN} --gif hero.gif", "hero.gif"),
        (f"{RUN} --gif late.gif", "late.gif"),
        (f"{RUN} --record caves.save", "caves.save"),
        (f"{RUN} --record caves.dat", "caves.dat"),
        (f"{RUN} --record hero.json", "hero.json"),
        (f"{RUN} --record new.png --screenshot new.png", "new.png"),
        ("replay counter.py tape.gif --headless --gif tape.gif", "tape.gif"),
        ("replay counter.py tape.gif --headless --screenshot hero.png", "hero.png"),
        ("bench counter.py --ticks 1 --plot hero.png", "hero.png"),
        ("bench counter.py --ticks 1 --plot late.png", "late.png"),
    ],
)
def test_it_is_refused_and_every_file_is_as_it_was(cli, project, line, named):
    done = cli(line)
    assert (done.status, named in done.err) == (2, True)
    assert {path: path.read_bytes() for path in project} == project


def test_an_earlier_output_is_replaced(cli, write_game):
    write_game()
    Path("end.png").touch()  # as `mktemp` leaves it
    for ticks in 2, 9:
        line = f"run counter.py --headless --ticks {ticks} --screenshot end.png --record tape"
        assert cli(line).status == 0
    assert pygame.image.load("end.png").get_at((10, 4))[:3] == (255, 0, 0)
    assert cli("replay counter.py tape --headless").ticks == 9
    assert not list(Path().glob("*crash*"))


def test_the_recording_of_each_crash_is_kept(cli, write_game):
    write_game(each_tick="1 / (tally.ticks - 5)")
    crashes = []
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            cli("run counter.py --headless --record bug.replay")
        crashes.append(Path("bug.replay").read_bytes())
    assert "bug-crash-2.replay" in cli(f"{RUN} --record bug.replay").out
    assert [Path(f"bug-crash-{n}.replay").read_bytes() for n in (1, 2)] == crashes


def test_a_folder_that_denies_new_files_is_asked_once(cli, write_game, monkeypatch):
    """On Windows `os.access` says yes to any folder, and `tempfile` then tries for hours."""
    tries = []

    def denied(path, mode):
        tries.append(path)
        raise PermissionError(13, "Access is denied")

    write_game()
    monkeypatch.setattr(tempfile, "TemporaryFile", None)
    monkeypatch.setattr("tickwork.core.atomic.open", denied, raising=False)
    done = cli(f"{RUN} --gif new.gif")
    assert done.status and "Access is denied" in done.err and len(tries) == 1
