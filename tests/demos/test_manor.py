import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pygame
import pytest

from tickwork import (
    Actor,
    Choices,
    Inventory,
    Position,
    SaveFailed,
    Saves,
    Selected,
    Text,
    TextBox,
    Time,
    Topics,
)
from tickwork.demos import manor
from tickwork.testing import Script, play
from tickwork.testing.script import ticks_of

way = SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("manor_solution.py"))))


def after(*acts):
    return play(manor.build(), way.solution(*acts))


def opening(player):
    return player.wait(40).read(2)


def saying(game):
    return game.world.single(TextBox)[1].entry


def selected(game, kind):
    return game.world.single(Selected, kind)[2]


def brightness(game, x, y):
    return np.mean(pygame.transform.average_color(game.screenshot(), (x - 30, y - 30, 60, 60))[:3])


@pytest.fixture(scope="module")
def finished():
    return play(manor.build(), way.RECORDING)


def test_the_recorded_solution_finishes_the_game(finished):
    assert finished.world.single(Choices)[1].title == "The End"
    assert all(finished.room(name).visited for name in manor.ROOMS)
    assert selected(finished, Actor).costume == "knight"
    assert finished.resource(Time).scale == 1


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_a_save_and_a_load_into_a_fresh_game_every_second_change_nothing(finished, tmp_path):
    game, scales = manor.build(), []
    for tick, (actions, ticks) in enumerate(ticks_of(way.solution(), None)):
        if tick % 60 == 59:
            game.save(tmp_path / "save")
            game = manor.build(seed=tick)
            game.load(tmp_path / "save")
            scales.append(game.resource(Time).scale)
        for action in actions:
            action(game)
        game.step(int(ticks))
    assert game.checksum() == finished.checksum()
    assert min(scales) == 0.12  # some of the saves were in slow motion


def test_only_ivy_can_talk_to_the_ghost():
    game = after(opening, lambda p: p.key("tab").use(way.LEFT_DOOR, 170).use(way.GHOST, 140))
    assert saying(game) == "unseen"
    assert game.world.single(Topics)[1].visible == ("who",)


def test_topics_open_one_another(finished):
    topics = finished.room("library").single(Topics)[1]
    assert topics.visible == ("who", "clock", "danger")
    assert topics.performed == ("who", "clock", "cellar")


def test_an_item_can_be_handed_over_and_tab_changes_room():
    game = after(opening, lambda p: p.use(way.LANTERN, 60).use(way.FIRST_ITEM).use((530, 370), 60))
    assert list(selected(game, Inventory)) == []
    play(game, way.Player().use(way.LEFT_DOOR, 190))
    assert game.world.name == "library"
    play(game, way.Player().key("tab", 40))
    assert game.world.name == "hall"
    assert list(selected(game, Inventory)) == ["lantern"]


def test_the_chest_needs_a_light_and_then_armour():
    game = after(way.get_the_key, lambda p: p.use(way.RIGHT_DOOR, 110).use(way.CHEST, 160))
    assert saying(game) == "too_dark"
    game.renderer = "sdl"  # two pictures are not worth compiling for
    dark = brightness(game, 680, 280)
    selected(game, Inventory).give("lit_lantern")
    play(game, way.Player().read().use(way.CHEST, 10))
    assert saying(game) == "teeth"
    assert brightness(game, 680, 280) > 4 * dark


def test_a_failed_save_is_not_reported_as_saved():
    game = after(opening)
    game.world.emit(SaveFailed("the disk is full"))
    game.step()
    assert "The game could not be saved" in [label.text for _, label in game.world.query(Text)]


def test_f5_and_f9_work_in_mid_walk_and_say_when_there_is_no_save(tmp_path):
    game = after(opening)
    game.resource(Saves).folder = tmp_path
    play(game, way.Player().key("f9"))
    assert "No game to load" in [label.text for _, label in game.world.query(Text)]
    play(game, way.Player().use(way.LEFT_DOOR, 30).tap("f5"))
    x = selected(game, Position).x
    assert play(game, way.Player().wait(120)).world.name == "library"
    play(game, way.Player().tap("f9"))
    assert (game.world.name, selected(game, Position).x) == ("hall", x)
    assert play(game, way.Player().wait(120)).world.name == "library"


@pytest.mark.parametrize("delay", range(1, 8))
def test_a_second_click_as_the_lantern_is_taken_does_no_harm(delay):
    game = play(after(opening), Script().click(528, 336).wait(8).click(602, 336).wait(delay))
    play(game, Script().click(602, 336).until(lambda game: "lantern" in selected(game, Inventory)))
    play(game, Script().wait(5))
    assert dict(selected(game, Inventory).items) == {"lantern": 1}
