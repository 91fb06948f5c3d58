import math
import random

import pytest

from tickwork.core.errors import BadValue
from tickwork.platform.pacer import Pacer


class Clock:
    """Time that passes only when told to, with sleeps that end up to `jitter` seconds out."""

    def __init__(self, jitter=0.0):
        self.time, self.jitter, self.sleeps = 1234.5, jitter, 0
        self.random = random.Random(1)

    def sleep(self, seconds):
        assert seconds > 0
        self.sleeps += 1
        self.time += max(0, seconds + self.random.uniform(-self.jitter / 4, self.jitter))

    def pacer(self, tick_rate, frame_rate):
        return Pacer(tick_rate, frame_rate, now=lambda: self.time, sleep=self.sleep)

    def run(self, pacer, frames, work=0.001):
        result = []
        for _ in range(frames):
            result.append(pacer.due())
            self.time += work
            pacer.wait()
        return result


@pytest.mark.parametrize("frame_rate", [20, 60, 144])
def test_the_first_frame_runs_one_tick_however_long_loading_took(frame_rate):
    clock = Clock()
    pacer = clock.pacer(60, frame_rate)
    clock.time += 10
    assert pacer.due() == (1, 1.0)


def test_equal_rates_run_one_tick_a_frame_through_jitter_without_drift():
    clock = Clock(jitter=0.012)
    start = clock.time
    assert set(clock.run(clock.pacer(60, 60), 6000)) == {(1, 1.0)}
    assert clock.time - start == pytest.approx(100, abs=0.012)
    assert clock.sleeps == 6000


@pytest.mark.parametrize(("tick_rate", "frame_rate"), [(60, 144), (60, 59), (60, 30), (600, 60)])
def test_the_moment_drawn_moves_evenly(tick_rate, frame_rate):
    clock, total = Clock(jitter=0.002), 0
    for frame, (ticks, blend) in enumerate(clock.run(clock.pacer(tick_rate, frame_rate), 1000)):
        total += ticks
        assert 0 <= blend <= 1
        assert total - 1 + blend == pytest.approx(1 + frame * tick_rate / frame_rate)


def test_an_hour_asleep_costs_five_ticks_then_normal_speed():
    clock = Clock()
    pacer = clock.pacer(60, 60)
    clock.run(pacer, 10)
    clock.run(pacer, 1, work=3600)
    start = clock.time
    assert [ticks for ticks, _ in clock.run(pacer, 180)] == [5] + [1] * 179
    assert clock.time - start == pytest.approx(3, abs=1 / 60)
    assert pacer.fps == pytest.approx(60, abs=1)


def test_slow_frames_keep_the_game_at_full_speed_and_never_sleep():
    clock = Clock()
    pacer = clock.pacer(60, 60)
    assert sum(ticks for ticks, _ in clock.run(pacer, 401, work=0.025)) == 601
    assert clock.sleeps == 0
    assert pacer.fps == pytest.approx(40, abs=0.1)


@pytest.mark.parametrize("rates", [(0, 60), (60, -1), (60, float("nan"))])
def test_bad_rates_are_refused(rates):
    with pytest.raises(BadValue, match="_rate"):
        Pacer(*rates)


def paced_with_vsync(display, work, frames=3000):
    """Each frame's ticks, the seconds that they took, and how many times the pacer slept.

    A `display` is its true rate, or None for a driver that does not wait.
    """
    clock, sleeps, jitter = [0.0], [], random.Random(0).random

    def sleep(seconds):
        clock[0] += seconds
        sleeps.append(seconds)

    pacer, ticks = Pacer(60, 60, now=lambda: clock[0], sleep=sleep), []
    pacer.vsync = True
    for _ in range(frames):
        ticks.append(pacer.due()[0])
        clock[0] += work
        if display:
            clock[0] = math.ceil(clock[0] * display) / display + jitter() / 1000
        pacer.wait()
    return ticks, clock[0], len(sleeps)


@pytest.mark.parametrize("display", [59.94, 60, 60.1])
def test_vsync_that_waits_gives_one_tick_a_frame_and_no_sleep(display):
    ticks, seconds, sleeps = paced_with_vsync(display, 0.004)
    assert (set(ticks), sleeps) == ({1}, 0)
    assert seconds == pytest.approx(3000 / display, abs=0.01)


@pytest.mark.parametrize(
    ("display", "work"), [(None, 0.001), (None, 0.012), (None, 0.025), (144, 0.001), (60, 0.02)]
)
def test_the_game_keeps_its_speed_where_vsync_does_not_set_it(display, work):
    ticks, seconds, _ = paced_with_vsync(display, work)
    assert sum(ticks) / seconds == pytest.approx(60, rel=0.003)
