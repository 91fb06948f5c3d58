import pygame
import pytest

from tickwork import TickworkError


def test_an_image_is_stretched_over_the_page(studio):
    image = pygame.Surface((2, 1))
    image.set_at((1, 0), "red")
    studio.game.assets.add("halves", image)
    studio.game.background = "halves"
    picture = studio.picture()
    assert (picture[:100] == 0).all()
    assert (picture[100:] == (255, 0, 0)).all()


def test_an_unknown_background_is_an_error_that_changes_nothing(studio):
    studio.game.background = "sky"
    good = studio.picture()
    studio.game.background = "skyy"
    with pytest.raises(TickworkError, match=r"skyy.*image.*'sky'"):
        studio.picture()
    studio.game.background = "sky"
    assert (studio.picture() == good).all()
