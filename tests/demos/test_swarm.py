import numpy as np
import pygame
import pytest

from tickwork import Input, Position, Sprite
from tickwork.demos import swarm


def tap(game, *names):
    keys = game.resource(Input)
    keys.press(*names)
    game.step()
    keys.release(*names)
    game.step()
    return game.world.count(Sprite)


def places(game):
    with game.world.columns(Position) as (p,):
        return np.stack([p.x, p.y], axis=1)


def near(game, point, radius):
    return np.count_nonzero(np.hypot(*(places(game) - point).T) < radius)


def test_twenty_thousand_creatures_cover_most_of_the_sea():
    crowd, sea = swarm.build(), swarm.build(0)
    assert crowd.world.count(Sprite) == 20_000
    full, empty = (pygame.surfarray.array3d(game.screenshot()) for game in (crowd, sea))
    assert full.shape == (1280, 720, 3)
    assert (full != empty).any(axis=2).mean() > 0.5


def test_they_swim_animate_and_stay_in_view():
    game = swarm.build(1000)
    start = places(game)
    _, look = game.world.first(Sprite)
    frames = set()
    for _ in range(60):
        game.step(5)
        frames.add(look.frame)
        assert ((places(game) >= 8) & (places(game) <= (1272, 712))).all()
    assert frames == {0, 1, 2, 3}
    assert np.median(np.hypot(*(places(game) - start).T)) > 150
    assert {look.image for _, look in game.world.query(Sprite)} == set(swarm.KINDS)


def test_keys_add_and_remove_thousands():
    game = swarm.build(500)
    presses = ("up", "right", "down", "left", "left", "down", "up")
    assert [tap(game, key) for key in presses] == [1500, 21_500, 20_500, 500, 0, 0, 1000]


def test_columns_are_not_copied_after_removing_and_adding():
    game = swarm.build(5000)
    assert [tap(game, key) for key in ("down", "down", "up", "up")] == [4000, 3000, 4000, 5000]
    with game.world.columns(Position) as (one,), game.world.columns(Position) as (other,):
        assert np.shares_memory(one.x, other.x)


def test_adding_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr(swarm, "MOST", 3000)
    game = swarm.build(2500)
    assert [tap(game, "right"), tap(game, "up"), tap(game, "right", "down")] == [3000] * 3


def test_there_is_room_beyond_two_hundred_thousand():
    assert tap(swarm.build(240_000), "right") == 260_000


@pytest.mark.parametrize(
    ("button", "low", "high"), [("mouse_left", 2, 99), ("mouse_right", 0, 0.1)]
)
def test_the_pointer_lures_and_scares(button, low, high):
    game = swarm.build(3000)
    before = near(game, (640, 360), 90)
    game.resource(Input).point(640, 360)
    game.resource(Input).press(button)
    game.step(90)
    assert low <= near(game, (640, 360), 90) / before <= high


def test_the_seed_decides_the_swarm():
    games = [swarm.build(300, seed) for seed in (1, 1, 2)]
    for game in games:
        game.step(20)
    first, again, other = map(places, games)
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
