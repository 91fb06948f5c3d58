import pytest

import tickwork as tw
from tickwork.testing import Script, play


def scene():
    game, heard = tw.Game(), []
    kinds = tw.Unhovered, tw.Hovered, tw.Clicked
    game.add_system(lambda world: heard.extend(e for kind in kinds for e in world.events(kind)))
    a, b = (
        game.world.spawn(tw.Actor("it"), tw.Position(x, 180), tw.Sprite.box(20, 20))
        for x in (320, 340)
    )
    return game, heard, a, b


def test_each_event_comes_once():
    game, heard, a, b = scene()
    game.resource(tw.Camera).zoom = 2
    script = Script().point(320, 180).wait(3).point(360, 184).hold("mouse_right", ticks=3)
    play(game, script.wait(1).point(0, 0).wait(3))
    assert heard == [
        *(tw.Hovered(a), tw.Unhovered(a), tw.Hovered(b)),
        *(tw.Clicked(b, "right", (340, 182)), tw.Unhovered(b)),
    ]


@pytest.mark.parametrize("box", [tw.TextBox("Hello", speed=0), tw.Choices(["Yes"])])
def test_the_click_that_closes_a_box_does_not_reach_the_world(box):
    game, heard, a, _ = scene()
    hero = game.world.spawn(tw.Selected(track=False))
    game.world.spawn(box)
    play(game, Script().wait(3).click(320, 180).wait(3))
    assert not list(game.world.query(type(box)))
    assert heard == [tw.Hovered(a)]
    game.world.get(a, tw.Actor).clickable = False
    game.world.spawn(box)
    play(game, Script().wait(3).click(320, 180).wait(3))
    assert not game.world.has(hero, tw.Walk)


def test_a_click_in_the_tick_that_leaves_a_room_is_not_heard_on_return():
    def leave(game: tw.Game, keys: tw.Input):
        if keys.pressed("mouse_left"):
            game.enter("cellar")

    game, heard, a, _ = scene()
    game.add_system(leave)
    play(game, Script().click(320, 180).wait(5))
    game.enter("main")
    game.step()
    assert heard == []
    game.step(3)
    assert heard == [tw.Hovered(a)]
