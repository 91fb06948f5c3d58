"""What a 144 Hz display shows of 60 ticks a second."""

import numpy as np
import pygame
import pytest

from tickwork import Draw, Offscreen, Position, Sprite, Time, Velocity
from tickwork.platform.pacer import Pacer

DOT = Sprite.box(4, 4, "red")


@pytest.fixture
def film(studio, monkeypatch):
    """Play for some ticks on a clock that never waits. Gives the red dot's corner in each frame."""
    clock, seen = [0.0], []

    def sleep(seconds):
        clock[0] += seconds

    def pacer(tick_rate, _):
        return Pacer(tick_rate, 144, now=lambda: clock[0], sleep=sleep)

    def watch():
        x, y = (pygame.surfarray.array_red(studio.game.screenshot()) == 255).nonzero()
        if len(x):
            seen.append((int(x.min()), int(y.min())))

    def play(ticks):
        studio.game.add_system(watch, after=Draw)
        studio.game.run(ticks=ticks)
        return seen

    monkeypatch.setattr("tickwork.app.runner.Pacer", pacer)
    monkeypatch.setattr("tickwork.platform.window.Window.refresh_rate", 144)
    return play


def on_tick(studio, tick, action):
    def system(time: Time):
        if time.tick == tick:
            action()

    studio.game.add_system(system)


def test_motion_is_even_from_frame_to_frame(studio, film):
    studio.world.spawn(Position(10, 50), Velocity(288, 0), DOT)
    steps = np.diff([x for x, _ in film(30)])
    assert len(steps) > 60
    assert set(steps) == {2}


@pytest.mark.parametrize(("zoom", "offset"), [(1, (0, 0)), (1, (10.5, 0.5)), (2.37, (7, 3))])
def test_a_followed_sprite_stays_on_one_pixel(studio, film, zoom, offset):
    hero = studio.world.spawn(Position(1000.1, 50), Velocity(37.3, -37.3), DOT)
    studio.camera.zoom = zoom
    studio.camera.follow(hero, offset=offset)
    on_tick(studio, 30, lambda: studio.world.get(hero, Position).teleport(-5000, 0))
    seen = film(60)
    assert len(seen) == 141  # the 60th tick falls in the 141st frame
    assert len(set(seen)) == 1


def test_a_teleport_snaps(studio, film):
    dot = studio.world.spawn(Position(12, 52), DOT)
    on_tick(studio, 3, lambda: studio.world.get(dot, Position).teleport(152, 52))
    assert set(film(8)) == {(10, 50), (150, 50)}


def test_a_plain_write_glides(studio, film):
    dot = studio.world.spawn(Position(12, 52), DOT)
    on_tick(studio, 3, lambda: setattr(studio.world.get(dot, Position), "x", 152))
    assert any(10 < x < 150 for x, _ in film(8))


def test_a_wrap_snaps(studio, film):
    studio.world.spawn(Position(190, 50), Velocity(120, 0), DOT, Offscreen("wrap"))
    xs = [x for x, _ in film(20)]
    assert min(xs) < 10
    assert not any(40 < x < 180 for x in xs)


def test_a_spawn_snaps_even_in_a_dead_entitys_row(studio, film):
    dot = studio.world.spawn(Position(12, 52), DOT)
    on_tick(studio, 2, lambda: studio.world.kill(dot))
    on_tick(studio, 3, lambda: studio.world.spawn(Position(152, 102), DOT))
    assert set(film(8)) == {(10, 50), (150, 100)}


def test_a_panned_camera_glides(studio, film):
    def pan(time: Time):
        studio.camera.x -= 288 * time.dt

    studio.world.spawn(Position(10, 50), DOT)
    studio.game.add_system(pan)
    assert set(np.diff([x for x, _ in film(30)])) == {2}


def test_an_angle_takes_the_short_way_round(studio, film):
    hand = Sprite.box(4, 4, "red", anchor=(-10, 0.5))
    dot = studio.world.spawn(Position(100, 75, angle=330), hand)
    on_tick(studio, 3, lambda: setattr(studio.world.get(dot, Position), "angle", 30))
    seen = film(8)
    assert len(set(seen)) > 2
    assert all(x > 125 for x, _ in seen)
