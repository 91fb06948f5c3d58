"""Every built-in effect: what it does, on both back ends and at any density."""

import numpy as np
import pygame
import pytest

from tickwork import Camera, Effect, Fade, Game, Position, ScreenEffect, Sprite, Viewport
from tickwork.render.effects.recipes import BUILT_IN
from tickwork.render.renderer import Renderer


def scene(renderer, background=(30, 40, 70), **options):
    game = Game(size=(96, 66), renderer=renderer, background=background, **options)
    if renderer == "gpu":
        game.resource(Renderer).backend.snap = True
    art = pygame.Surface((22, 18), pygame.SRCALPHA)
    art.fill((250, 200, 40), (2, 2, 12, 14))
    art.fill((40, 160, 255, 128), (14, 4, 8, 9))
    game.assets.add("art", art)
    game.world.spawn(Position(30, 30), Sprite("art"))
    game.world.spawn(Position(66, 36), Sprite.box(16, 20, "white"))
    game.step(6)
    return game


def picture(game, **options):
    return pygame.surfarray.array3d(game.screenshot(**options)).astype(int)


@pytest.mark.parametrize("kind", [Effect, ScreenEffect])
@pytest.mark.parametrize("name", BUILT_IN)
def test_the_back_ends_agree(name, kind, opengl):
    games = scene("sdl"), scene("gpu")
    plain = picture(games[0])
    for amount, clip in (1, None), (0.5, (9, 7, 75, 50)):
        for game in games:
            game.resource(Camera).clip = clip
            game.world.add(1, kind(name, amount=amount))
        software, gpu = map(picture, games)
        assert np.abs(software - plain)[9:84, 7:57].max() > 20
        assert np.abs(software - gpu).mean() < 1.5
        assert np.abs(software - gpu).max() <= 16


def test_any_mix_of_them_on_sprites_is_one_draw_call(opengl):
    games = scene("sdl"), scene("gpu")
    for game in games:
        game.world.clear()
        for n, name in enumerate([*BUILT_IN] * 2):
            place = Position(8 + n % 6 * 16, 12 + n // 6 * 20, z=n)
            game.world.spawn(place, Sprite.box(6, 8, "orange"), Effect(name))
    device = games[1].resource(Renderer).backend.device
    before = device.draw_calls
    assert np.abs(picture(games[0]) - picture(games[1])).max() <= 8
    assert device.draw_calls - before == 1


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_room_looks_the_same_at_any_density(name, renderer):
    game = scene(renderer)
    plain = picture(game)
    game.world.spawn(ScreenEffect(name))
    small, large = picture(game), picture(game, scale=3)
    shrunk = large.reshape(96, 3, 66, 3, 3).mean(axis=(1, 3))
    assert np.abs(shrunk - small).mean() < 0.4 * np.abs(plain - small).mean()


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_room_of_any_size_will_do(name, renderer):
    game = scene(renderer)
    game.world.spawn(ScreenEffect(name, amount=0.7))
    for width, height in (1, 1), (2, 40), (41, 3):
        game.resource(Camera).clip = 20, 20, width, height
        assert (picture(game)[:20] == (30, 40, 70)).all()


def test_bloom_is_centred_on_what_is_bright_and_spares_what_is_dim(renderer):
    game = Game(size=(128, 128), renderer=renderer, background="black")
    box = game.world.spawn(Position(64, 64), Sprite.box(16, 16, "white"), ScreenEffect("bloom"))
    glow = picture(game)[..., 0]
    assert glow[74, 64] > glow[80, 64] > glow[96, 64] > 0
    for profile in glow.sum(axis=0), glow.sum(axis=1):
        assert np.average(np.arange(128) + 0.5, weights=profile) == pytest.approx(64, abs=0.6)
    game.world.get(box, Sprite).tint = 70, 70, 70
    assert picture(game)[74, 64, 0] <= 1


@pytest.mark.parametrize(("size", "scale"), [((128, 96), 1), ((131, 77), 1.3), ((64, 48), 3)])
def test_the_compiled_bloom_is_the_same_as_pygames(size, scale):
    pytest.importorskip("numba")
    pictures = []
    for renderer in "sdl", "compiled":
        game = Game(size=size, renderer=renderer, background=(30, 40, 70))
        for i, colour in enumerate(["white", "gold", "cyan", "tomato"]):
            game.world.spawn(Position(20 * i, 14 * i), Sprite.disc(9, colour))
        game.world.spawn(ScreenEffect("bloom"))
        pictures.append(pygame.surfarray.array3d(game.screenshot(scale=scale)).astype(int))
    gaps = np.abs(pictures[0] - pictures[1])
    assert gaps.mean() < 2.5  # smoothscale loses a few levels, unless its ratio is whole
    assert gaps.max() < 16


def test_each_view_has_a_rooms_effects_to_itself(renderer):
    game = Game(size=(96, 32), renderer=renderer, background="white")
    game.resource(Camera).clip = 0, 0, 48, 32
    game.world.spawn(Viewport((48, 0, 48, 32)), ScreenEffect("vignette"))
    left, right = np.split(picture(game), 2)
    assert left[47, 0, 0] < 100 < left[24, 16, 0]
    assert np.abs(left - right).max() <= 1


def test_vignette_crt_and_pixelate(renderer):
    game = scene(renderer, background=(100, 100, 100))
    effect = game.world.get(game.world.spawn(ScreenEffect("vignette")), ScreenEffect)
    assert picture(game)[[0, 48], [0, 33], 0] == pytest.approx([17, 100], abs=2)
    effect.name = "crt"
    lines = picture(game)[48, 30:36, 0]
    assert lines[::2].min() > 120 > 90 > lines[1::2].max()
    assert not picture(game)[0, 0].any()
    effect.name = "pixelate"
    blocks = picture(game)[:, 1:65].reshape(12, 8, 8, 8, 3)
    assert (blocks == blocks[:, :1, :, :1]).all()


def test_several_apply_in_the_order_of_their_ids_and_each_fades(renderer):
    game = scene(renderer, background=(200, 0, 0))
    game.assets.add_effect("swap", lambda pixels, *_: pixels[..., [1, 0, 2, 3]])
    first, second = game.world.spawn(), game.world.spawn(ScreenEffect("grey"))
    game.world.add(first, ScreenEffect("swap"))
    assert picture(game)[0, 0] == pytest.approx([117] * 3, abs=2)
    game.world.spawn(Fade(ScreenEffect, "amount", 0, entity=second, seconds=1))
    game.step(30)
    assert picture(game)[0, 0] == pytest.approx([59, 159, 59], abs=2)
    game.world.kill(first)
    game.step(30)
    assert picture(game)[0, 0].tolist() == [200, 0, 0]


def test_a_function_may_keep_its_pixels_and_the_room_shows_where_they_are_clear(renderer):
    game, kept = Game(size=(400, 400), renderer=renderer, background=(10, 20, 30)), []

    def veil(pixels, amount, phase):
        kept.append(pixels)
        made = np.full_like(pixels, 255)
        made[350:, :, 3] = 0
        return made

    game.assets.add_effect("veil", veil)
    game.world.spawn(ScreenEffect("veil"))
    assert picture(game)[5, [0, 349, 350]].tolist() == [[255] * 3, [255] * 3, [10, 20, 30]]
    assert (kept[0] == (10, 20, 30, 255)).all()
