import pytest

import tickwork as tw
from tickwork import Children, Draggable, Dragged, Dropped, DropTarget, Group, Position, Sprite, ui
from tickwork.testing import Script, assert_no_hidden_state, play

BOX = Sprite.box(20, 20)


@pytest.fixture
def game():
    return tw.Game(size=(400, 300))


@pytest.fixture
def heard(game):
    events = []

    def listen(world: tw.World):
        events.extend(e for cls in (tw.Clicked, tw.PickedUp, Dropped) for e in world.events(cls))

    game.add_system(listen)
    return events


def hold(start, end):
    return Script().point(*start).press("mouse_left").wait(1).point(*end).wait(1)


def drag(start, end):
    return hold(start, end).release("mouse_left").wait(2)


def place(game, entity):
    return pytest.approx(tuple(game.world.get(entity, Position).xy), abs=1e-6)


def test_it_is_picked_up_lifted_and_dropped_on_the_topmost_target(game, heard):
    world = game.world
    art = Children((Position(0, 15), BOX, DropTarget()))
    card = world.spawn(Position(50, 50, z=2), Group(), art, Draggable(), DropTarget())
    world.spawn(Position(200, 100), BOX, DropTarget())
    slot = world.spawn(Position(200, 100, z=1), tw.Hitbox(tw.Box(30, 30)), DropTarget())
    world.spawn(Position(200, 100, z=2), BOX, DropTarget(enabled=False))
    play(game, hold((53, 70), (200, 100)))
    assert (world.get(card, Dragged).target, world.get(card, Position).z) == (slot, 1002)
    play(game, Script().release("mouse_left").wait(2))
    assert heard == [tw.PickedUp(card), Dropped(card, slot, (50, 50))]
    assert world.get(card, Position) == Position(197, 80, z=2)
    assert not world.has(card, Dragged)


@pytest.mark.parametrize("actor", [(), tw.Actor("a")])
def test_a_click_is_no_drag_and_a_drag_is_no_click(game, heard, actor):
    card = game.world.spawn(Position(50, 50), BOX, Draggable(), actor)
    play(game, drag((50, 50), (52, 52)))
    assert (heard, place(game, card)) == ([tw.Clicked(card, "left", (52, 52))], (50, 50))
    play(game, drag((50, 50), (50, 54)))
    assert [type(each) for each in heard[1:]] == [tw.PickedUp, Dropped]


def test_an_actor_in_front_keeps_its_press(game, heard):
    button = Position(5, 5), Sprite.box(6, 6), tw.Actor("close")
    card = game.world.spawn(Position(50, 50), Group(), BOX, Draggable(), Children(button))
    play(game, drag((55, 55), (90, 90)))
    assert (heard, place(game, card)) == ([tw.Clicked(card + 1, "left", (55, 55))], (50, 50))


@pytest.mark.parametrize("overlay", [False, True])
@pytest.mark.parametrize("inherit_angle", [False, True])
def test_the_held_point_stays_under_the_pointer(game, overlay, inherit_angle):
    world, camera = game.world, game.resource(tw.Camera)
    camera.zoom, camera.angle = 1.5, 30
    view = world.spawn(tw.Viewport((200, 0, 200, 300), x=900, y=900, zoom=2, angle=-70))
    cards = Children((Position(10, 5), BOX, Draggable()), inherit_angle=inherit_angle)
    hand = Position(150, 150, angle=40), Group(scale=1.5), Sprite.box(2, 2, flip_x=True), cards
    card = world.spawn(hand, tw.Overlay() if overlay else ()) + 1
    at = world.get(card, Position)
    start = tuple(at.xy) if overlay else camera.to_screen(*at.xy)
    for end in (60, 200), (300, 100):
        play(game, drag(start, end))
        seen_by = camera if end[0] < 200 else world.get(view, tw.Viewport)
        assert place(game, card) == (end if overlay else seen_by.to_world(*end))
        start = end


def test_a_panel_stops_a_drag_from_starting_but_not_from_going_on(game, heard):
    game.world.spawn(ui.Column(anchor="centre", width=100, height=100), ui.Panel())
    under = game.world.spawn(Position(200, 150), BOX, Draggable())
    beside = game.world.spawn(Position(50, 50), BOX, Draggable())
    play(game, drag((200, 150), (20, 20)))
    assert (heard, place(game, under)) == ([], (200, 150))
    play(game, drag((50, 50), (190, 140)))
    assert place(game, beside) == (190, 140)


