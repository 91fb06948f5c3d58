"""Widgets that are scaled, turned or in the world take the pointer, and are cut, as they look."""

import numpy as np
import pygame
import pytest
from menus import Settings, area, buttons, game_with, heard, painted

import tickwork as tw
from tickwork import Children, Group, Position, Sprite, ui
from tickwork.testing import Script, play


def white(name="a", *more, **options):
    panel = ui.Panel(colour="white", width=40, height=14, **options)
    return panel, ui.Button(name=name, flat=True), *more


def row(*children, **options):
    return ui.Row(**options), Children(*children)


POSES = {
    "scaled": lambda: (row(white(), white("b"), anchor="centre"), Group(scale=2.5)),
    "shrunk": lambda: row(white("a", Group(scale=0.5)), white("b"), anchor="centre"),
    "turned": lambda: (row(white(), white("b"), offset=(9, 4)), Position(160, 90, angle=30)),
    "both": lambda: (row(white("a", Group(scale=0.8))), Group(scale=2), Position(90, 90, angle=70)),
    "child": lambda: (ui.Row(anchor="centre"), Group(), Children(white(), white("b"))),
    "carried": lambda: (
        Position(150, 80, angle=-40),
        Group(scale=1.5),
        Children((Position(10, 5), row(white(), white("b"), offset=(0, 6)))),
    ),
}


@pytest.mark.parametrize("pose", POSES)
def test_a_widget_takes_the_pointer_where_it_is_drawn(pose):
    game = game_with(POSES[pose]())
    entity, camera = ui.find(game.world, "a"), game.resource(tw.Camera)
    camera.zoom, camera.angle = 1.2, 15
    if pose == "child":
        game.world.get(entity, tw.Attached).angle = 60
    for _, panel in game.world.query(ui.Panel):
        panel.colour = "#0000ff"
    game.world.get(entity, ui.Panel).colour = "white"
    game.step()
    box, picture = painted(game, "white", within=120), game.screenshot()
    assert np.abs(np.subtract(box, ui.rect(game.world, "a"))).max() <= 2.5
    wanted, around = 0, box.inflate(20, 20)
    for x, y in np.random.default_rng(1).integers(around.topleft, around.bottomright, (25, 2)):
        near = pygame.surfarray.array3d(picture)[x - 2 : x + 3, y - 2 : y + 3, 0] > 200
        if near.all() or not near.any():
            wanted += near.all()
            assert heard(play(game, Script().click(x, y).wait(1))).count("a") == wanted
    assert heard(play(game, Script().use("a"))).count("a") == wanted + 1 > 1


def test_a_slider_is_dragged_along_its_turned_track():
    slider = ui.Slider(name="s", bind=(Settings, "volume"), width=80)
    game = game_with((slider, Position(160, 90, angle=90), Group(scale=2)))
    play(game, Script().drag((160, 90), (160, 179)))
    assert game.resource(Settings).volume == 1


def test_a_widget_that_has_shrunk_to_nothing_takes_no_click():
    game = game_with(white("a", Group(scale=0), anchor="centre"))
    assert not heard(play(game, Script().click(160, 90).use("a"), draw=True))


def listed(look):
    rows = [(ui.Panel(colour=look[0], height=25, width=40), Children(*look[1:])) for _ in range(9)]
    return ui.Scroll(name="list", height=40, gap=0, position=10), Children(*rows)


@pytest.mark.parametrize("look", [["white"], ["blue", Sprite.box(20, 25)]], ids=["plain", "sprite"])
@pytest.mark.parametrize("where", ["world", "scaled"])
def test_a_list_shows_only_what_is_inside_it(where, look):
    carried = Position(150, 85), Children(listed(look))
    game = game_with(carried if where == "world" else (listed(look), Group(scale=2), carried[0]))
    game.resource(tw.Camera).zoom = 2
    game.step()
    box, whole = painted(game, "white"), area(game, "list")
    assert whole.height == 80 and (box.top, box.bottom) == (whole.top, whole.bottom)


def test_a_turned_list_and_one_in_a_viewport_are_cut_along_their_own_edges():
    game = game_with((Position(500, 500, angle=45), Children(listed(["white"]))))
    game.world.spawn(tw.Viewport((0, 0, 160, 180), x=500, y=500))
    lit = pygame.mask.from_threshold(game.screenshot(), "white", (128,) * 3).count()
    assert lit == pytest.approx(40 * 40, rel=0.04)


def test_a_list_with_sprites_in_it_keeps_the_whole_of_its_panel():
    game = game_with((listed(["blue", Sprite.box(9, 9)]), ui.Panel(colour="yellow")))
    assert painted(game, "yellow") == area(game, "list")


def test_a_row_of_a_list_in_the_world_can_be_used_by_name():
    rows = ui.Scroll(height=40), Children(*buttons(range(12)))
    game = game_with((Position(160, 90, angle=20), Group(scale=1.5), Children(rows)))
    assert heard(play(game, Script().use("11").use("0"))) == ["11", "0"]


@pytest.mark.parametrize("sprite", [False, True])
def test_a_pop_up_menu_is_kept_on_the_screen(sprite):
    dot = [Children(Sprite.box(4, 4, "red"))] * sprite
    game = game_with((row(white("a", *dot), focus=True, padding=0), Position(160, 90)))
    menu, (width, height) = game.world.first(ui.Row)[0], game.size
    for place, corner in [((2, 3), (0, 0)), ((900, 900), (width - 40, height - 14))]:
        game.world.get(menu, Position).teleport(*place)
        game.step(draw=True)
        assert ui.rect(game.world, "a") == (*corner, 40, 14)
        picture = game.screenshot()
        assert picture.get_at((corner[0] + 30, corner[1] + 7)) != picture.get_at((160, 90))
        assert (picture.get_at((corner[0] + 20, corner[1] + 7)) == (255, 0, 0, 255)) == sprite


def test_a_choice_in_a_narrow_row_still_shows_its_value():
    def picture(value):
        game = game_with(ui.Choice("Game speed", [1, 4], value=value, width=70, anchor="centre"))
        return pygame.surfarray.array3d(game.screenshot()).astype(int)

    assert (np.abs(picture(1) - picture(4)).max(axis=2) > 60).sum() > 8
