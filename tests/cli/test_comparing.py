import json
from pathlib import Path

import numpy as np
import pytest

from tickwork.testing.benchmark.comparing import compare
from tickwork.testing.benchmark.measuring import timing


def run(**systems):
    return {
        "game": "g",
        "renderer": None,
        "tick_rate": 60,
        "entities": 1,
        "systems": [timing(name, ms / 1000) for name, ms in systems.items()],
        "tick": timing("whole tick", sum(systems.values()) / 1000),
    }


def verdicts(old, new):
    return " ".join(change["verdict"] for change in compare(old, new)["changes"])


FLAT = np.ones(300)


@pytest.mark.parametrize(
    ("factor", "expected"), [(1, "same"), (1.09, "same"), (1.11, "slower"), (0.8, "faster")]
)
def test_a_quiet_run_is_allowed_a_tenth(factor, expected):
    assert verdicts(run(a=FLAT), run(a=FLAT * factor)) == f"{expected} {expected}"


def test_the_same_change_is_lost_in_a_noisy_run_whichever_it_is():
    wobble = np.tile([0.8, 1.2], 5).repeat(30)
    assert verdicts(run(a=FLAT), run(a=1.2 * wobble)) == "same same"
    assert verdicts(run(a=wobble), run(a=1.2 * FLAT)) == "same same"


def test_a_game_that_gets_busier_is_not_noise_and_a_stall_is_not_a_regression():
    ramp, stalled = np.linspace(1, 9, 300), FLAT.copy()
    stalled[100:160] = 50
    assert verdicts(run(a=ramp), run(a=ramp + 1)) == "slower slower"
    assert verdicts(run(a=FLAT), run(a=stalled)) == "same same"


def test_a_system_counts_only_if_it_matters_to_the_tick():
    old = run(big=10 * FLAT, small=0.1 * FLAT)
    assert verdicts(old, run(big=10 * FLAT, small=0.2 * FLAT)) == "same same same"
    assert verdicts(old, run(big=10 * FLAT, small=0.5 * FLAT)) == "same slower same"


def test_a_new_system_counts_through_the_whole_tick():
    found = compare(run(a=FLAT, b=FLAT), run(a=FLAT, c=2 * FLAT))
    assert (found["regressed"], found["notes"]) == (True, ["c is new.", "b is gone."])


def test_drifting_noise_seldom_raises_an_alarm_or_hides_a_real_one():
    rng = np.random.default_rng(0)

    def noisy(ms):
        return run(a=ms * rng.lognormal(0, 0.2, 300) * rng.lognormal(0, 0.08, 10).repeat(30))

    assert sum(compare(noisy(5), noisy(5))["regressed"] for _ in range(100)) <= 1
    assert sum(compare(noisy(5), noisy(8))["regressed"] for _ in range(100)) >= 95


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


def test_one_slow_run_is_measured_again_and_the_report_is_a_baseline(cli, write_timed_game, old):
    clock = write_timed_game("9 if clock.builds == 2 else 2")
    done = cli(f"{COMPARE} --json")
    assert (done.status, clock.builds) == (0, 3)
    old.write_text(done.out, encoding="utf-8")
    assert cli(COMPARE).status == 0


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
        (lambda text: text.replace("slices_ms", "x"), "has no slices_ms"),
        (lambda text: text.replace('"median_ms": 2.0', '"median_ms": NaN'), "cannot be nan"),
        (lambda text: text.replace('"ticks": 10', '"ticks": "10"'), "ticks cannot be '10'"),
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


def test_too_short_a_run_has_no_noise_to_show(cli, old):
    old.write_text(cli("bench counter.py --ticks 9 --no-draw --json").out, encoding="utf-8")
    assert "10 ticks or more" in cli(COMPARE).err
