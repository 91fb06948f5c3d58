import math

import pygame
import pytest

from tickwork import Camera, Game, Offscreen, Overlay, Position, Sprite, TickworkError, Time


@pytest.mark.parametrize("pixel_art", [True, False])
@pytest.mark.parametrize("zoom", [1.5, 2.37, 0.61])
def test_no_backdrop_shows_between_tiles(new_studio, zoom, pixel_art):
    studio = new_studio(background=(0, 0, 255), pixel_art=pixel_art)
    studio.add("tile", 0, (16, 16), [255])
    for x in range(-6, 20):
        for y in range(-6, 16):
            place = Position(16 * x, 16 * y, angle=90 * (x * y % 4))
            studio.world.spawn(place, Sprite("tile", tint=(255, 255, 0)))
    studio.camera.zoom = zoom
    for step in range(40):
        studio.camera.x, studio.camera.y = 100 + step / 6, 75 - step * 0.137
        assert not studio.picture()[..., 2].any()


def test_to_screen_says_where_a_sprite_is_drawn(studio):
    studio.camera.x, studio.camera.y, studio.camera.zoom = 500, -40, 2
    studio.world.spawn(Position(510, -60), Sprite.box(1, 1, "red", anchor=(0, 0)))
    x, y = (studio.picture()[..., 0] == 255).nonzero()
    assert (x.min(), y.min()) == studio.camera.to_screen(510, -60) == (120, 35)
    assert studio.camera.to_world(120, 35) == (510, -60)


def test_following_with_slack_lag_and_bounds():
    game = Game(size=(200, 100))
    camera, hero = game.resource(Camera), game.world.spawn(Position(500, 500))
    camera.follow(hero, lag=0.5, slack=(10, 0))
    game.step()
    assert (camera.x, camera.y) == (500, 500)
    game.world.get(hero, Position).x = 610
    game.step(30)
    assert camera.x == pytest.approx(600 - 100 / math.e)
    camera.bounds = 0, 0, 400, 60
    game.step()
    assert camera.view == (200, -20, 200, 100)


@pytest.mark.parametrize(("field", "value"), [("zoom", 0), ("x", math.nan), ("clip", (1, 2))])
def test_a_bad_setting_is_refused(field, value):
    with pytest.raises(TickworkError, match=field):
        setattr(Game().resource(Camera), field, value)


def shaky(zoom=1):
    game = Game(size=(60, 60), renderer="sdl")
    game.resource(Camera).zoom = zoom
    game.world.spawn(Position(30, 30), Sprite.box(2, 2, "red"), Offscreen("kill"))
    game.world.spawn(Position(5, 5), Sprite.box(2, 2, "blue"), Overlay())
    return game


def corner(game, colour):
    mask = pygame.mask.from_threshold(game.screenshot(), colour, (1, 1, 1))
    (box,) = mask.get_bounding_rects()
    return pygame.Vector2(box.topleft)


@pytest.mark.parametrize("zoom", [1, 3])
def test_a_shake_dies_away_and_is_only_drawn(zoom):
    game, still, moves = shaky(zoom), shaky(zoom), []
    game.resource(Time).scale = still.resource(Time).scale = 0
    game.resource(Camera).shake(10, seconds=0.5)
    for _ in range(31):
        game.step(draw=True)
        still.step()
        moves.append(max(map(abs, corner(game, "red") - corner(still, "red"))))
        assert corner(game, "blue") == (4, 4)
        assert game.resource(Camera).view == still.resource(Camera).view
        assert game.checksum() == still.checksum()
    assert 10 >= max(moves[:10]) > max(moves[10:20]) > max(moves[20:])
    assert max(moves) > 5
    assert moves[-1] == 0


def test_a_shake_is_saved_outlasts_a_weaker_one_and_can_be_stopped(tmp_path):
    game, loaded = shaky(), shaky()
    rest, camera = corner(game, "red"), game.resource(Camera)
    camera.shake(20, seconds=1)
    game.step(2)
    game.save(tmp_path / "save")
    loaded.load(tmp_path / "save")
    camera.shake(1, seconds=0.01)
    assert corner(game, "red") == corner(loaded, "red") != rest
    camera.shake(0)
    assert corner(game, "red") == rest
    for pixels, seconds in (-1, 1), (1, 0), ("1", 1), (math.nan, 1):
        with pytest.raises(TickworkError, match="a shake's"):
            camera.shake(pixels, seconds=seconds)
