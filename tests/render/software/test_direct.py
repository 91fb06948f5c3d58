"""Looks that the compiled blitter paints with no image of their own."""

import numpy as np
import pytest

from tickwork import Position, Sprite
from tickwork.render.renderer import Renderer

pytest.importorskip("numba")


@pytest.fixture
def renderer():
    return "compiled"


def things(studio):
    looks = Sprite("holes"), Sprite.box(20, 9, "red"), Sprite.disc(9, outline=2)
    looks += (Sprite.polygon([(0, 0), (20, 5), (3, 18)], (0, 255, 0, 200)),)
    return [studio.world.spawn(Position(30 + 45 * i, 70), look) for i, look in enumerate(looks)]


def restyle(studio, entity, step):
    sprite = studio.world.get(entity, Sprite)
    sprite.scale, sprite.tint, sprite.alpha = 1 + step / 30, (255, 255 - step, 99), 1 - step / 200
    studio.world.get(entity, Position).angle = 7 * step


@pytest.mark.parametrize("pixel_art", [False, True])
@pytest.mark.usefixtures("exact_turns")
def test_changing_looks_make_no_images_and_match_those_that_pygame_makes(new_studio, pixel_art):
    both = [new_studio(name, pixel_art=pixel_art) for name in ("compiled", "sdl")]
    entities, _ = map(things, both)
    for step in range(1, 40):
        for studio in both:
            for entity in entities:
                restyle(studio, entity, step)
        assert (np.abs(both[0].picture() - both[1].picture()) > 3).mean() < 1e-4, step
    ours, theirs = (studio.game.resource(Renderer).backend.cache.bytes for studio in both)
    assert ours < 5000 < theirs / 50


def test_a_look_that_holds_still_is_baked_and_no_pixel_changes(new_studio):
    studio = new_studio()
    for entity in things(studio):
        restyle(studio, entity, 5)
    first, cache = studio.picture(), studio.game.resource(Renderer).backend.cache
    before = cache.bytes
    for _ in range(20):
        assert (studio.redrawn() == first).all()
    assert cache.bytes > before + 4 * 1500


@pytest.mark.parametrize("looks", [3, 5000])
def test_a_crowd_takes_room_for_its_looks_and_not_for_its_sprites(new_studio, looks):
    studio, number = new_studio(background="black"), np.arange(60_000)
    studio.world.spawn_many(len(number), Position(), Sprite.box(1, 1, anchor=(0, 0)))
    with studio.world.columns(Position, Sprite) as (p, s):
        p.x, p.y = number % 200, number // 200 % 150
        s.tint[:, 0], s.tint[:, 1] = np.divmod(number % looks, 256)
    expected = (number[30_000:] % looks).reshape(150, 200).T
    for _ in range(3):
        assert (studio.picture() @ (256, 1, 0) == expected).all()
    assert len(studio.game.resource(Renderer).backend._direct.transforms) < 2049 + 16 * looks
