import numpy as np
import pytest

import tickwork as tw
from tickwork import Body, Box, Game, Input, Lifetime, Platformer, Position, Time, Timer


def frozen(game, ticks):
    seen = []
    game.add_system(note := lambda: seen.append(int(game.resource(Time).dt == 0)))
    game.step(ticks)
    game.remove_system(note)
    return "".join(map(str, seen))


def scene():
    game = Game()
    world, game.resource(tw.Physics).gravity = game.world, (0, 900)
    world.spawn(Position(100, 300), Body(Box(400, 10), mass=0))
    world.spawn(Position(100, 287), Body(Box(16, 16)), Platformer())
    world.spawn(Position(0, 0), Body(Box(4, 4)), tw.Velocity(9, 0), Timer(0.1), Lifetime(9))
    world.spawn(tw.Fade(tw.Camera, "zoom", 2, seconds=3))
    return game


@pytest.mark.parametrize("scale", [0.5, 1, 3])
def test_it_changes_only_the_pace_and_is_saved_half_way(tmp_path, scale):
    def state(game):
        _, position, timer, life = game.world.single(Position, Timer, Lifetime)
        time, zoom = game.resource(Time), game.resource(tw.Camera).zoom
        return *position.xy, timer.elapsed, life.seconds, zoom, time.elapsed, time.scale

    def hit(time: Time):
        if time.tick == 4:
            time.freeze(0.1)

    steady, game = scene(), scene()
    steady.resource(Time).scale = game.resource(Time).scale = scale
    game.add_system(hit)
    game.step(8)
    assert game.resource(Time).frozen
    game.save(tmp_path / "a.save")
    (game := scene()).load(tmp_path / "a.save")
    game.step(8)
    steady.step(10)
    assert state(game) == pytest.approx(state(steady))


def test_a_shorter_freeze_does_not_cut_a_longer_one_short():
    time = (game := Game()).resource(Time)
    time.freeze(0.1)
    time.freeze(0.05)
    assert frozen(game, 8) == "11111100"
    with pytest.raises(tw.TickworkError, match="freeze"):
        time.freeze(-1)


def test_a_hit_that_is_seen_on_every_tick_does_not_freeze_for_ever():
    time = (game := Game()).resource(Time)
    game.add_system(lambda: time.freeze(0.1 if time.tick == 5 else 0.05))
    assert frozen(game, 14) == "01110111111101"


def test_a_jump_that_is_tapped_in_a_freeze_comes_after_it():
    game, jumps = scene(), []

    def steer(keys: Input, time: Time):
        _, player = game.world.single(Platformer)
        player.jump = keys.held("space")
        jumps.extend([time.tick] * player.jumped)

    game.add_system(steer)
    game.step(20)
    game.resource(Time).freeze(0.5)
    game.resource(Input).press("space")
    game.step(2)
    game.resource(Input).release("space")
    game.step(40)
    assert jumps == [51]


def test_sounds_play_on():
    game = Game()
    game.assets.add_sound("hit", np.zeros(4410))
    game.world.spawn(Position(), tw.Sound("hit"))
    game.resource(Time).freeze(1)
    game.step(7)
    assert not game.world.count(tw.Sound)


@pytest.mark.parametrize("scale", [0, 0.5, 1, 4, None])
def test_timers_in_real_time(scale):
    game = Game()
    timer = game.world.get(game.world.spawn(Timer(0.05, real_time=True)), Timer)
    mortal = game.world.spawn(Position(), tw.Hitbox(Box(1, 1)), Lifetime(0.1, real_time=True))
    if scale is None:
        game.resource(Time).freeze(9)
    else:
        game.resource(Time).scale = scale
    seen = [game.step() or (timer.ready, game.world.alive(mortal)) for _ in range(6)]
    assert seen == [(0, True), (0, True), (1, True), (0, True), (0, True), (1, False)]
