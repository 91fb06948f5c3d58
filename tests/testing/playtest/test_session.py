import dataclasses
import json
import os
import shlex
import signal
import subprocess
import sys

import faulty_games
import pytest

from tickwork import SaveError, TickworkError
from tickwork.testing import play, playtest

FILE = faulty_games.__file__
slow = pytest.mark.slow


@pytest.fixture(autouse=True)
def _quick_start(monkeypatch, tmp_path):
    monkeypatch.setenv("TICKWORK_NUMBA", "0")
    monkeypatch.chdir(tmp_path)


def timeless(report):
    return dataclasses.replace(report, seconds=0, slowest_ticks=[])


def test_each_fault_gets_one_short_recording_that_fails_again(cli, tmp_path):
    result = cli(f"playtest {FILE}:three_faults --ticks 4000 --out found --json")

    faults = {fault["message"].split(":")[0]: fault for fault in json.loads(result.out)["faults"]}
    assert result.status == 1
    assert len(list((tmp_path / "found").iterdir())) == 3
    # A tap takes two ticks, and the three faults need three taps, two and three.
    for error, taps in (AssertionError, 3), (SaveError, 2), (ZeroDivisionError, 3):
        fault = faults[error.__name__]
        assert fault["fresh"] and fault["ticks"] <= 2 * taps
        with pytest.raises(error):
            play(faulty_games.three_faults(), fault["recording"], draw=True)
    assert "purse.coins == 2" in faults["AssertionError"]["traceback"]
    watched = cli(" ".join(shlex.split(faults["SaveError"]["command"])[1:]) + " --headless")
    assert watched.status == 2 and "Purse.kept" in watched.err


def test_a_sound_game_is_covered_repeatably_and_leaves_no_files(tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    report = playtest(faulty_games.menus, ticks=2500, seed=1)

    assert not report.faults
    assert (report.rooms_reached, report.rooms_never_reached) == (["main", "shop"], ["attic"])
    assert report.widgets_never_reached[:2] == ["attic/Down", "main/Cheat"]
    assert {"main/Save", "main/Quit", "shop/Back"} <= {*report.widgets_reached}
    assert report.quits > 1 and {"a", "b", "q"} <= {*report.controls}
    assert report.slowest_ticks[0].ms >= report.slowest_ticks[-1].ms > 0
    assert "Rooms never reached: attic" in str(report)
    assert not list(tmp_path.iterdir()) and "a line" not in "".join(capfd.readouterr())
    assert timeless(playtest(faulty_games.menus, ticks=2500, seed=1, jobs=2)) == timeless(report)


@slow
def test_a_save_that_loads_differently():
    (fault,) = playtest(faulty_games.forgetful, ticks=1500).faults
    with pytest.raises(SaveError, match="differs in Hand"):
        play(faulty_games.forgetful(), fault.recording)


@slow
def test_a_game_that_can_never_be_saved():
    (fault,) = playtest(faulty_games.unsavable, ticks=10**9).faults
    assert (fault.kind, fault.recording) == ("save", None) and "Purse.kept" in fault.message


@slow
@pytest.mark.parametrize(
    ("build", "kind", "system"),
    [
        (faulty_games.hanging, "timeout", "wait_for_ever"),
        (faulty_games.crashing, "crash", "read_n"),
    ],
)
def test_a_worker_that_hangs_or_dies_hides_no_other_fault(build, kind, system):
    faults = {f.kind: f for f in playtest(build, ticks=6000, timeout=0.5, jobs=2).faults}
    assert faults.keys() == {kind, "exception"}
    assert system in faults[kind].message and faults[kind].recording.exists()
    with pytest.raises(AssertionError):
        play(build(), faults["exception"].recording)


@slow
def test_it_clicks_drags_and_types():
    faults = playtest(faulty_games.pointing, ticks=10_000).faults
    assert {fault.message.split()[-1] for fault in faults} == {"clicked", "dropped", "typed"}
    assert all(fault.recording for fault in faults)


@slow
def test_it_tries_the_words_in_the_games_code():
    (fault,) = playtest(faulty_games.password, ticks=4000).faults
    with pytest.raises(AssertionError):
        play(faulty_games.password(), fault.recording)


@slow
def test_a_fault_that_needs_the_global_random_numbers_repeats():
    (fault,) = playtest(faulty_games.dice, ticks=1500).faults
    with pytest.raises(AssertionError):
        play(faulty_games.dice(), fault.recording, draw=True)


@slow
def test_a_fault_from_hidden_state_has_no_recording(tmp_path):
    (fault,) = playtest(faulty_games.leaky, ticks=20_000).faults
    assert fault.recording is None and "global" in str(fault) and not list(tmp_path.iterdir())


@slow
def test_drifted_physics_is_recorded_from_a_snapshot():
    for seed in range(6):  # a fresh game may happen to fail too
        for fault in playtest(faulty_games.drifting, ticks=5000, seed=seed).faults:
            with pytest.raises(AssertionError, match=r"in system check"):
                play(faulty_games.drifting(), fault.recording)
            if not fault.fresh:
                return
    pytest.fail("every recording starts from a fresh game")


@slow
@pytest.mark.skipif(os.name == "nt", reason="signals a process group")
def test_ctrl_c_keeps_what_was_found(tmp_path):
    command = ["-m", "tickwork", "playtest", f"{FILE}:three_faults", "--seconds", "600", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, *command], start_new_session=True, **pipes) as process:
        next(line for line in process.stderr if "3 faults" in line)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    report = json.loads(out)
    assert process.returncode == 1 and report["interrupted"] and "Traceback" not in err
    assert len(report["faults"]) == len(list(tmp_path.glob("playtest/*.replay"))) == 3


@pytest.mark.parametrize(
    ("game", "options", "named"),
    [
        (lambda: None, {}, "top level"),
        (faulty_games.menus, {"seconds": -1}, "seconds"),
        (faulty_games.menus, {"timeout": 0}, "timeout"),
        (faulty_games.menus, {"jobs": 2, "cluster": "tcp://127.0.0.1:1"}, "jobs"),
        (faulty_games.menus, {"out": f"{FILE}/below"}, "below"),
        ("missing.py", {}, "missing.py"),
    ],
)
def test_mistakes_are_named(game, options, named):
    with pytest.raises(TickworkError, match=named):
        playtest(game, **options)


@slow
@pytest.mark.parametrize(
    ("source", "named"),
    [
        ("def build(): 1 / 0", r"ZeroDivisionError.*game\.py:1"),
        ("from tickwork.testing import playtest\nplaytest(__file__)", "__main__"),
    ],
)
def test_a_game_that_cannot_be_built(tmp_path, source, named):
    (tmp_path / "game.py").write_text(source, encoding="utf-8")
    with pytest.raises(TickworkError, match=named):
        playtest("game.py")
