import json
from pathlib import Path

import pytest

FIRST_RELEASE = Path(__file__).parents[2] / "fixtures" / "format-1" / "bench.json"


@pytest.fixture
def old(cli, write_timed_game):
    write_timed_game("2")
    path = Path("old.json")
    path.write_text(cli("bench counter.py --ticks 10 --no-draw --json").out, encoding="utf-8")
    return path


COMPARE = "bench counter.py --no-draw --compare old.json"


def test_a_regression_exits_1_and_names_the_system(cli, write_timed_game, old):
    write_timed_game("3")
    done = cli(COMPARE)
    assert done.status == 1
    assert "a regression in work, whole tick" in done.out


def test_one_slow_run_is_no_regression_and_the_report_is_a_baseline(cli, write_timed_game, old):
    write_timed_game("9 if clock.builds == 3 else 2")
    done = cli(f"{COMPARE} --json")
    assert done.status == 0
    old.write_text(done.out, encoding="utf-8")
    assert cli(COMPARE).status == 0


def rare(ms):
    return f"""def rare(): clock.spend({ms})
    def due(tally: Tally): return tally.ticks % 4 == 0
    game.add_system(rare, when=due)"""


def test_a_system_that_runs_on_some_ticks_is_named_with_its_calls(cli, write_timed_game, old):
    write_timed_game("2", on_build=rare(0.004))
    old.write_text(cli("bench counter.py --ticks 20 --no-draw --json").out, encoding="utf-8")
    write_timed_game("2", on_build=rare(4))
    done = cli(COMPARE)
    assert done.status == 1
    assert "rare 0.001 1.000 1,000 1,000-1,000 5 4.000 slower" in " ".join(done.out.split())


@pytest.mark.parametrize(("ms", "status", "unsure"), [(3, 0, True), (30, 1, False)])
def test_a_machine_that_has_slowed_hides_only_what_it_could_explain(
    cli, write_timed_game, old, monkeypatch, ms, status, unsure
):
    reference = "tickwork.testing.benchmark.machine.time_reference"
    monkeypatch.setattr(reference, lambda: 0.001)
    old.write_text(cli("bench counter.py --ticks 10 --no-draw --json").out, encoding="utf-8")
    monkeypatch.setattr(reference, lambda: 0.0015)
    write_timed_game(ms)
    done = cli(COMPARE)
    assert (done.status, "too noisy" in done.out, "--against" in done.out) == (
        status,
        unsure,
        unsure,
    )


def test_more_memory_is_reported(cli, write_timed_game, old):
    write_timed_game("2", on_build="tell.held = b'x' * 100_000_000")
    assert " MB more" in cli(COMPARE).out


@pytest.mark.parametrize(
    ("work", "seldom", "words"),
    [(2, 0.01, "no regression"), (3, 0.01, "regression in work"), (2, 10, "regression in rare")],
)
def test_a_file_of_the_first_release_is_a_baseline(cli, write_timed_game, work, seldom, words):
    Path("old.json").write_bytes(FIRST_RELEASE.read_bytes())
    write_timed_game(work, on_build=rare(seldom))
    done = cli(COMPARE)
    assert (done.status, words in done.out) == (words != "no regression", True)
    assert "no means" in done.out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_any_shells_encoding_is_read(cli, old, encoding):
    old.write_text(old.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    done = cli(COMPARE)
    assert (done.status, "no regression" in done.out, "Note" in done.out) == (0, True, False)


def test_another_machine_is_a_note(cli, old):
    report = json.loads(old.read_text(encoding="utf-8"))
    report["machine"]["cpu"], report["machine"]["versions"]["numpy"] = "Z80", "0.1"
    old.write_text(json.dumps(report), encoding="utf-8")
    done = cli(COMPARE)
    assert done.status == 0
    assert "different machine: Z80" in done.out and "numpy was 0.1" in done.out


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: "", "not JSON"),
        (lambda text: text[:200], "not JSON"),
        (lambda text: "[1]", "not a bench report"),
        (lambda text: '{"sweep": {}}', "from --sweep"),
        (lambda text: text.replace("median_ms", "x"), "missing required field `median_ms`"),
        (lambda text: text.replace('"median_ms": 2.0', '"median_ms": NaN'), "median_ms`"),
        (lambda text: text.replace('"ticks": 10', '"ticks": "10"'), "ticks`"),
        (lambda text: text.replace('"counter"', '"pong"'), "measured pong, not counter"),
    ],
)
def test_a_wrong_file_is_explained_before_any_tick(cli, old, spoil, words):
    old.write_text(spoil(old.read_text(encoding="utf-8")), encoding="utf-8")
    done = cli(COMPARE)
    assert (done.status, done.ticks) == (2, 0)
    assert words in done.err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("bench counter.py --compare olde.json", "did you mean 'old.json'"),
        ("bench counter.py --compare .", "cannot be read"),
        ("bench counter.py --compare old.json", "with --no-draw"),
        ("bench --compare old.json", "name the game"),
        (f"{COMPARE} --ticks 20", "10 ticks"),
    ],
)
def test_unlike_runs_are_refused(cli, old, line, words):
    done = cli(line)
    assert (done.status, done.ticks) == (2, 0)
    assert words in done.err
