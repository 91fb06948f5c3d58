"""A save from when a room's effect was a field of `Lighting`."""

from contextlib import closing

import effects_game
import numpy as np
import pygame
import pytest

import tickwork as tw
from tickwork import ScreenEffect
from tickwork.testing.replay import Player


@pytest.fixture
def game():
    game = effects_game.build()
    game.load(effects_game.KEPT / "effects.save")
    return game


@pytest.mark.parametrize("saved_again", [False, True])
def test_it_shows_what_it_showed_as_its_fades_and_its_cutscene_go_on(game, saved_again, tmp_path):
    if saved_again:
        game.save(tmp_path / "again")
        (game := effects_game.build()).load(tmp_path / "again")
    then, now = pygame.image.load(effects_game.KEPT / "effects.png"), effects_game.pictures(game)
    then, now = (pygame.surfarray.array3d(each).astype(int) for each in (then, now))
    assert len({tuple(colour) for colour in then[24::48, 16]}) == 5
    assert np.abs(then - now).max() <= 2


def test_a_fade_of_no_effect_still_takes_its_time_and_shows_nothing(game):
    game.enter("yard")
    game.step(3)
    assert game.screenshot().get_at((24, 16)) == pygame.Color("orange")
    assert game.world.count(tw.Fade) == 1
    game.step(4)
    assert game.world.single(ScreenEffect)[1] == ScreenEffect("", amount=0.5)


def test_the_old_fields_say_what_to_write(game):
    with pytest.raises(tw.TickworkError, match="ScreenEffect"):
        game.resource(tw.Lighting).effect = "grey"
    with pytest.raises(tw.TickworkError, match="ScreenEffect"):
        tw.Fade(tw.Lighting, "effect_amount", 0, seconds=1)


def test_a_recording_plays_and_only_the_checks_of_what_was_carried_over_differ():
    game = effects_game.build()
    with closing(Player(game, effects_game.KEPT / "effects.replay")) as player:
        player.ignored = {"Lighting", "Fade", "Cutscene", "entities", "next id"}
        game.step(player.left)
    assert (player.difference, player.checks > 1) == (None, True)
    then = pygame.image.load(effects_game.KEPT / "effects.png").get_at((3 * 48 + 24, 16))
    assert game.screenshot().get_at((24, 16)) == then
