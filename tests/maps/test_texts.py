import shutil

import numpy as np
import pygame
import pytest
from font_files import DEJAVU

from tickwork import Maps, Position, Text


def pixels(game):
    return pygame.surfarray.array3d(game.screenshot())


def drawn(ed, **style):
    text = {"text": "a[b]", "color": "#ffffff"} | style
    ed.tiled(ed.objects({"id": 1, "x": 4, "y": 6, "width": 60, "height": 40, "text": text}))
    game = ed.game(size=(70, 50))
    game.resource(Maps).spawn("map")
    return pixels(game)


@pytest.mark.parametrize(
    ("style", "at", "options"),
    [
        ({"bold": True, "italic": True}, (4, 6), {"text": "[b][i]a[[b]", "markup": True}),
        ({"valign": "bottom"}, (4, 46), {"anchor": (0, 1)}),
        ({"valign": "center", "halign": "center"}, (34, 26), {"anchor": (0.5, 0.5)}),
        ({"valign": "bottom", "halign": "right", "wrap": True}, (64, 46), {"anchor": (1, 1)}),
        ({"color": "#33ffffff"}, (4, 6), {"alpha": 0.2}),
        ({"fontfamily": "DejaVu Sans"}, (4, 6), {"font": "DejaVuSans-Regular"}),
    ],
)
def test_a_text_object_is_the_text_that_a_game_would_write(ed, style, at, options):
    shutil.copy(DEJAVU, ed.folder / "DejaVuSans-Regular.ttf")
    game = ed.game(size=(70, 50))
    game.world.spawn(Position(*at), Text(**{"text": "a[b]"} | options))
    found = drawn(ed, **style).astype(int)
    assert found.any() and abs(found - pixels(game)).max() <= 64 * ("wrap" in style)


def test_a_font_that_is_not_among_the_assets_is_named(ed):
    with pytest.warns(UserWarning, match="'Comic Sans'.*add_font"):
        assert np.array_equal(drawn(ed, fontfamily="Comic Sans"), drawn(ed))
