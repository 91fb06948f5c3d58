import math

import numpy as np
import pygame
import pytest

from tickwork import (
    Children,
    ClipRect,
    Emitter,
    Game,
    Group,
    Lifetime,
    Overlay,
    Parallax,
    Position,
    Sprite,
)
from tickwork.render.renderer import Renderer

SQUARE = Sprite.box(4, 4).image


def one(**options):
    return Emitter(**{"burst": 1, "speed": 0, "life": 1, "size": 4, "image": SQUARE, **options})


def lit(studio):
    """The box round whatever is not background."""
    x, y = (studio.picture() != studio.game.background).any(axis=2).nonzero()
    return pygame.Rect(x.min(), y.min(), np.ptp(x) + 1, np.ptp(y) + 1)


@pytest.mark.parametrize("drag", [0, 1.5])
def test_the_path_matches_a_finely_stepped_flight(studio, drag):
    emitter = one(speed=170, angle=-40, gravity=(-20, 240), drag=drag, life=2)
    studio.world.spawn(Position(20, 90), emitter)
    studio.game.step()
    place, velocity = 20 + 90j, 170 * np.exp(-1j * math.radians(40))
    for _ in range(4):
        for _ in range(2500):
            velocity += (-20 + 240j - drag * velocity) * 1e-4
            place += velocity * 1e-4
        studio.game.step(15)
        assert lit(studio).center == pytest.approx((place.real, place.imag), abs=0.55)


def test_a_frame_between_ticks_shows_the_place_between(studio):
    studio.world.spawn(Position(20, 50), one(speed=1200, angle=0))
    studio.game.step(2)
    renderer = studio.game.resource(Renderer)
    renderer.interpolation.blend = 0.5
    renderer.erase()
    renderer.draw()
    assert renderer.backend.read().get_at((30, 50)) == pygame.Color("white")


def test_colour_and_size_pass_through_their_stops(new_studio):
    studio = new_studio(background=(0, 0, 0))
    studio.world.spawn(Position(99, 70), one(colour=("red", "green", "#0000ff80"), size=(10, 41)))
    studio.game.step()
    for ticks, colour, size in (0, (255, 0, 0), 10), (30, (0, 255, 0), 26), (29, (0, 0, 128), 41):
        studio.game.step(ticks)
        assert studio.picture()[99, 70] == pytest.approx(colour, abs=13)
        assert lit(studio).size == (size, size)


def test_a_sheet_plays_once_over_the_life(studio):
    studio.world.spawn(Position(50, 50), one(image="sheet", size=6))
    for frame, ticks in enumerate((5, 25, 25)):
        studio.game.step(ticks)
        expected = pygame.Surface((6, 6))
        expected.fill(studio.game.background)
        expected.blit(studio.art["sheet"][frame])
        assert np.array_equal(studio.picture()[47:53, 47:53], pygame.surfarray.array3d(expected))


@pytest.mark.parametrize(
    ("colour", "count", "expected"),
    [((50, 30, 10), 2, (120, 100, 80)), ((200, 100, 0, 128), 3, (255, 190, 60))],
)
def test_additive_light_sums_and_saturates(studio, colour, count, expected):
    studio.world.spawn(Position(50, 50), one(colour=colour, burst=count, additive=True))
    studio.game.step()
    assert studio.picture()[50, 50] == pytest.approx(expected, abs=2)


def test_depth_camera_and_overlay(studio):
    studio.camera.x += 30
    studio.world.spawn(Position(80, 50), Sprite.box(10, 10, "blue"))
    studio.world.spawn(Position(76, 50, z=-1), one(colour="red"))
    studio.world.spawn(Position(84, 50, z=1), one(colour="green"))
    studio.world.spawn(Position(150, 50), Overlay(), one(colour="red"))
    studio.game.step()
    seen = studio.picture()[[44, 46, 54, 150, 120], 50].tolist()
    assert seen == [[255, 0, 0], [0, 0, 255], [0, 255, 0], [255, 0, 0], [20, 40, 60]]


def fireworks(studio, rate):
    fade = "white", "orange", "#ff000000"
    studio.world.spawn(Position(90, 70), Sprite("holes", scale=3))
    for x, additive, image in (70, True, ""), (90, False, "glass"), (110, True, "holes"):
        look = {"colour": fade, "size": (9, 0), "additive": additive, "image": image}
        studio.world.spawn(Position(x, 70), Emitter(rate=rate, burst=3, **look), Lifetime(0.5))
    return studio


@pytest.mark.parametrize("rate", [10, 2000])
def test_repainting_what_changed_equals_a_full_redraw(new_software_studio, rate):
    patched, whole = (fireworks(new_software_studio(), rate) for _ in range(2))
    pictures = set()
    for _ in range(25):
        patched.game.step(4, draw=True)
        whole.game.step(4)
        picture = patched.picture()
        assert np.array_equal(picture, whole.redrawn())
        pictures.add(picture.tobytes())
    assert len(pictures) > 15


def test_both_blitters_agree(new_software_studio, blitter):
    studios = [fireworks(new_software_studio(name), 100) for name in ("sdl", blitter)]
    for studio in studios:
        studio.game.step(25)
    assert np.abs(studios[0].picture() - studios[1].picture()).max() <= 3


def test_an_emitter_needs_few_cached_images(new_software_studio):
    studio = new_software_studio(pixel_art=True)
    emitter = Emitter(rate=3000, colour=("white", "#ff000000"), size=(20, 1))
    studio.world.spawn(Position(100, 75), emitter)
    studio.game.step(60, draw=True)
    cache = studio.game.resource(Renderer).backend.cache
    assert 20 < np.count_nonzero(cache.slots["width"]) <= 32


def test_particles_on_the_overlay_outlive_its_last_entity(studio):
    studio.camera.x += 5000
    spark = Emitter(burst=1, speed=0, life=1, image=SQUARE)
    studio.world.spawn(Position(20, 20), spark, Overlay(), Lifetime(0))
    studio.game.step(5)
    assert studio.picture()[20, 20].tolist() == [255] * 3


def test_the_compiled_loop_makes_the_same_records_as_numpy():
    pytest.importorskip("numba")
    records = []
    for name in "sdl", "compiled":
        game = Game(size=(64, 64), renderer=name)
        ramps = {"size": (9, 2, 13, 0), "colour": ("white", "gold", (200, 0, 40, 0))}
        game.world.spawn(Position(9, 9, z=2), Emitter(rate=900, drag=3, gravity=(5, 90), **ramps))
        game.world.spawn(Position(), Emitter(rate=900, life=(0.1, 0.4), additive=True))
        game.step(20)
        game.screenshot()
        renderer = game.resource(Renderer)
        (shown,) = renderer.scene.passes(renderer.rooms, renderer.interpolation, 0, 1)
        (batch,) = shown.batches
        records.append((len(batch.rows), batch.positions.tobytes(), batch.sprites.tobytes()))
    assert records[0] == records[1] and records[0][0] > 300


@pytest.mark.parametrize("grouped", [False, True])
def test_they_scroll_and_are_clipped_as_their_emitter_is(studio, grouped):
    look = (Group(), Children(one())) if grouped else (one(), Lifetime(0))
    studio.world.spawn(Position(50, 50), Parallax(0.25, 0.5), ClipRect(0, 0, 41, 99), look)
    studio.game.step(2)
    studio.camera.x += 40
    studio.camera.y += 20
    assert lit(studio) == (38, 38, 3, 4)
