import json
import runpy
from pathlib import Path

import pygame
import pytest
import recordings

from tickwork import Body, Camera, Input, Platformer, Position, Sprite, Text, Water
from tickwork.assets import ART
from tickwork.demos import platformer
from tickwork.demos.platformer import (
    Banner,
    Checkpoint,
    Coin,
    Foe,
    Goal,
    Guard,
    Hero,
    Home,
    Progress,
)
from tickwork.testing import Script, play

HERE = Path(__file__).parent
START, GROUND = 72, 256


@pytest.fixture
def game():
    game = platformer.build()
    game.step(5)
    return game


def hero(game, cls=Position):
    return game.world.single(Hero, cls)[2]


def put(game, column, row, ticks=1):
    """Stand the hero in a cell of the level."""
    hero(game).teleport(16 * column + 8, 16 * row + 7)
    game.step(ticks)


def coins(game):
    return game.room("main").count(Coin) + game.room("keep").count(Coin)


def into_the_keep(game, column, row):
    put(game, 172, 12, ticks=2)
    put(game, 172 + column, row - 11)


def assert_finished(game):
    progress = game.resource(Progress)
    assert progress.won and not progress.tumbles
    assert hero(game).x > game.world.single(Goal, Position)[2].x - 16
    assert 20 < progress.coins == progress.total - coins(game)
    assert game.world.name == "keep" and not game.world.count(Guard)
    assert f"{progress.coins} / {progress.total}" in game.world.single(Banner, Text)[2].text


@pytest.mark.slow  # the recorded run is this one
def test_a_bot_finishes_the_level():
    game = platformer.build()
    list(runpy.run_path(str(HERE / "platformer_bot.py"))["ticks"](game))
    assert_finished(game)


def test_the_recorded_run_finishes_the_level():
    """After a change to the level or to physics, run platformer_bot.py to record it again."""
    recordings.replay(game := platformer.build(), HERE / "platformer.replay")
    assert_finished(game)


@pytest.mark.parametrize(
    ("run", "jump"), [("right", "space"), ("d", "z"), ("pad_stick_right", "pad_a")]
)
def test_keys_and_pad_run_and_jump(game, run, jump):
    frames = set()
    game.resource(Input).press(run)
    for _ in range(30):
        game.step()
        frames.add(hero(game, Sprite).frame)
    assert hero(game).x > START + 50 and len(frames) >= 6
    play(game, Script().hold(jump, ticks=22))
    assert hero(game).y + 9 == pytest.approx(GROUND - 56, abs=2)


def test_the_hero_takes_each_pose_from_its_sheet(game):
    sheet = json.loads((ART / "platformer" / "hero.json").read_text(encoding="utf-8"))
    tags = {tag["name"]: range(tag["from"], tag["to"] + 1) for tag in sheet["meta"]["frameTags"]}
    assert hero(game, Sprite).frame in tags["stand"]
    for pose, key, ticks in ("run", "right", 5), ("rise", "space", 5), ("fall", "left", 25):
        game.resource(Input).press(key)
        game.step(ticks)
        assert hero(game, Sprite).frame in tags[pose]
    put(game, 89, 13, ticks=5)
    assert hero(game, Sprite).frame in tags["hurt"]


def test_a_beetle_is_stomped_from_above_and_hurts_from_the_side(game):
    foes = game.world.count(Foe)
    first = game.world.spawn(platformer.beetle(START, GROUND - 6, speed=1))
    put(game, 4, 12, ticks=30)
    assert not game.world.alive(first) and hero(game).y < GROUND - 30
    game.step(60)
    assert game.resource(Progress).tumbles == 0
    game.world.spawn(platformer.beetle(START + 24, GROUND - 6))
    game.step(40)
    assert (game.resource(Progress).tumbles, game.world.count(Foe)) == (1, foes + 1)


