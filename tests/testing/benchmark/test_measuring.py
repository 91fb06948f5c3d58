import mmap
import time
from dataclasses import dataclass
from functools import partial

import pytest

from tickwork import Game, Saves, TickworkError, Time
from tickwork.testing import bench
from tickwork.testing.benchmark import clock


def game_of(*systems, **options):
    game = Game(renderer="sdl")
    game.add_system(*systems, **options)
    return game


def test_the_figures_are_those_of_the_ticks_after_the_warm_up(pretend_clock):
    milliseconds = iter([5000] * 30 + [*range(101)])

    def slow():
        pretend_clock.spend(next(milliseconds))

    def steady():
        pretend_clock.spend(50)

    result = bench(partial(game_of, slow, steady), ticks=101, draw=False)
    found = result.systems["slow"]
    assert (found.mean_ms, found.median_ms, found.p99_ms, found.share) == (50, 50, 99, 0.5)
    assert [(each.tick, each.ms) for each in found.worst] == [(130, 100), (129, 99), (128, 98)]
    assert (result.tick.mean_ms, result.tick.p99_ms, result.tick.calls) == (100, 149, 101)


def test_a_call_and_its_condition_both_count(pretend_clock):
    def rare():
        pretend_clock.spend(8)

    def due(time: Time):
        pretend_clock.spend(1)
        return time.tick % 4 == 0

    found = bench(partial(game_of, rare, when=due), ticks=40, draw=False).systems["rare"]
    assert (found.calls, found.per_call_ms, found.mean_ms) == (10, 8, 3)


def test_one_method_of_two_objects_has_two_rows(pretend_clock):
    @dataclass
    class Crowd:
        ms: float

        def update(self):
            pretend_clock.spend(self.ms)

    result = bench(lambda: game_of(Crowd(1).update, Crowd(2).update), ticks=2, draw=False)
    assert [result.systems[name].mean_ms for name in ("update", "update #2")] == [1, 2]


def test_a_game_that_pauses_rewinds_and_changes_room_plays_as_it_would_untimed():
    def build():
        def meddle(game: Game, time: Time):
            turns.append(time.tick)
            time.scale = 0 if len(turns) == 32 else 1
            if len(turns) == 35:
                game.rewind(3)
            if len(turns) == 45:
                game.room("menu")
                game.push("menu")

        game, turns = Game(rewind=1), []
        game.add_system(meddle)
        games.append(game)
        return game

    games = []
    result = bench(build, ticks=20, draw=False)
    build().step(50)
    assert games[0].checksum() == games[1].checksum()
    assert (result.systems["meddle"].calls, result.systems["Calc"].calls) == (15, 20)


def test_a_leak_shows_as_growth():
    def pages():  # straight from the system, where the heap might reuse what a test has freed
        memory = mmap.mmap(-1, 1_000_000)
        memory.write(bytes(1_000_000))
        return memory

    held = []
    result = bench(lambda: game_of(lambda: held.append(pages())), ticks=60, draw=False)
    assert result.memory_growth_bytes == pytest.approx(60e6, rel=0.1)
    assert result.memory_bytes >= 85e6


def test_each_run_has_its_own_empty_slots():
    folders = []

    def autosave(saves: Saves):
        folders.append(saves.folder)

    for _ in range(2):
        bench(partial(game_of, autosave), ticks=1, draw=False)
    assert len(set(folders)) == 2


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: bench(Game()), "without calling it"),
        (lambda: bench(lambda: None), "must return a Game"),
        (lambda: bench(Game, ticks=0), "ticks"),
    ],
)
def test_mistakes_are_explained(call, words):
    with pytest.raises(TickworkError, match=words):
        call()


def test_the_clock_counts_a_sleep():
    start = clock.now()
    time.sleep(0.02)
    assert clock.now() - start > 0.015


def test_the_clock_leaves_out_a_wait_for_a_core(monkeypatch):
    real, waited = iter([1, 5, 9]), iter([0, 3, 6, 6])
    monkeypatch.setattr(clock, "perf_counter", lambda: next(real, 9))
    monkeypatch.setattr(clock, "_waited", lambda: next(waited))
    read = clock._Clock().read
    assert (read(), read()) == (1, 3)
