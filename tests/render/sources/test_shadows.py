"""Shadows lie on the ground, away from the lights that reach their casters."""

import numpy as np
import pytest

from tickwork import ClipRect, Light, Lighting, Parallax, Position, Shadow, Sprite, Tilemap


@pytest.fixture
def stage(new_studio):
    """A white floor, with a red post whose feet are at (100, 75)."""
    studio = new_studio(background=(255, 255, 255))
    studio.post = studio.world.spawn(Position(100, 60), Sprite.box(4, 30, "red"), Shadow())
    return studio


def shade(studio):
    return 255 - studio.picture()[..., 0]


@pytest.mark.parametrize("angle", [0, 40, 90, 135, 180, 220])
def test_a_shadow_points_away_from_the_light(stage, angle):
    away = np.exp(1j * np.radians(angle))
    stage.world.spawn(Position(100 - 30 * away.real, 75 - 30 * away.imag), Light("white", 120))
    dark, (x, y) = shade(stage), np.indices((200, 150)) + 0.5
    along = (x - 100 + 1j * (y - 75)) / away
    assert abs(np.average(along.imag, weights=dark)) < 1.5
    assert along.real[dark > 25].max() == pytest.approx(30, abs=3)
    assert along.real[dark > 25].min() > -4


def test_there_is_one_for_each_light_in_reach(stage):
    stage.world.add(stage.post, Light())
    stage.world.spawn(Position(10, 75), Light("white", 80))
    stage.world.spawn(Position(80, 75), Light(intensity=0))
    assert not shade(stage).any()
    stage.world.spawn(Position(70, 75), Light())
    assert (shade(stage)[[85, 115], 75] > 30).tolist() == [False, True]
    stage.world.spawn(Position(130, 75), Light())
    assert (shade(stage)[[85, 115], 75] > 30).all()
    stage.world.get(stage.post, Sprite).visible = False
    assert not shade(stage).any()


def test_a_long_one_reaches_in_from_a_caster_out_of_view(stage):
    stage.world.add(stage.post, Position(-100, 60), Shadow(alpha=1, length=3))
    stage.world.spawn(Position(-180, 75), Light("white", 120, intensity=16))
    assert shade(stage)[10, 75] > 30 and not shade(stage)[40:].any()


def test_it_falls_on_tiles_and_under_sprites(stage):
    stage.game.assets.add("floor", stage.game.screenshot().subsurface(0, 0, 8, 8))
    stage.world.spawn(Tilemap([[1]], tile_size=200, sheet="floor"))
    stage.world.spawn(Position(110, 70), Sprite.box(4, 20, "red"))
    stage.world.spawn(Position(70, 75), Light())
    assert (shade(stage)[[110, 116], 75] > 0).tolist() == [False, True]


def test_a_light_behind_a_wall_casts_none(stage):
    stage.world.spawn(Position(60, 75), Light())
    assert shade(stage).any()
    stage.world.spawn(Position(75, 70), Tilemap([[1]], tile_size=10, blocks_light=True))
    assert not shade(stage).any()


def test_a_light_and_a_shadow_scroll_with_their_parallax(stage):
    stage.game.resource(Lighting).ambient = 0.5
    stage.world.add(stage.post, Parallax(0, 0))
    stage.world.spawn(Position(70, 75), Light(), Parallax(0, 0))
    before = stage.picture()
    stage.camera.x, stage.camera.y = 140, 100
    assert np.array_equal(stage.picture(), before)


def test_a_shadow_is_cut_by_its_casters_clip(stage):
    stage.world.spawn(Position(70, 75), Light())
    whole = shade(stage)
    stage.world.add(stage.post, ClipRect(0, 0, 110, 150))
    assert whole[110:].any()
    whole[110:] = 0
    assert np.array_equal(shade(stage), whole)