@pytest.mark.parametrize("cell", [(37, 18), (89, 13)], ids=["pit", "thorns"])
def test_a_tumble_leads_back_to_the_last_checkpoint(game, cell):
    put(game, *cell, ticks=100)
    assert hero(game).x == pytest.approx(START, abs=1)
    flag = min(at.x for _, _, at in game.world.query(Checkpoint, Position))
    put(game, flag // 16, 11, ticks=3)
    put(game, *cell, ticks=100)
    assert hero(game).x == pytest.approx(flag, abs=1) and hero(game, Platformer).on_ground
    assert game.resource(Progress).tumbles == 2


def test_the_cliff_is_too_high_without_the_crate(game):
    put(game, 52, 15, ticks=5)
    play(game, Script().hold("right", "space", ticks=60))
    assert hero(game).x < 54 * 16 and hero(game, Platformer).on_wall == 1


def test_a_crate_pushed_into_the_pit_comes_back(game):
    _, at, home = next(each for each in game.world.query(Position, Home) if each[2].x == 760)
    at.teleport(37.5 * 16, 250)
    game.step(60)
    assert (at.x, at.y) == pytest.approx((home.x, home.y), abs=1)


def test_the_hero_sinks_and_swims_up_and_a_raft_bears_it(game):
    _, water, middle = game.world.single(Water, Position)
    surface = middle.y - water.height / 2
    put(game, 75, 17, ticks=90)
    assert hero(game, Platformer).on_ground and hero(game).y > surface + 60
    for _ in range(4):
        play(game, Script().hold("space", ticks=12).wait(1))
    assert hero(game).y < surface + 9
    put(game, 72, 12, ticks=180)
    assert hero(game, Platformer).on_ground and hero(game).y + 9 < surface + 1


def test_the_water_ripples(game):
    camera, pictures = game.resource(Camera), []
    put(game, 68, 13, ticks=90)
    surface = pygame.Rect(camera.to_screen(69 * 16, 14 * 16), (32, 16))
    for _ in range(5):
        pictures.append(pygame.image.tobytes(game.screenshot().subsurface(surface), "RGB"))
        game.step(12)
    assert len(set(pictures)) == 4 and pictures[0] == pictures[4]


def test_r_starts_again_even_in_mid_tumble(game):
    play(game, Script().hold("right", ticks=60))
    put(game, 89, 13, ticks=5)
    assert game.resource(Progress).coins and game.resource(Progress).down_for
    play(game, Script().tap("r").wait(5))
    assert hero(game).x == pytest.approx(START) and hero(game, Body).hits is None
    assert coins(game) == game.resource(Progress).total


def test_the_keep_is_entered_and_left_on_foot_with_the_score_in_view(game):
    put(game, 170, 12, ticks=5)
    for key, room in ("right", "keep"), ("left", "main"):
        play(game, Script().hold(key, ticks=40).wait(10))
        assert game.world.name == room and hero(game, Platformer).on_ground
        assert 0 < game.resource(Camera).to_screen(*hero(game).xy)[0] < 960
        assert game.world.count(platformer.Tally) == 1


def test_a_guard_takes_a_heart_with_each_thrust_and_spikes_take_all(game):
    into_the_keep(game, 11, 23)
    progress, start = game.resource(Progress), hero(game).x
    play(game, Script().until(lambda _: progress.hearts == 2).wait(20))
    assert hero(game).x < start - 20 and hero(game, Platformer).stunned
    for _ in range(2):
        hearts = progress.hearts
        play(game, Script().until(lambda _: not hero(game, Platformer).stunned))
        put(game, 172 + 11, 12)
        play(game, Script().until(lambda _, had=hearts: progress.hearts < had))
    game.step(60)
    assert (progress.tumbles, progress.hearts, game.world.name) == (1, 3, "keep")
    put(game, 172 + 23, 12, ticks=2)
    assert progress.tumbles == 2


def test_the_sword_wounds_once_a_swing_and_only_in_front(game):
    guard = game.world.spawn(platformer.guard(START - 22, GROUND - 15))
    play(game, Script().tap("x").wait(20))
    assert game.world.get(guard, Guard).health == 3
    play(game, Script().tap("left").tap("x").wait(25))
    assert game.world.get(guard, Guard).health == 2
    assert game.resource(Progress).hearts == 2  # it does not stop a thrust that has begun


def test_a_save_of_the_first_release_plays_on_to_its_own_flag(game):
    game.load(HERE.parent / "fixtures" / "format-1" / "platformer.save")
    game.renderer = "sdl"
    game.step(60, draw=False)
    put(game, 4, 15, ticks=5)
    hero(game, Sprite).flip_x = False
    beetle = game.world.spawn(platformer.beetle(hero(game).x + 28, GROUND - 6, speed=1))
    play(game, Script().tap("x").wait(9))
    assert not game.world.alive(beetle)
    put(game, 166, 12)
    play(game, Script().hold("right", ticks=60))
    game.step(draw=True)
    assert game.resource(Progress).won and game.world.name == "main"


def test_a_ledge_catches_a_fall_from_any_height(game):
    ledge = 13 * 16
    for height in range(90, 120, 3):
        hero(game).teleport(27 * 16, ledge - 9 - height)
        game.step(36)
        assert hero(game).y + 9 == pytest.approx(ledge, abs=0.5), height
