import pygame
import pytest

from tickwork import Game, Position, Sprite
from tickwork.testing import assert_picture


def test_a_picture_is_approved_by_renaming_and_then_held_to(tmp_path):
    game, path = Game(size=(16, 16), renderer="sdl"), tmp_path / "a.png"
    with pytest.raises(AssertionError, match="there is no"):
        assert_picture(game, path)
    (tmp_path / "a.actual.png").rename(path)
    assert_picture(game, path)
    game.world.spawn(Position(8, 8), Sprite.box(2, 2, (9, 0, 0)))
    with pytest.raises(AssertionError, match=r"4 pixels .* 9 levels, between \(7, 7\) and \(8, 8"):
        assert_picture(game, path, pixels=3, levels=8)
    assert_picture(game, path, pixels=4)
    assert_picture(game.screenshot(), path, levels=9)
    assert list(tmp_path.iterdir()) == [path]


def test_transparency_is_compared_too(tmp_path):
    surface = pygame.Surface((3, 2), pygame.SRCALPHA)
    pygame.image.save(surface, path := tmp_path / "clear.png")
    assert_picture(surface, path)
    surface.set_at((2, 0), (0, 0, 0, 255))
    with pytest.raises(AssertionError, match=r"255 levels, between \(2, 0\)"):
        assert_picture(surface, path)
