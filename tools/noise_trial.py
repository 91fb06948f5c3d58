"""How far `tickwork bench --against` can be trusted on a busy machine.

    python tools/noise_trial.py [--times 20] [--busy 2] [--jobs 1]

While some processes spin, it checks a small game against its last commit: so many times unchanged,
and as many with one system doing 30% more work. docs/benchmarking.md has the outcome.
"""

import argparse
import contextlib
import io
import json
import os
import subprocess
import sys
import time
from multiprocessing import Pool
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tickwork.cli import main as tickwork

GAME = """
import numpy as np
from tickwork import Game, Packed, Position, Time, Velocity, World

class Worker(Packed):
    hunger: float = 0

def steer(world: World):
    with world.columns(Position, Velocity) as (p, v):
        v.x -= np.sign(p.x - 320)

def think(world: World):
    _, at = world.first(Position)
    sum(min(abs(at.x - goal), abs(at.y - goal)) for goal in range({goals}))

def eat(world: World):
    for _, worker in world.query(Worker):
        worker.hunger += 1

def mealtime(time: Time):
    return time.tick % 4 == 0

def build():
    game = Game()
    game.world.spawn_many(200, Worker(), Position(), Velocity(30, 20))
    game.add_system(steer, think)
    game.add_system(eat, when=mealtime)
    return game
"""
GOALS = {"unchanged": 200, "30% slower": 260}


def repository(folder: Path, goals: int) -> str:
    """Commits the game, and leaves a version with this many goals in the working tree."""
    folder.mkdir()
    game = folder / "game.py"
    game.write_text(GAME.format(goals=GOALS["unchanged"]), encoding="utf-8")
    author = "-c user.name=Trial -c user.email=trial@example.invalid -c commit.gpgsign=false"
    for command in "init -q", "add .", f"{author} commit -qm Game":
        subprocess.run(["git", *command.split()], cwd=folder, check=True)
    game.write_text(GAME.format(goals=goals), encoding="utf-8")
    return str(game)


def check(game: str) -> tuple[int, Any]:
    """The command's exit status, and its comparison."""
    with contextlib.redirect_stdout(io.StringIO()) as out:
        status = tickwork(["bench", game, "--against", "HEAD", "--no-draw", "--json"])
    return status, json.loads(out.getvalue())["comparisons"][0]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--times", type=int, default=20)
    parser.add_argument("--busy", type=int, default=2, help="processes that spin")
    parser.add_argument(
        "--jobs", type=int, default=1, help="checks at once, which adds to the noise"
    )
    options = parser.parse_args()
    start, passed, named = time.monotonic(), 0, 0
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        games = [repository(folder / str(goals), goals) for goals in GOALS.values()]
        for _ in range(options.busy):
            spinner = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while 1: 0"]))
            stack.callback(spinner.kill)
        checks = stack.enter_context(Pool(options.jobs)).imap(check, games * options.times)
        for case, (status, found) in zip([*GOALS] * options.times, checks, strict=True):
            changes = {each["name"]: each for each in found["changes"]}
            think = changes["think"]
            passed += case == "unchanged" and status == 0
            named += case != "unchanged" and status == 1 and think["verdict"] == "slower"
            others = {name: c["verdict"] for name, c in changes.items() if c["verdict"] != "same"}
            print(
                "{:<11} think {ratio:.2f} ({low:.2f} to {high:.2f}),".format(case, **think),
                f"{think['old_ms']:.3f} of {changes['whole tick']['old_ms']:.3f} ms,",
                f"{found['runs']} runs, exit {status}, {others}",
                flush=True,
            )
    print(f"Unchanged: passed {passed} of {options.times}.")
    print(f"30% slower: named {named} of {options.times}.")
    print(f"{os.cpu_count()} cores, {options.busy} spinning, {time.monotonic() - start:.0f} s.")
    return int(passed < options.times or named < 0.95 * options.times)


if __name__ == "__main__":
    sys.exit(main())
