import math
import random

import pytest

from tickwork import Attached, Input, Position, Sprite, Text, Velocity
from tickwork.demos import bricks
from tickwork.demos.bricks import Ball, Brick, Match, Paddle


def tap(game, name):
    keys = game.resource(Input)
    keys.press(name)
    game.step()
    keys.release(name)
    game.step()


def started(seed=0):
    game = bricks.build(seed, rewind=0, title=False)
    game.step(2)
    return game


def place(game, tag):
    return game.world.single(tag, Position)[2]


def words(game):
    return " ".join(text.text for _, text in game.world.query(Text))


def lose_a_ball(game):
    """Serve, then keep the paddle on the other side of the court."""
    lives = game.resource(Match).lives
    tap(game, "space")
    for _ in range(1200):
        if ball := game.world.first(Ball, Position):
            game.resource(Input).point(0 if ball[2].x > 400 else 800, 300)
        game.step()
        if game.resource(Match).lives < lives:
            return
    pytest.fail("the ball was never lost")


@pytest.mark.parametrize("control", ["space", "mouse_left", "pad_a"])
def test_the_ball_rides_the_paddle_until_it_is_served(control):
    game = started()
    game.resource(Input).point(200, 300)
    game.step(30)
    assert (place(game, Ball).x, place(game, Ball).y) == (200, 532)
    tap(game, control)
    game.step(10)
    assert place(game, Ball).y < 490


@pytest.mark.parametrize(
    ("control", "end"), [("left", 74), ("d", 726), ("pad_left", 74), ("pad_stick_right", 726)]
)
def test_the_paddle_goes_to_the_wall_and_no_further(control, end):
    game = started()
    game.resource(Input).press(control)
    game.step(60)
    assert place(game, Paddle).x == end


def test_a_bot_clears_the_first_wall_and_gets_a_new_and_faster_one():
    game, aim = started(), random.Random(0)
    match, world = game.resource(Match), game.world
    first_speed, wall = match.speed, world.count(Brick)
    tap(game, "space")
    for _ in range(12_000):
        game.resource(Input).point(place(game, Ball).x + aim.uniform(-35, 35), 300)
        game.step()
        if match.level == 2:
            break
    assert (match.level, match.lives) == (2, 3)
    assert match.score >= 10 * wall == 550
    assert f"SCORE {match.score:,}" in words(game)
    assert world.count(Brick) == 49
    assert world.count(Ball) == world.count(Ball, Attached) == 1
    assert match.speed > first_speed


def test_an_armoured_brick_takes_three_hits():
    game = started()
    world = game.world
    target = world.spawn(bricks.brick(6, 10, 3))
    tap(game, "space")
    seen = []
    for _ in range(3):
        world.add(world.single(Ball)[0], Position(400, 400), Velocity(0, -300))
        game.step(8)
        seen.append(world.alive(target) and world.get(target, Sprite).frame + 1)
    assert seen == [2, 1, False]
    assert game.resource(Match).score == 10


def test_lives_run_out_and_serving_starts_again():
    game = started()
    for _ in range(3):
        lose_a_ball(game)
    game.step(30)
    score = game.resource(Match).score
    assert "GAME OVER" in words(game)
    assert score > 0
    assert game.world.count(Ball) == 0
    tap(game, "space")
    match = game.resource(Match)
    assert (match.lives, match.score, match.best, match.level) == (3, 0, score, 1)
    assert (game.world.count(Brick), game.world.count(Ball, Attached)) == (55, 1)
    assert "GAME OVER" not in words(game)


def test_restarting_in_mid_rally_leaves_one_ball_and_a_whole_wall():
    game = started()
    tap(game, "space")
    game.step(70)
    assert game.world.count(Brick) < 55
    for control in ("escape", "down", "enter"):
        tap(game, control)
        game.step()
    assert (game.world.count(Brick), game.world.count(Ball)) == (55, 1)
    assert (game.resource(Match).lives, game.resource(Match).score) == (3, 0)


@pytest.mark.parametrize("level", range(1, 5))
def test_the_fastest_ball_stays_in_the_court_and_keeps_moving(level):
    game, aim = bricks.build(level, rewind=0, title=False), random.Random(level)
    match = game.resource(Match)
    match.level = level
    game.step(2)
    tap(game, "space")
    match.speed = 680
    for _ in range(900):
        _, _, at, velocity = game.world.single(Ball, Position, Velocity)
        assert 20 < at.x < 780
        assert 52 < at.y < 570
        assert math.hypot(velocity.x, velocity.y) > 200
        game.resource(Input).point(at.x + aim.uniform(-35, 35), 300)
        game.step()
    assert match.score > 0


def test_a_level_ball_comes_down():
    game = started()
    tap(game, "space")
    game.world.add(game.world.single(Ball)[0], Position(400, 400), Velocity(300, 0))
    game.step(60)
    assert place(game, Ball).y > 500
