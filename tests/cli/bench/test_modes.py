import json
import subprocess
import sys

import pytest

from tickwork.devtools import loading
from tickwork.testing.benchmark import machine, progress


def test_json_is_all_that_reaches_stdout(cli, write_game):
    write_game(on_build="print('hello')")
    done = cli("bench counter.py --ticks 5 --json")
    report = json.loads(done.out)
    (result,) = report["results"]
    assert (result["ticks"], done.ticks) == (5, 5 + result["warm_up"])
    assert (result["entities"], result["sprites"], result["bodies"]) == (1, 1, 0)
    names = " ".join(system["name"] for system in result["systems"])
    assert names == "Calc tell PhysicsSolve AnimTick Erase Draw Update Reap"
    assert report["machine"]["cpu"]
    assert report["machine"]["versions"]["esper"].startswith("3.")


def test_no_draw_leaves_out_the_picture(cli, write_game):
    write_game()
    words = cli("bench counter.py --ticks 5 --no-draw").out.split()
    assert {"tell", "Reap", "mean", "calls", "share", "worst", "p99", "numpy"} <= set(words)
    assert "Draw" not in words


def test_without_a_name_every_demo_is_measured_with_the_same_options(cli):
    results = json.loads(cli("bench --ticks 2 --no-draw --json").out)["results"]
    assert len(results) >= 3
    assert [(each["game"], each["ticks"], each["renderer"]) for each in results] == [
        (name, 2, None) for name in loading.demo_names()
    ]


def test_a_game_that_quits_in_the_warm_up_gives_no_figures(cli, write_game):
    write_game(each_tick="game.quit()")
    done = cli("bench counter.py")
    assert (done.status, done.out) == (2, "")
    assert "nothing was timed" in done.err


def test_peak_memory_is_in_bytes_and_remembers_what_was_freed():
    size = machine.peak_memory() + 20_000_000
    b"x" * size
    assert size <= machine.peak_memory() < 3 * size


def test_an_unreadable_cpu_name_falls_back_to_the_architecture(monkeypatch):
    def fail():
        raise OSError

    monkeypatch.setattr(machine, "_brand", fail)
    monkeypatch.setattr("platform.processor", lambda: "riscv64")
    assert machine.cpu_name() == "riscv64"


def test_peers_gets_its_options_and_gives_the_status(cli, monkeypatch):
    calls = []
    monkeypatch.setattr("tickwork.testing.peers.run", lambda *a, **k: calls.append((a, k)) or 1)
    assert (
        cli("bench --peers").status == cli("bench --peers move pile --ticks 5 --json").status == 1
    )
    assert calls == [
        (([],), {"as_json": False, "ticks": None}),
        ((["move", "pile"],), {"as_json": True, "ticks": 5}),
    ]


def test_the_keys_of_the_first_release_are_still_there(cli, write_game):
    write_game()
    (result,) = json.loads(cli("bench counter.py --ticks 20 --json").out)["results"]
    keys = "game tick_rate ticks warm_up renderer entities sprites bodies peak_memory_bytes"
    assert set(keys.split()) <= set(result)
    for timing in *result["systems"], result["tick"]:
        assert timing["median_ms"] <= timing["p99_ms"] and len(timing["slices_ms"]) == 10


def test_rows_can_be_told_apart_and_a_name_stays_text(cli, write_game):
    lines = (
        "tell.__name__ = ':smile:[red]'",
        "game.add_system(lambda: 1)",
        "game.add_system(lambda: 2)",
    )
    source = write_game(on_build="\n    ".join(lines)).read_text(encoding="utf-8")
    line = source.splitlines().index(f"    {lines[1]}") + 1
    out = cli("bench counter.py --ticks 1 --no-draw").out
    assert ":smile:[red]" in out
    assert f"<lambda> (counter.py:{line})" in out and f"<lambda> #2 (counter.py:{line + 1})" in out


def test_bricks_is_timed_in_play(cli):
    (result,) = json.loads(cli("bench bricks --ticks 60 --no-draw --json").out)["results"]
    assert {each["name"]: each["calls"] for each in result["systems"]}["smash"] == 60
    assert result["bodies"] > 10


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("speed=2.5", "2.5"),
        ("speed=1_000", "1000"),
        ("fast=false", "False"),
        ("level=7", "'7'"),
        ("level=a=b", "'a=b'"),
        ("other=(1,2)", "(1, 2)"),
        ("other=caves", "'caves'"),
    ],
)
def test_a_setting_is_read_as_its_parameter_wants(cli, write_game, setting, value):
    name = setting.partition("=")[0]
    parameters = "speed=1, fast=True, level='a', other=None"
    write_game(parameters=parameters, on_build=f"print(repr({name}))")
    assert cli(f"bench counter.py:build --ticks 1 --no-draw --set {setting}").err.startswith(
        f"{value}\n"
    )


