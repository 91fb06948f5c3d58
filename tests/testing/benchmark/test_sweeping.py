import json
from types import SimpleNamespace

import pytest

from tickwork import WorldFull
from tickwork.testing.benchmark import sweeping


def sweep(game, measure):
    return sweeping.sweep(game, measure, lambda trial: None)


def costing(ms, *, room=10**9, tick_rate=50):
    def measure(counts):
        if max(counts) > room:
            raise WorldFull("no room")
        return [
            SimpleNamespace(tick_rate=tick_rate, tick=SimpleNamespace(mean_ms=ms(n)))
            for n in counts
        ]

    return measure


@pytest.mark.parametrize("power", [1, 2])
@pytest.mark.parametrize("true", [1, 7, 99, 100, 101, 12_800, 54_321, 1_999_999])
def test_the_answer_holds_and_is_within_five_percent(true, power):
    found = sweep("g", costing(lambda count: 20 * (count / true) ** power))
    assert true / 1.05 <= found.largest <= true
    counts = [trial.count for trial in found.trials]
    assert counts == sorted(set(counts))
    assert (found.limit, len(counts) <= 21) == ("time", True)


def test_a_busy_spell_does_not_end_the_search():
    stalls = [0, 0, 99, 99, 99]
    found = sweep("g", costing(lambda count: count / 320 + (stalls.pop(0) if stalls else 0)))
    assert found.largest == 6400


def test_each_ending_is_explained():
    full = sweep("g", costing(lambda count: 1, room=1000))
    assert (full.largest, full.limit) == (1000, "max_entities")
    assert "world is full" in full.verdict
    assert "even at count=1." in sweep("g", costing(lambda count: 21)).verdict
    assert "2,000,000, the most" in sweep("g", costing(lambda count: 1)).verdict
    assert sweep("g", costing(lambda count: count / 10, room=300)).limit == "time"
    with pytest.raises(WorldFull):
        sweep("g", costing(lambda count: 1, room=0))


def test_work_on_some_ticks_counts_against_the_budget(cli, write_timed_game):
    write_timed_game("4 * count / 15.01 * (tally.ticks % 4 == 0)")
    found = json.loads(cli("bench counter.py --sweep --ticks 8 --no-draw --json").out)["sweep"]
    assert found["largest"] == 250


def test_the_command_passes_the_count_to_build(cli, write_timed_game):
    write_timed_game("count / 15.01")
    found = json.loads(cli("bench counter.py --sweep --ticks 2 --no-draw --json").out)["sweep"]
    assert (found["largest"], found["limit"]) == (250, "time")


def test_a_full_world_is_an_answer(cli, write_timed_game):
    write_timed_game("1", on_build="Game(max_entities=150).world.spawn_many(count)")
    done = cli("bench counter.py --sweep --ticks 2 --no-draw")
    assert done.status == 0
    assert "count=150." in done.out and "max_entities" in done.out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("counter.py --sweep", "takes no count"),
        ("--sweep", "needs one game"),
        ("--plot a.png", "needs one game"),
        ("counter.py --plot a.jpg", "ends in .png"),
        ("counter.py --sweep --compare a.json", "not allowed"),
        ("counter.py --peers", "its own workloads"),
        ("--peers --seed 0", "--seed"),
    ],
)
def test_mistakes_are_caught_before_any_tick(cli, write_game, line, words):
    write_game()
    done = cli(f"bench {line}")
    assert (done.status, done.ticks, done.out) == (2, 0, "")
    assert words in done.err
