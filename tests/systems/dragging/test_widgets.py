import pytest
from menus import area, buttons, game_with, heard, painted

from tickwork import (
    Attached,
    Children,
    Draggable,
    Dragged,
    Dropped,
    DropTarget,
    Group,
    Overlay,
    Position,
    Sprite,
    TextBox,
    ui,
)
from tickwork.testing import Script, assert_no_hidden_state, play

ITEMS = {
    "widget": lambda: (ui.Panel(name="item", width=10, height=10, colour="blue"),),
    "sprite": lambda: (Sprite.box(10, 10, "blue"),),
}


def inventory(item="widget", scale=1):
    """An item in a list that scrolls, and a slot that is drawn after it."""
    thing = *ITEMS[item](), Draggable(focusable=True)
    home = ui.Column(name="home", width=30, height=30, align="centre", justify="centre")
    bag = ui.Scroll(height=60), Children((home, Children(thing)), *buttons("abcd"))
    slot = ui.Panel(name="slot", width=40, height=40), DropTarget()
    return game_with((ui.Row(anchor="centre"), ui.Panel(), Group(scale=scale), Children(bag, slot)))


def carry(start, end):
    return Script().point(*start).press("mouse_left").wait(1).point(*end).wait(2)


def dropped_on(game):
    play(game, Script().release("mouse_left").wait(1))
    return [drop.target for drop in game.world.events(Dropped)]


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("item", ITEMS)
def test_an_item_shows_over_the_slot_that_it_is_dropped_on(item, scale):
    game = inventory(item, scale)
    before, slot = painted(game, "blue"), area(game, "slot").center
    play(game, carry(before.center, slot))
    assert tuple(painted(game, "blue")) == pytest.approx([*before.move_to(center=slot)], abs=1)
    assert dropped_on(game) == [ui.find(game.world, "slot")]


def test_a_widget_goes_back_to_the_layout_and_can_be_given_to_the_slot():
    game = inventory()
    before, slot = area(game, "item"), area(game, "slot")
    play(game, carry(before.center, (20, 170)))
    assert area(game, "a").colliderect(painted(game, "#00ff00"))  # the rows after it still show
    assert dropped_on(game) == [None] and area(game, "item") == before
    game.world.get(ui.find(game.world, "item"), Attached).parent = ui.find(game.world, "slot")
    assert slot.contains(area(game, "item"))


def test_the_keys_reach_only_the_slots_that_show():
    game = inventory()
    game.world.spawn(ui.Panel(anchor="left", width=9, height=9, hidden=True), DropTarget())
    play(game, Script().wait(1).tap("right").tap("enter").tap("left").wait(1))
    assert area(game, "item").center == area(game, "slot").center
    assert game.world.single(Dragged)[1].target == ui.find(game.world, "slot")


def test_a_text_box_behind_a_dialog_stops_no_drag_in_it():
    item, slot = (ui.Panel(name=name, width=20, height=20) for name in ("item", "slot"))
    parts = Children((item, Draggable()), (slot, DropTarget()))
    game = game_with(TextBox("Well?"), (ui.Modal(), ui.Row(), parts))
    play(game, carry(area(game, "item").center, area(game, "slot").center))
    assert dropped_on(game) == [ui.find(game.world, "slot")]


def test_a_save_holds_a_widgets_drag():
    game = inventory()
    script = Script().drag(area(game, "item").center, area(game, "slot").center, ticks=3).wait(1)
    assert_no_hidden_state(inventory, script, every=1)


@pytest.mark.parametrize("place", [{"anchor": "centre"}, {}])
def test_a_window_stays_where_it_is_put_and_its_buttons_work(place):
    icon = ui.Button(name="b"), Children(Sprite.box(12, 12))
    parts = Children(ui.Label("title"), ui.Button("a"), icon)
    game = game_with((Position(160, 90), ui.Column(**place), ui.Panel(), Draggable(), parts))
    before = area(game, "title")
    play(game, Script().drag(before.center, before.move(30, -20).center).wait(1))
    play(game, Script().drag(area(game, "a").center, (5, 5)).use("a").use("b"))
    play(game, carry(area(game, "title").center, (5, 5)).tap("escape").wait(1))
    assert area(game, "title") == before.move(30, -20)
    assert heard(game) == ["a", "b"]


def test_a_draggable_button_is_pressed_by_a_click_and_not_by_a_drag():
    game = game_with((ui.Button("a", anchor="centre"), Draggable()))
    play(game, Script().drag((160, 90), (100, 50)).wait(1))
    assert not heard(game)
    assert heard(play(game, Script().click(100, 50).wait(1))) == ["a"]


@pytest.mark.parametrize("layer", [(), (Overlay(),)])
def test_a_sprite_is_dropped_on_what_a_panel_holds_and_not_on_what_it_covers(layer):
    bin_ = Position(30, 0), Sprite.box(10, 10), DropTarget()
    game = game_with(
        (Position(20, 20), Sprite.box(10, 10), Draggable(), *layer),
        (Position(130, 90), Sprite.box(10, 10), DropTarget()),
        (ui.Panel(anchor="centre", width=99, height=99), Children(bin_)),
    )
    assert dropped_on(play(game, carry((20, 20), (190, 90)))) == [4]
    game.world.get(1, Position).xy = 20, 20
    assert dropped_on(play(game, carry((20, 20), (130, 90)))) == [None]
