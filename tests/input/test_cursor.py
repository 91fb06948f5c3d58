import pygame
import pytest

from tickwork import Cursor, Game, SaveError, TickworkError


def test_the_cursor_is_state_and_its_image_is_checked(tmp_path):
    cursor = (game := Game()).resource(Cursor)
    game.assets.add("cross", pygame.Surface((5, 5)))
    game.step()
    with pytest.raises(TickworkError, match="crsos"):
        cursor.image = "crsos"
    cursor.image, cursor.anchor, cursor.confined = "cross", (0.5, 1), True
    game.save(tmp_path / "save")
    game.restart()
    assert (cursor.image, cursor.confined) == (None, False)
    game.load(tmp_path / "save")
    assert (cursor.image, cursor.anchor, cursor.confined) == ("cross", (0.5, 1), True)
    with pytest.raises(SaveError, match="cross"):
        Game().load(tmp_path / "save")
