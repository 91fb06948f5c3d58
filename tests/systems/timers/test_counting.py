import math
from fractions import Fraction

import pytest

from tickwork import (
    Game,
    Immortal,
    KillAtRest,
    Lifetime,
    Position,
    TickworkError,
    Time,
    Timer,
    Velocity,
)

PACES = [(60, "1"), (50, "1"), (144, "1"), (60, "0.5"), (60, "0.3"), (30, "2")]
PERIODS = ["0.1", "0.25", "1/3", "0.07", "1", "7.7"]


def paced(rate, scale):
    game = Game(tick_rate=rate)
    game.resource(Time).scale = float(scale)
    return game, Fraction(scale) / rate


@pytest.mark.parametrize(("rate", "scale"), PACES)
def test_timers_fire_on_the_ticks_that_exact_arithmetic_gives(rate, scale):
    game, dt = paced(rate, scale)
    periods = [Fraction(period) for period in PERIODS]
    timers = [game.world.get(game.world.spawn(Timer(float(p))), Timer) for p in periods]
    fired = [[] for _ in timers]
    for tick in range(1, 4001):
        game.step()
        for timer, ticks in zip(timers, fired, strict=True):
            ticks += [tick] * timer.ready
    for period, ticks in zip(periods, fired, strict=True):
        assert ticks == [math.ceil(n * period / dt) for n in range(1, 4000 * dt // period + 1)]


@pytest.mark.parametrize(("rate", "scale"), PACES)
def test_lifetimes_end_on_the_tick_that_exact_arithmetic_gives(rate, scale):
    game, dt = paced(rate, scale)
    due = {game.world.spawn(Lifetime(float(p))): p / dt for p in map(Fraction, PERIODS)}
    ended = {}
    game.world.on_remove(Lifetime, lambda e, _: ended.update({e: game.resource(Time).tick + 1}))
    game.step(math.ceil(max(due.values())) + 1)
    assert ended == {entity: math.ceil(ticks) for entity, ticks in due.items()}


def test_ten_minutes_are_36000_ticks():
    game = Game()
    entity = game.world.spawn(Lifetime(600), Timer(600))
    game.step(35_999)
    assert not game.world.get(entity, Timer).ready
    seen = []
    game.add_system(lambda world: seen.append(world.get(entity, Timer).ready))
    game.step()
    assert seen == [True]
    assert not game.world.alive(entity)
    assert game.resource(Time).elapsed == 600


def readiness(game, timer, ticks):
    return "".join(game.step() or ".x"[timer.ready] for _ in range(ticks))


def test_a_timer_can_fire_once_stop_restart_or_fire_always():
    game = Game()
    timer = game.world.get(game.world.spawn(Timer(0.05, repeat=False)), Timer)
    assert readiness(game, timer, 7) == "..x...."
    timer.restart()
    assert readiness(game, timer, 2) == ".."
    timer.stop()
    assert readiness(game, timer, 3) == "..."
    timer.running = True
    assert readiness(game, timer, 2) == "x."
    assert readiness(game, game.world.get(game.world.spawn(Timer(0)), Timer), 3) == "xxx"


def test_a_scale_of_zero_stops_timers_and_lifetimes():
    game, _ = paced(60, 0)
    entity = game.world.spawn(Timer(0.05), Lifetime(0.05))
    assert readiness(game, game.world.get(entity, Timer), 5) == "....."
    assert game.world.get(entity, Lifetime).seconds == 0.05


def test_an_immortal_outlives_its_lifetime():
    game = Game()
    entity = game.world.spawn(Lifetime(0.01), Immortal())
    game.step(3)
    assert game.world.get(entity, Lifetime).seconds == 0


def test_kill_at_rest_needs_an_unbroken_rest():
    game = Game()
    entity = game.world.spawn(Position(), Velocity(), KillAtRest(5, seconds=0.1))
    velocity = game.world.get(entity, Velocity)
    game.step(5)
    velocity.x, velocity.y = 4, 4  # slow on each axis, but not overall
    game.step()
    velocity.x = 3
    game.step(5)
    assert game.world.alive(entity)
    game.step()
    assert not game.world.alive(entity)


class Reload(Timer): ...


class Burst(Reload):
    shots: int = 3


def test_subclasses_tick_side_by_side_and_through_a_save(tmp_path):
    game, loaded = Game(), Game()
    entity = game.world.spawn(Timer(3 / 60), Reload(4 / 60), Burst(5 / 60, shots=7))
    game.step(2)
    game.save(tmp_path / "save")
    loaded.register(Reload, Burst)
    loaded.load(tmp_path / "save")
    fired = []
    for _ in range(4):
        loaded.step()
        fired += [cls for cls in (Timer, Reload, Burst) if loaded.world.get(entity, cls).ready]
    assert fired == [Timer, Reload, Burst, Timer]
    assert loaded.world.get(entity, Burst).shots == 7


def test_remaining_counts_down_and_is_0_when_a_one_off_is_not_under_way():
    game = Game()
    timer = game.world.get(game.world.spawn(Reload(0.05, repeat=False, running=False)), Reload)
    assert timer.remaining == 0
    timer.restart()
    assert timer.remaining == 0.05
    game.step()
    timer.stop()
    assert timer.remaining == pytest.approx(2 / 60)
    timer.running = True
    game.step(2)
    assert (timer.ready, timer.remaining) == (True, 0)


def test_a_subclass_cannot_hide_a_field():
    with pytest.raises(TickworkError, match=r"Shield\(seconds=...\)"):

        class Shield(Timer):
            seconds = 3


@pytest.mark.parametrize(
    ("seconds", "scale", "firings"),
    [(0.1, 10, 100), (0.005, 1, 200), (1 / 3, 100, 300), (0, 9, 60)],
)
def test_ready_counts_the_firings_of_a_long_tick(seconds, scale, firings):
    game, _ = paced(60, scale)
    timer = game.world.get(game.world.spawn(Timer(seconds)), Timer)
    assert sum(game.step() or timer.ready for _ in range(60)) == firings


@pytest.mark.parametrize("timer", [Timer(0.001, repeat=False), Timer(0.1, elapsed=50)])
def test_one_that_does_not_repeat_or_is_overdue_fires_once(timer):
    game = Game()
    entity = game.world.spawn(timer)
    game.step()
    assert game.world.get(entity, Timer).ready == 1