def test_two_files_of_one_name_keep_their_own_modules(cli, write_timed_game, tmp_path):
    for folder, ms in ("old", 4), ("new", 1):
        write_timed_game("__import__('cost').MS", name=f"{folder}/game.py")
        (tmp_path / folder / "cost.py").write_text(f"MS = {ms}", encoding="utf-8")
    done = cli("bench new/game.py old/game.py --ticks 5 --no-draw")
    assert done.status == 0  # only --against and --compare guard
    assert "B: old/game.py" in done.out and "B takes 4.00 of A's time" in done.out
    assert "same state" in done.out


def test_a_name_that_is_set_twice_gives_two_games(cli, write_timed_game):
    write_timed_game("count", on_build="game.world.spawn_many(count); tell.held = b'x' * count**7")
    done = cli("bench counter.py --set count=2 --set count=14 --ticks 5 --no-draw --json")
    (found,) = json.loads(done.out)["comparisons"]
    assert (found["a"], found["b"]) == ("counter count=2", "counter count=14")
    assert (found["ratio"], found["same_state"]) == (7, False)
    assert [each["name"] for each in found["changes"] if each["verdict"] == "slower"] == [
        "work",
        "whole tick",
    ]
    assert any(note.startswith("B holds 10") for note in found["notes"])  # 14**7 is 105 MB


@pytest.mark.parametrize(
    ("fault", "words"),
    [("game.resource(int)", "counter.py:"), ("1 / 0", "counter crashed")],
)
def test_a_fault_in_another_process_is_reported(cli, write_game, fault, words):
    write_game(each_tick=fault)
    done = cli("bench counter.py counter.py --no-draw")
    assert (done.status, done.out) == (2, "")
    assert words in done.err


def test_exponents_come_from_the_largest_counts(cli, write_timed_game):
    linear = "def grid(): clock.spend(0.1 + count / 100)\n    game.add_system(grid)"
    write_timed_game("count**2 / 1000", on_build=linear)
    done = cli("bench counter.py --counts 1000,1,100 --ticks 1 --no-draw --json")
    (growth,) = json.loads(done.out)["growth"]
    assert growth["counts"] == [1, 100, 1000]
    assert [growth["exponents"][name] for name in ("work", "grid", "tell")] == [2, 0.96, None]


HOT = """def crunch():
        return sorted(range(5000), key=abs)
    def rest():
        light = 1
        heavy = crunch()
    game.add_system(rest)"""


def test_a_profile_shows_one_systems_lines_and_functions(cli, write_game):
    write_game(on_build=HOT)
    done = cli("bench counter.py --profile rest --ticks 5 --no-draw --json")
    found = json.loads(done.out)["profile"]
    assert {each["text"]: each["hits"] for each in found["lines"]} == {
        "light = 1": 1,
        "heavy = crunch()": 1,
        "return sorted(range(5000), key=abs)": 1,
    }
    functions = " ".join(each["text"] for each in found["functions"])
    assert "sorted" in functions and "crunch" in functions and "tell" not in functions
    assert "function" in cli("bench counter.py --profile PhysicsSolve --ticks 2 --no-draw").out
    assert "not called" in cli("bench counter.py --profile Draw --ticks 2 --no-draw").err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("counter.py --profile tel", "did you mean 'tell'"),
        ("counter.py:biuld", "did you mean 'build'"),
        ("counter.py --set cuont=1", "did you mean 'count'"),
        ("counter.py --set count=1,000", "takes a number"),
        ("counter.py --set count", "NAME=VALUE"),
        ("counter.py --set count=1 --set count=2 --set count=3", "more than twice"),
        ("counter.py --set count=1 --sweep", "sets it too"),
        ("counter.py --counts 100", "two counts"),
        ("counter.py --counts 100,1,000", "from 1 up"),
        ("counter.py counter.py --sweep", "takes one game"),
        ("counter.py --against HEAD --compare a.json", "cannot be used"),
        ("--against HEAD", "needs one game"),
        ("bricks --against HEAD", "is a demo"),
    ],
)
def test_mistakes_are_caught_before_any_tick(cli, write_game, line, words):
    write_game(parameters="count=1")
    done = cli(f"bench {line} --no-draw")
    assert (done.status, done.ticks, done.out) == (2, 0, "")
    assert words in done.err


def test_a_log_gets_a_line_of_progress_now_and_then(monkeypatch, capsys):
    seconds = iter([100, 105, 111, 112])
    monkeypatch.setattr(progress.time, "monotonic", lambda: next(seconds))
    with progress.progress("game", 4) as advance:
        for _ in range(4):
            advance()
    monkeypatch.undo()
    assert capsys.readouterr().err == "game: 75%\n"


def test_a_pipe_gets_each_result_as_it_comes(write_game, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    write_game(parameters="count=1", on_build="count > 100 and __import__('os')._exit(0)")
    command = [sys.executable, "-m", "tickwork", "bench", "counter.py", "--sweep", "--no-draw"]
    out = subprocess.run(command, cwd=tmp_path, capture_output=True).stdout
    assert out.splitlines()[1].split()[0] == b"100"


def test_the_command_starts_without_the_libraries_that_few_options_need():
    source = "import sys, tickwork.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", source], encoding="utf-8").split()
    assert not {"matplotlib", "line_profiler", "psutil", "rich"} & set(loaded)
