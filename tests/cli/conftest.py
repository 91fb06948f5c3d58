import sys
from types import SimpleNamespace

import pytest

from tickwork.cli import main

COUNTER = """
from __future__ import annotations
from dataclasses import dataclass
from tickwork import Game, Position, Sprite, Velocity

@dataclass
class Tally:
    ticks: int = 0

def tell(tally: Tally, game: Game):
    tally.ticks += 1
    print("tick", tally.ticks)
    {each_tick}

def build({parameters}):
    game = Game(size=(64, 8), renderer="sdl")
    game.world.spawn(Position(1, 4), Velocity(60, 0), Sprite.box(2, 2, "red"))
    game.add_resource(Tally())
    game.add_system(tell)
    {on_build}
    return game
"""


@pytest.fixture
def write_game(tmp_path):
    """Writes a game that prints each tick and moves a red dot one pixel a tick."""

    def write(name="counter.py", *, each_tick="", parameters="", on_build=""):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(
            COUNTER.format(each_tick=each_tick, parameters=parameters, on_build=on_build),
            encoding="utf-8",
        )
        return path

    return write


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command line in this process, from an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(line):
        try:
            status = main(line.split())
        except SystemExit as exit:
            status = exit.code
        out, err = capsys.readouterr()
        ticks = sum(line.startswith("tick ") for line in (out + err).splitlines())
        return SimpleNamespace(status=status, out=out, err=err, ticks=ticks)

    yield run
    for name, module in list(sys.modules.items()):
        if str(tmp_path) in str(vars(module).get("__file__") if module else ""):
            del sys.modules[name]


@pytest.fixture
def write_timed_game(write_game, monkeypatch):
    """Writes a game whose `work` takes `ms`, an expression, on a clock that nothing else moves."""
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # a rewrite may keep the size and date
    clock = SimpleNamespace(now=0.0, builds=0)

    def read():
        return clock.now

    read.clock = clock
    monkeypatch.setattr("time.perf_counter", read)

    def write(ms, *, on_build="pass", name="counter.py"):
        lines = [
            "import time",
            "clock = time.perf_counter.clock",
            "clock.builds += 1",
            "def work(tally: Tally):",
            f"    clock.now += ({ms}) / 1000",
            "game.add_system(work)",
            on_build,
        ]
        write_game(name, parameters="count=1", on_build="\n    ".join(lines))
        return clock

    return write