def test_a_locked_axis_makes_a_slider(game):
    knob = game.world.spawn(Position(50, 50), BOX, Draggable(), tw.AxisLock(y=True))
    play(game, drag((50, 50), (90, 120)))
    assert place(game, knob) == (90, 50)


@pytest.mark.parametrize("how", ["escape", "disable", "remove", "pause"])
def test_a_cancelled_drag_goes_back(game, heard, how):
    world = game.world
    card = world.spawn(Position(50, 50), BOX, Draggable())
    world.spawn(Position(200, 100), BOX, DropTarget())
    play(game, hold((50, 50), (200, 100)))
    if how == "escape":
        play(game, Script().tap("escape"))
    elif how == "disable":
        world.get(card, Draggable).enabled = False
    elif how == "remove":
        world.remove(card, Draggable)
    else:
        game.room("pause")
        game.push("pause")
        play(game, Script().wait(1).release("mouse_left").wait(1))
        game.pop()
    game.step(3)
    assert heard == [tw.PickedUp(card), Dropped(card, None, (50, 50))]
    assert world.get(card, Position) == Position(50, 50)


def crate(game):
    game.resource(tw.Physics).gravity = 0, 900
    game.world.spawn(Position(300, 150), tw.Body(tw.Box(6, 3000), mass=0))
    return game.world.spawn(Position(50, 50), BOX, tw.Body(mass=7), Draggable(threshold=0))


def test_a_body_is_pulled_stopped_by_a_wall_and_thrown(game):
    world, box = game.world, crate(game)
    play(game, hold((50, 50), (250, 200)))
    farthest = 0
    for _ in range(40):
        game.step()
        farthest = max(farthest, world.get(box, Position).x)
    assert farthest < 265
    assert world.get(box, Position).xy.distance_to((250, 200)) < 2
    play(game, Script().point(399, 200).wait(40))
    assert 283 < world.get(box, Position).x < 290
    for x in range(280, 180, -10):
        play(game, Script().point(x, 200).wait(1))
    play(game, Script().release("mouse_left").wait(2))
    assert world.get(box, tw.Velocity).x < -400
    assert not world.count(tw.DragJoint)


@pytest.mark.parametrize("gone", [tw.Body, Draggable, None])
def test_the_joint_goes_with_what_it_needs(game, gone):
    box = crate(game)
    play(game, hold((50, 50), (90, 90)))
    assert game.world.count(tw.DragJoint) == 1
    game.world.remove(box, gone) if gone else game.world.kill(box)
    game.step(2)
    assert (game.world.count(tw.DragJoint), game.world.alive(box)) == (0, bool(gone))


def table():
    game = tw.Game(size=(400, 300))
    for x in 200, 100, 300:
        game.world.spawn(Position(x, 250), BOX, Draggable(focusable=True), tw.Overlay())
    for x in 180, 330:
        game.world.spawn(Position(x, 60), BOX, DropTarget())
    return game


def test_a_pad_alone_chooses_carries_and_drops():
    game, drops = table(), []
    game.add_system(lambda world: drops.extend(world.events(Dropped)))

    def tap(*names):
        for name in names:
            play(game, Script().wait(1).tap(name))
        return [e for e, own in game.world.query(Draggable) if own.hovered]

    assert (tap("pad_right"), tap("pad_right"), tap("pad_up")) == ([2], [1], [1])
    tap("pad_a")
    assert place(game, 1) == (180, 60)
    tap("pad_b")
    assert place(game, 1) == (200, 250)
    tap("pad_a", "pad_right", "pad_right", "pad_a")
    game.step()
    assert drops == [Dropped(1, None, (200, 250)), Dropped(1, 5, (200, 250))]
    game.world.kill(1)
    assert tap("pad_x") == [2]
    play(game, Script().point(300, 250).wait(1))
    assert tap("pad_x") == [3]


def test_the_keys_are_left_alone_unless_asked_for(game):
    game.world.spawn(Position(50, 50), BOX, Draggable())
    play(game, Script().press("right", "space").wait(2))
    assert game.resource(tw.Input).held("right") and not game.world.count(Dragged)


def test_nothing_is_hidden_in_the_middle_of_a_drag():
    script = hold((200, 250), (202, 250)).point(150, 99).wait(2) + drag((170, 70), (180, 60))
    script = script.tap("right").tap("enter").wait(1).tap("right").tap("enter").wait(1)
    assert_no_hidden_state(table, script, every=1)


