import random
from dataclasses import dataclass

import numpy as np
import pytest

from tickwork import Game, Position, Time, Velocity
from tickwork.testing import compare
from tickwork.testing.benchmark.turns import interval, take_turns


@pytest.fixture
def costing(pretend_clock):
    """Makes a `build` whose systems take the milliseconds given: a number, or one by the tick."""

    def system(name, ms):
        def run(time: Time):
            pretend_clock.spend(ms(time.tick) if callable(ms) else ms)

        run.__name__ = name
        return run

    def make(**systems):
        def build():
            game = Game(renderer="sdl")
            game.add_system(*(system(name, ms) for name, ms in systems.items()))
            return game

        return build

    return make


def verdicts(a, b, ticks=10):
    found = compare(a, b, ticks=ticks, draw=False)
    return " ".join(each.verdict for name, each in found.systems.items() if name.islower())


@pytest.mark.parametrize(
    ("factor", "expected"), [(1, "same"), (1.09, "same"), (1.11, "slower"), (0.8, "faster")]
)
def test_a_tenth_is_allowed(costing, factor, expected):
    assert verdicts(costing(work=1), costing(work=factor)) == expected


def test_work_on_a_single_tick_is_not_taken_for_noise(costing):
    stalling = costing(work=lambda tick: 101 if tick == 77 else 1)
    found = compare(costing(work=1), stalling, ticks=100, draw=False)
    assert (found.ratio, found.low, found.regressed, found.runs) == (2, 2, True, 3)


def test_a_system_counts_only_if_it_matters_to_the_tick(costing):
    old = costing(big=10, small=0.05)
    assert verdicts(old, costing(big=10, small=0.1)) == "same same"
    assert verdicts(old, costing(big=10, small=0.5)) == "same slower"
    assert verdicts(old, costing(big=20, small=0.5)) == "slower same"  # its caches are cold
    assert verdicts(old, costing(big=1, small=0.5)) == "faster slower"


def test_systems_that_one_lacks_are_listed_and_count_through_the_tick(costing):
    found = compare(costing(a=1, b=1), costing(a=1, c=2), ticks=5, draw=False)
    assert (found.only_a, found.only_b, found.ratio) == ({"b": 1}, {"c": 2}, 1.5)
    assert found.regressed


def test_a_machine_that_slows_as_it_goes_favours_neither(costing, pretend_clock):
    build = costing(work=lambda tick: 1 + 5 * pretend_clock.now)
    assert compare(build, build, ticks=40, draw=False).ratio == pytest.approx(1, abs=0.01)


def test_noise_that_never_settles_is_not_called_a_regression(costing):
    rng = np.random.default_rng(0)
    found = compare(
        costing(work=1), lambda: costing(work=rng.lognormal(0, 1))(), ticks=1, draw=False
    )
    assert (found.tick.verdict, found.regressed, found.runs) == ("unsure", False, 8)


@pytest.mark.parametrize("runs", range(3, 9))
def test_the_interval_holds_the_true_ratio_95_times_in_100(runs):
    samples = np.random.default_rng(runs).lognormal(0, 0.2, (2000, 2, runs))
    found = [interval(a.tolist(), (1.3 * b).tolist()) for a, b in samples]
    assert np.mean([low < 1.3 < high for _, low, high in found]) == pytest.approx(0.95, abs=0.015)


def test_turns_end_with_the_first_side_to_quit():
    left = {"a": 25, "b": 99}

    def side(name):
        def play(ticks):
            left[name] -= (played := min(ticks, left[name]))
            return [0] * played

        return play

    assert list(map(len, take_turns([side("a"), side("b")], 1000))) == [25, 25]
    assert left["b"] == 69


def moving(speed):
    def build():
        game = Game(renderer="sdl")
        game.world.spawn(Position(), Velocity(speed, 0))
        return game

    return build


def test_a_different_end_is_reported_with_its_size():
    assert compare(moving(60), moving(60), ticks=5, draw=False).same_state is True
    found = compare(moving(60), moving(66), ticks=5, draw=False)
    assert found.same_state is False
    assert "Position, Velocity" in found.notes[0] and "3.5 px" in found.notes[1]


@dataclass
class Held:
    value: object = 0


def test_games_that_use_pythons_random_do_not_share_it():
    def roll(held: Held):
        held.value = random.random() + np.random.random()

    def build():
        game = Game(renderer="sdl")
        game.add_resource(Held())
        game.add_system(roll)
        return game

    before = random.getstate()
    assert compare(build, build, ticks=5, draw=False).same_state is True
    assert random.getstate() == before


def test_a_state_that_cannot_be_saved_is_still_timed():
    def build():
        game = Game(renderer="sdl")
        game.world.spawn(Held(print))
        return game

    found = compare(build, build, ticks=1, draw=False)
    assert found.same_state is None and "Held" in found.notes[0]


def test_memory_is_put_down_to_the_game_that_holds_it():
    def heavy():
        game, held = Game(renderer="sdl"), b"x" * 100_000_000
        game.add_system(lambda: held)
        return game

    notes = compare(heavy, lambda: Game(renderer="sdl"), ticks=1, draw=False).notes
    assert notes[-1].startswith("B holds") and "MB less" in notes[-1]


def test_the_time_of_a_call_is_of_all_the_runs_as_the_mean_is():
    def work(world):
        sum(range(1000))

    def build():
        (game := Game()).add_system(work)
        return game

    change = compare(build, build, ticks=5, draw=False).systems["work"]
    assert change.per_call_ms == pytest.approx(change.new_ms, rel=0.01)
