"""Nothing piles up in a game that runs for long."""

import gc
import tracemalloc

import pytest

from tickwork import (
    Body,
    Game,
    Lifetime,
    Overlay,
    Position,
    Random,
    Sprite,
    Text,
    Time,
    Velocity,
    World,
)
from tickwork.render.renderer import Renderer


def churn(world: World, random: Random, time: Time):
    tint = random.randrange(256), random.randrange(256), 200
    place = Position(random.uniform(0, 160), random.uniform(0, 90), angle=random.uniform(0, 360))
    world.spawn(place, Velocity(spin=90), Sprite.box(9, 5, tint=tint), Lifetime(0.05))
    if time.tick % 8 == 0:
        world.spawn(place, Text(f"+{time.tick}"), Lifetime(0.1))
        world.spawn(place, Sprite.disc(3), Body(), Lifetime(0.2))
    for _, _, text in world.query(Overlay, Text):
        text.text = str(time.tick)


def restless_game():
    game = Game(size=(160, 90), renderer="sdl")
    game.world.spawn(Position(), Text(), Overlay())
    game.add_system(churn)
    return game


@pytest.mark.parametrize(
    ("draw", "length"), [(False, 4), (True, 1), pytest.param(True, 4, marks=pytest.mark.slow)]
)
def test_memory_stays_flat(draw, length):
    game = restless_game()
    game.resource(Renderer).backend.cache.budget = 25_000 * length
    game.step(200 + 100 * length, draw=draw)
    tracemalloc.start()
    try:
        marks = []
        for _ in range(2):
            game.step(200 * length, draw=draw)
            gc.collect()
            marks.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    # The image cache swings by a quarter of its budget; a leak of 90 bytes a tick shows.
    assert marks[1] - marks[0] < (17_500 if draw else 2_000) * length


def test_a_moving_sprite_takes_under_a_kilobyte_even_when_queried():
    game, count = Game(max_entities=20_000, renderer="sdl"), 20_000
    tracemalloc.start()
    try:
        game.world.spawn_many(count, Position(), Velocity(1, 1), Sprite.box(2, 2))
        game.step()
        assert sum(1 for _ in game.world.query(Position, Velocity)) == count
        used = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert used / count < 1024


def test_changing_text_does_not_lift_the_image_cache_over_its_budget():
    game = restless_game()
    for _ in range(40):  # so that old text is swept out long before the cache is full
        game.world.spawn(Position(-99, -99), Text(), Overlay())
    cache = game.resource(Renderer).backend.cache
    cache.budget = 600_000
    game.step(250, draw=True)
    assert 0 < cache.bytes < 1.2 * cache.budget
