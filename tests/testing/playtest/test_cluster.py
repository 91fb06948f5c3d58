import os
import signal

import psutil
import pygame
import pytest

from tickwork.testing import playtest

pytestmark = pytest.mark.slow

GAME = """
import os
from pathlib import Path
from tickwork import Game, Input, Position, Sprite, World
import rules

def walk(world: World, keys: Input):
    _, at = world.single(Position)
    at.x += 8 * keys.pressed("right")
    assert at.x < rules.EDGE

def build():
    here = Path(__file__).parent
    with open({log!r}, "a") as log:
        print(here, *sorted(set(os.listdir(here)) - {{"__pycache__"}}), file=log)
    game = Game(size=(64, 8), assets="../art")
    game.world.spawn(Position(0, 4), Sprite("dot"))
    game.add_system(walk)
    return game
"""


def listeners():
    processes = [me := psutil.Process(), *me.children(recursive=True)]
    return {c.laddr.ip for p in processes for c in p.net_connections() if c.status == "LISTEN"}


def test_two_workers_are_sent_the_game_and_one_may_die(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setenv("TICKWORK_NUMBA", "0")
    for name in "code", "art":
        (tmp_path / name).mkdir()
    game, log = tmp_path / "code/game.py", tmp_path / "log"
    game.write_text(GAME.format(log=str(log)), encoding="utf-8")
    (tmp_path / "code/rules.py").write_text("EDGE = 40", encoding="utf-8")
    (tmp_path / "code/.env").write_text("secret", encoding="utf-8")
    pygame.image.save(pygame.Surface((2, 2)), tmp_path / "art/dot.png")
    options = {"ticks": 8000, "out": tmp_path / "found"}

    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
        local_directory=str(tmp_path / "dask"),
    ) as cluster:
        assert listeners() == {"127.0.0.1"}
        doomed = [cluster.workers[0].pid]

        def kill_one(line):
            if doomed and "1 fault" in line and len(copies()) == 2:
                os.kill(doomed.pop(), signal.SIGTERM)

        def copies():
            lines = log.read_text(encoding="utf-8").splitlines()
            return {line for line in lines if line.startswith(str(tmp_path / "dask"))}

        there = playtest(game, cluster=cluster.scheduler_address, progress=kill_one, **options)

    here = playtest(game, **options)
    assert not doomed and all(line.endswith("code game.py rules.py") for line in copies())
    assert len(there.faults) == 1 and there.faults[0].recording.exists()
    assert (there.faults, there.ticks, there.discoveries) == (
        here.faults,
        here.ticks,
        here.discoveries,
    )