def test_nor_in_the_middle_of_pulling_a_body():
    def build():
        crate(game := tw.Game(size=(400, 300)))
        return game

    script = hold((55, 52), (150, 99)).wait(8).release("mouse_left").wait(3)
    assert_no_hidden_state(build, script, every=1)


def test_a_hitbox_makes_a_small_target_easier_to_hit(game, heard):
    card = game.world.spawn(Position(50, 50), BOX, Draggable())
    slot = game.world.spawn(Position(200, 100), BOX, tw.Hitbox(tw.Box(90, 90)), DropTarget())
    play(game, drag((50, 50), (240, 100)))
    assert heard[-1] == Dropped(card, slot, (50, 50))


def test_a_rebinding_does_not_take_the_keys_from_it():
    game = table()
    keys = game.resource(tw.Input)
    keys.bind("right", "right", "pad_right")
    keys.rebind("right", "k")
    play(game, Script().tap("k").wait(1))
    assert not any(own.hovered for _, own in game.world.query(Draggable))
    keys.bind("arrow", "right")
    play(game, Script().tap("arrow").wait(1))
    assert any(own.hovered for _, own in game.world.query(Draggable))


def test_the_arrows_lead_among_draggables_as_they_do_among_widgets():
    boxes = {(60, 60): (90, 30), (170, 110): (40, 40), (330, 60): (60, 30), (70, 240): (50, 50)}
    boxes |= {(250, 200): (200, 24), (340, 270): (30, 30)}
    cards, buttons = tw.Game(size=(400, 300)), tw.Game(size=(400, 300))
    for at, (w, h) in boxes.items():
        cards.world.spawn(Position(*at), Sprite.box(w, h), Draggable(focusable=True))
        buttons.world.spawn(Position(*at), ui.Button(width=w, height=h))
    play(cards, Script().tap("left"))
    ui.focus(buttons.world, 1)
    seen = []
    for key in ["right", "down", "left", "s", "down", "d", "w", "up", "a"]:
        for game in cards, buttons:
            play(game, Script().wait(1).tap(key))
        seen += [e for e, own in cards.world.query(Draggable) if own.hovered]
        assert seen[-1] == ui.focused(buttons.world), key
    assert len(set(seen)) >= 4


def test_no_card_of_a_close_fan_is_skipped(game):
    for n in range(5):
        at = Position(100 + 15 * n, 200 + 3 * abs(n - 2), angle=4 * (n - 2))
        game.world.spawn(at, Group(), Children(Sprite.box(80, 120)), Draggable(focusable=True))
    seen = []
    for key in ["right"] * 5 + ["left"] * 4:
        play(game, Script().wait(1).tap(key))
        for entity, own, group in game.world.query(Draggable, Group):
            group.scale = 1.5 if own.hovered else 1
            seen += [entity] * own.hovered
    assert seen == [1, 3, 5, 7, 9, 7, 5, 3, 1]


@pytest.mark.parametrize("key", ["right", "pad_stick_right"])
def test_a_held_direction_repeats_as_in_a_menu(key):
    cards, buttons = tw.Game(), tw.Game()
    for x in range(40, 600, 60):
        cards.world.spawn(Position(x, 250), BOX, Draggable(focusable=True))
        buttons.world.spawn(Position(x, 250), ui.Button(width=40, height=40))
    targets = [cards.world.spawn(Position(x, 60), BOX, DropTarget()) for x in range(40, 600, 60)]
    play(cards, Script().tap("left"))
    ui.focus(buttons.world, 1)
    for game in cards, buttons:
        play(game, Script().hold(key, ticks=32).wait(30))
    assert [e for e, own in cards.world.query(Draggable) if own.hovered] == [5]
    assert ui.focused(buttons.world) == 5
    play(cards, Script().tap("enter").hold(key, ticks=26).wait(30))
    assert cards.world.get(5, Dragged).target == targets[7]


def test_a_direction_held_from_before_there_were_cards_does_not_repeat(game):
    play(game, Script().press("pad_right").wait(2))
    for x in 40, 100, 160:
        game.world.spawn(Position(x, 250), BOX, Draggable(focusable=True))
    game.step(40)
    assert [e for e, own in game.world.query(Draggable) if own.hovered] == [1]
