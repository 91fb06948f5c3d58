import pytest
from menus import Log, Settings, area, buttons, focus_of, game_with, heard, menu, painted, tap

from tickwork import Actor, Children, Clicked, Draggable, Dragged, Overlay, Position, Sprite, ui
from tickwork.testing import Script, play


def test_a_button_fires_on_release_inside_it():
    game = game_with(menu(*buttons("ab")))
    a, b = area(game, "a").center, area(game, "b").center
    play(game, Script().point(*a).press("mouse_left").wait(5))
    assert not heard(game)
    play(game, Script().point(*b).wait(1).release("mouse_left").wait(1))
    play(game, Script().drag((2, 2), a))
    assert not heard(game)
    play(game, Script().point(*a).press("mouse_left").wait(1).point(*b).wait(1).point(*a))
    play(game, Script().release("mouse_left").wait(1))
    assert game.world.events(ui.Pressed) == [ui.Pressed(ui.find(game.world, "a"), "a")]
    play(game, Script().click(*b).click(*b).click(*a).wait(1))
    assert heard(game) == ["a", "b", "b", "a"]


def test_a_click_and_a_key_in_one_tick_press_a_button_once():
    game = game_with(menu(*buttons("ab")))
    play(game, Script().point(*area(game, "a").center).press("mouse_left").wait(2))
    play(game, Script().release("mouse_left").press("space").wait(1).release("space").wait(2))
    assert heard(game) == ["a"]


@pytest.mark.parametrize(
    ("bundle", "through"),
    [
        (ui.Panel(anchor="centre", width=50, height=50), False),
        (ui.Button("a", anchor="centre", disabled=True), False),
        ((ui.Modal(), ui.Label("a", anchor="top")), False),
        (ui.Panel(anchor="centre", width=50, height=50, hidden=True), True),
        ((ui.Column(anchor="fill"), Children(ui.Label("a", grow=1))), True),
    ],
)
def test_a_click_on_a_panel_does_not_reach_the_world(bundle, through):
    game = game_with(bundle, (Position(160, 90), Sprite.box(40, 40), Actor("Ada")))
    play(game, Script().click(160, 90))
    assert bool(game.world.events(Clicked)) == bool(game.resource(Log).keys) == through
    assert not heard(game)


def test_the_newer_root_is_in_front_unless_z_says_otherwise():
    game = game_with(*buttons("ab", anchor="centre"))
    play(game, Script().use("a"))
    game.world.add(ui.find(game.world, "a"), Position(z=1))
    play(game, Script().use("b"))
    assert heard(game) == ["b", "a"]


def test_a_button_on_a_hud_never_takes_the_keyboard():
    game = game_with(ui.Button("a", shortcut="pad_y"))
    play(game, Script().use("a"))
    assert tap(game, "tab", "down", "space", "pad_y") is None
    assert heard(game) == ["a", "a"]
    assert game.resource(Log).keys == ["tab", "down", "space"]


def test_the_mouse_takes_the_focus_only_when_it_moves():
    game = game_with(menu(*buttons("abc")))
    play(game, Script().point(1, 1).wait(1).point(*area(game, "b").center).wait(1))
    assert focus_of(game) == "b"
    assert tap(game, "down") == "c"


def test_a_menu_that_opens_under_a_still_mouse_lights_only_its_focus():
    pictures = []
    for pointer in (1, 1), area(game_with(menu(*buttons("abc"))), "b").center:
        game = play(game_with(), Script().point(*pointer).wait(2))
        game.world.spawn(menu(*buttons("abc")))
        game.step(2)
        pictures.append(game.screenshot().get_buffer().raw)
    assert focus_of(game) == "a" and pictures[0] == pictures[1]


def test_dragging_a_slider_writes_its_field_and_goes_on_outside_it():
    game = game_with(menu(ui.Slider("v", bind=(Settings, "volume")), ui.Button("b")))
    settings, slider = game.resource(Settings), area(game, "v")
    play(game, Script().click(slider.left + 6, slider.centery).wait(1))  # its label
    assert settings.volume == 0.5
    play(game, Script().drag(slider.center, (319, area(game, "b").centery)))
    assert settings.volume == 1
    play(game, Script().drag(slider.center, (0, 0)))
    assert settings.volume == 0
    assert heard(game) == ["v"]  # only the first was let go inside it


def test_clicks_on_a_toggle_a_choice_and_tabs():
    toggle = ui.Toggle("t", bind=(Settings, "shake"))
    choice = ui.Choice("c", ["easy", "fair", "hard"], bind=(Settings, "level"))
    game = game_with(menu((ui.Tabs(["one", "two"], name="tabs"), Children(toggle, choice))))
    tabs = area(game, "tabs")
    play(game, Script().use("t"))
    assert game.world.events(ui.Changed) == [ui.Changed(ui.find(game.world, "t"), "t", True)]
    play(game, Script().click(tabs.right - 3, tabs.top + 3).wait(1).use("c").use("c"))
    assert game.resource(Settings) == Settings(shake=True, level="hard")


def test_the_wheel_and_the_bar_scroll_and_what_is_out_of_view_cannot_be_clicked():
    game = game_with((ui.Scroll(name="s", height=80), Children(*buttons(range(50)))))
    view, scroll = area(game, "s"), game.world.single(ui.Scroll)[1]
    play(game, Script().click(*area(game, "5").center).wait(1))
    assert not heard(game)
    play(game, Script().point(*view.center).tap("wheel_down").wait(1))
    assert scroll.position == 36
    play(game, Script().drag((view.right - 1, view.top + 5), (0, 179)))
    assert area(game, "49").bottom == view.bottom
    play(game, Script().use("7").use("30"))
    assert heard(game) == ["7", "30"]
    assert game.resource(Log).keys == ["mouse_left"]


def test_a_button_that_goes_while_it_is_held_does_not_fire():
    game = game_with(ui.Button("a"), ui.Button("b", anchor="centre"))
    play(game, Script().point(*area(game, "a").center).press("mouse_left").wait(1))
    game.world.get(ui.find(game.world, "a"), ui.Button).disabled = True
    play(game, Script().release("mouse_left").wait(1).use("b"))
    assert heard(game) == ["b"]


@pytest.mark.parametrize(
    ("where", "reached"), [("behind", False), ("in front", True), ("inside", True)]
)
def test_a_sprite_can_be_dragged_and_has_its_tooltip_unless_a_panel_is_over_it(where, reached):
    card = Sprite.box(20, 20, "blue"), Draggable(), ui.Tooltip("[#ffffff]Hi", markup=True, delay=0)
    panel = ui.Modal(), ui.Panel(width=100, height=100)
    if where == "inside":
        game = game_with((panel, Children(card)))
    else:
        place = Position(160, 90, z=1 if where == "in front" else 0)
        game = game_with((ui.Panel(anchor="centre", width=99, height=99)), (place, Overlay(), card))
    play(game, Script().point(160, 90).wait(2))
    assert bool(painted(game, "white", scale=2)) == reached
    play(game, Script().press("mouse_left").wait(1).point(180, 90).wait(2))
    assert game.world.count(Dragged) == reached
