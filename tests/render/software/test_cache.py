import numpy as np

from tickwork import Position, Sprite, Text
from tickwork.render.renderer import Renderer


def cache_of(studio):
    return studio.game.resource(Renderer).backend.cache


def test_the_cache_stays_bounded_and_right_as_it_evicts(studio):
    cache = cache_of(studio)
    cache.budget = 60_000
    studio.world.spawn(Position(30, 30), Sprite("holes"))
    ids = [studio.world.spawn(Position(20 * i, 80), Sprite("holes", scale=2)) for i in range(4)]
    for frame in range(100):
        for entity in ids:
            studio.world.get(entity, Sprite).tint = frame % 40 * 6, 50 * entity % 256, 255
        assert np.abs(studio.picture() - studio.expected()).max() <= 1
        held = sum(4 * image.width * image.height for image in cache.surfaces if image)
        assert held <= cache.bytes <= 80_000


def test_a_frame_that_needs_more_than_the_budget_is_not_rendered_again(studio):
    cache_of(studio).budget = 5000
    for i in range(50):
        studio.world.spawn(Position(4 * i, 80), Sprite("holes", tint=(i, 200, 255)))
    for _ in range(3):
        assert np.abs(studio.picture() - studio.expected()).max() <= 1
    assert studio.game.resource(Renderer).backend.damage == []


def test_replaced_art_is_drawn_at_once_and_the_old_is_let_go(studio):
    studio.game.background = "sky"
    for x, name in enumerate(["solid", "holes", "sheet"]):
        studio.world.spawn(Position(30 + 30 * x, 30), Sprite(name), Text("a"))
    for turn in range(200):
        studio.add("solid", turn, (5 + turn % 3, 6), [255])
        if turn % 50 == 0:
            studio.add("sky", turn, studio.game.size, [255])
        assert np.abs(studio.picture() - studio.expected()).max() <= 3
    assert sum(bool(image) for image in cache_of(studio).surfaces) < 600
