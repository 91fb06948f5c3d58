import json
from dataclasses import replace

import esper
import numpy as np
import pytest

from tickwork import Game, PhysicsSolve, TickworkError, kernels
from tickwork.testing import peers
from tickwork.testing.peers import catalogue, race
from tickwork.testing.peers.race import Race, Side
from tickwork.testing.peers.workload import Target

WORKLOADS = {workload.name: workload for workload in catalogue.WORKLOADS}


def tiny(name, **changes):
    workload = WORKLOADS[name]
    if name.startswith("action"):
        return replace(workload, count=30, warm_up=0, **changes)
    return replace(workload, count=min(workload.count, 300), **changes)


@pytest.fixture
def bench(monkeypatch, capsys):
    """Runs some workloads in place of the real ones, and gives the status, output and errors."""

    def run(*workloads, names=(), ticks=2, as_json=True):
        monkeypatch.setattr("gc.unfreeze", lambda: None)  # or each run would walk pytest's objects
        monkeypatch.setattr(catalogue, "WORKLOADS", workloads)
        status = peers.run(names, as_json=as_json, ticks=ticks)
        out, err = capsys.readouterr()
        return status, json.loads(out)["peers"] if as_json else out, err

    return run


@pytest.fixture
def scripted(monkeypatch):
    """Makes a race on a pretend clock, whose sides take the milliseconds that they are given."""
    now = [0.0]
    monkeypatch.setattr("tickwork.testing.benchmark.clock.now", lambda: now[0])

    def side(milliseconds, log, mark):
        def tick():
            now[0] += milliseconds / 1000
            log.append(mark)

        return Side(tick, lambda: {"ticks": np.array([log.count(mark)])})

    def make(ours, theirs, target, log=None):
        log = [] if log is None else log
        return Race(
            name="toy",
            scene="{count} toys",
            peer="other",
            count=1000,
            renderer="sdl",
            target=target,
            ours=lambda count, renderer: side(ours, log, "o"),
            theirs=lambda count: side(theirs, log, "t"),
            turn=2,
            warm_up=1,
        )

    return make


LONG = "bricks-demo-sdl", "memory-sdl", "gpu-1m", "gpu-200k", "gpu-changing-200k"


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name in LONG)) for name in WORKLOADS]
)
def test_each_workload_ends_as_its_peer_does(bench, name, request):
    if WORKLOADS[name].renderer != "sdl" and not kernels.available():
        pytest.skip("needs Numba")
    if WORKLOADS[name].renderer == "gpu":
        request.getfixturevalue("opengl")
    if name == "map-load":
        pytest.importorskip("pytmx")
    before = esper.current_world
    ticks = {
        "start": 1,
        "map-load": 1,
        "spawn": 2,
        "hand-sdl": 2,
        "effect": 2,
        "action-sdl": 5,
        "action-lit-sdl": 5,
        "action-bloom": 5,
        "bricks-sdl": 2500,
        "bricks-demo-sdl": 1200,
    }.get(name, 30)
    status, (row,), err = bench(tiny(name), ticks=ticks)
    assert (status, err, row["figures"]["differences"]) == (0, "", [])
    assert row["figures"]["compared"] or name.startswith(("start", "memory"))
    assert row["ratio"] is not None
    assert esper.current_world == before


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("move-numpy", ["positions"]),
        ("churn-numpy", ["positions"]),
        ("pile", ["positions"]),
        ("swarm-sdl", ["picture", "positions"]),
        ("rotating-sdl", ["angles", "picture"]),
        ("bricks-sdl", ["picture", "positions"]),
    ],
)
def test_an_engine_that_skips_its_work_fails(bench, monkeypatch, name, parts):
    step = Game.step

    def lazy(game, *arguments, **options):
        if any(isinstance(system, PhysicsSolve) for system in game.systems):
            game.remove_system(PhysicsSolve)
        step(game, *arguments, **options)

    monkeypatch.setattr(Game, "step", lazy)
    status, (row,), err = bench(tiny(name))
    assert (status, row["ratio"], row["met"]) == (1, None, None)
    assert [line.split(":")[0] for line in row["figures"]["differences"]] == parts
    assert f"{name} did not end in the same state" in err


@pytest.mark.parametrize("part", ["frames", "picture", "positions"])
def test_one_wrong_number_fails(bench, part):
    def spoilt(count):
        side = WORKLOADS["swarm-sdl"].theirs(count)

        def state():
            parts = side.state()
            parts[part].flat[-1] += 1
            return parts

        return replace(side, state=state)

    status, out, err = bench(tiny("swarm-sdl", theirs=spoilt), as_json=False)
    assert status == 1 and "DIFFERS" in out and f"{part}: 1 of" in err


@pytest.mark.parametrize(
    ("theirs", "same"),
    [
        ({"x": [1.05]}, True),
        ({"x": [1.2]}, False),
        ({"x": [np.nan]}, False),
        ({"x": [1, 1]}, False),
        ({}, False),
    ],
)
def test_states_agree_only_within_their_tolerance(theirs, same):
    theirs = {part: np.array(values) for part, values in theirs.items()}
    assert (race.differences({"x": np.ones(1)}, theirs, {"x": 0.1}) == []) is same


@pytest.mark.parametrize(
    ("target", "ratio", "met"),
    [
        (Target(3, "faster"), 4, True),
        (Target(5, "faster"), 4, False),
        (Target(0.3, "cost"), 0.25, True),
        (Target(0.2, "cost"), 0.25, False),
        (Target(3, "amount"), 0.25, True),
        (Target(1, "amount"), 0.25, False),
        (Target(None, "cost"), 0.25, None),
    ],
)
def test_the_ratio_is_judged_against_the_target(bench, scripted, target, ratio, met):
    status, (row,), _ = bench(scripted(2, 8, target), ticks=100)
    figures = row["figures"]
    assert (status, row["met"]) == (0, met)
    measured = figures["ours"], figures["theirs"], figures["p99_over_median"], row["ratio"]
    assert measured == pytest.approx((2, 8, 1, ratio))


def test_the_sides_take_turns(bench, scripted):
    log = []
    bench(scripted(2, 8, Target(1, "faster"), log), ticks=3)
    assert "".join(log) == "ot" + "ooottt" + "ttoo"


def test_the_table(bench, scripted):
    _, out, _ = bench(scripted(2, 8, Target(5, "faster")), as_json=False)
    assert "toy: 1,000 toys" in out
    assert "toy other 2.000 8.000 4.00 >= 5 NO" in " ".join(out.split())


def test_rows_that_need_numba_are_skipped_without_it(bench, monkeypatch):
    monkeypatch.setattr(kernels, "available", lambda: False)
    status, out, _ = bench(tiny("move"), tiny("move-numpy"), as_json=False)
    skipped = [line.split()[0] for line in out.splitlines() if line.endswith("skipped")]
    assert (status, skipped) == (0, ["move*"])


def test_names_choose_rows(bench):
    _, rows, _ = bench(tiny("script"), tiny("spawn"), names=["spawn", "spawn"])
    assert [row["name"] for row in rows] == ["spawn"]


@pytest.mark.parametrize(("name", "hint"), [("swram", "did you mean 'swarm'"), ("?", "move, ")])
def test_an_unknown_name_is_an_error(capsys, name, hint):
    with pytest.raises(TickworkError, match=hint):
        peers.run(["move", name], as_json=False, ticks=1)
    assert not capsys.readouterr().out


def test_names_are_unique():
    assert len(WORKLOADS) == len(catalogue.WORKLOADS)
