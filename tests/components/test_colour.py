import pytest

from tickwork import Fade, Game, Light, Lighting, Position, Sprite, Text, TickworkError, Tilemap, ui

SOLID = {
    "Sprite.tint": lambda colour: Sprite("a", tint=colour),
    "Sprite.fill": lambda colour: Fade(Sprite, "fill", colour, entity=1, seconds=1),
    "Light.colour": Light,
    "Tilemap.tint": lambda colour: Tilemap([[0]], tile_size=8, tint=colour),
    "Text.outline_colour": lambda colour: Text(outline_colour=colour),
    "Theme.ink": lambda colour: ui.Theme(ink=colour),
    "overlay_colour": lambda colour: setattr(Game().resource(Lighting), "overlay_colour", colour),
}


@pytest.mark.parametrize("name", SOLID)
def test_an_alpha_that_would_be_lost_is_refused(name):
    SOLID[name]((255, 0, 0, 255))
    with pytest.raises(TickworkError, match=f"{name}.*alpha"):
        SOLID[name]("#ff000080")


@pytest.mark.parametrize(
    ("first", "start", "to", "end"),
    [
        ("red", None, "#ff000000", (255, 0, 0, 0)),
        ("#ff000000", None, "red", (255, 0, 0)),
        ("blue", "#ff000000", "red", (255, 0, 0)),
    ],
)
def test_a_texts_colour_fades_in_and_out(first, start, to, end):
    game = Game()
    label = game.world.spawn(Position(), Text("a", colour=first))
    game.world.spawn(Fade(Text, "colour", to, entity=label, seconds=0.1, start=start))
    text = game.world.get(label, Text)
    game.step(3)
    assert text.colour == pytest.approx((255, 0, 0, 127.5), abs=0.5)
    game.step(3)
    assert text.colour == end
