import json

from tickwork import Game
from tickwork.devtools import loading
from tickwork.testing.benchmark import machine
from tickwork.testing.benchmark.measuring import measure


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
    assert {"tell", "Reap", "median", "p99", "numpy"} <= set(words)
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


def test_the_figures_are_the_median_and_99th_percentile_after_the_warm_up(monkeypatch):
    clock, milliseconds = [0.0], iter([5000, 5000, *range(101)])
    monkeypatch.setattr("time.perf_counter", lambda: clock[0])

    def slow():
        clock[0] += next(milliseconds) / 1000

    def steady():
        clock[0] += 0.002

    game = Game()
    game.add_system(slow, steady)
    result = measure(game, "test", ticks=101, warm_up=2, draw=False)
    times = {t["name"]: (t["median_ms"], t["p99_ms"]) for t in [*result["systems"], result["tick"]]}
    assert (times["slow"], times["steady"], times["whole tick"]) == ((50, 99), (2, 2), (52, 101))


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
