import numpy as np
import pytest

from tickwork import Camera, Input, Position
from tickwork.demos import horde
from tickwork.demos.horde import Bolt, Foe, Gift, Hero, Siege


def places(game):
    with game.world.columns(Position, Foe) as (p, _):
        return p.x + 1j * p.y


def hero(game):
    return game.world.single(Hero, Position)[1:]


def tap(game, name):
    game.resource(Input).press(name)
    game.step()
    game.resource(Input).release(name)


def test_ten_thousand_close_in_and_are_replaced_as_they_fall():
    game = horde.build()
    start = np.abs(places(game))
    assert len(start) == 10_000
    assert start.min() > 200
    game.step(150)
    assert np.median(np.abs(places(game))) < np.median(start) - 30
    assert game.resource(Siege).kills > 100
    assert 9_900 < game.world.count(Foe) <= 10_000


def test_the_crowd_does_not_collapse():
    game = horde.build(600)
    game.world.kill(game.world.single(Hero)[0])
    game.resource(Camera).x = game.resource(Camera).y = 0
    with game.world.columns(Position, Foe) as (p, _):
        p.x, p.y = p.x / 5, p.y / 5
    game.step(900)
    crowd = places(game)
    gaps = np.sort(np.abs(crowd[:, None] - crowd))[:, 1]
    assert np.median(np.abs(crowd)) < 250
    assert np.median(gaps) > 7  # a crawler's radius


@pytest.mark.parametrize(
    ("control", "way"), [("d", 1), ("up", -1j), ("pad_stick_left", -1), ("pad_down", 1j)]
)
def test_the_hero_moves_and_the_camera_follows(control, way):
    game = horde.build(0)
    game.resource(Input).press(control)
    game.step(60)
    (_, at), camera = hero(game), game.resource(Camera)
    assert complex(at.x, at.y) == pytest.approx(190 * way, abs=10)
    assert complex(camera.x, camera.y) == pytest.approx(165 * way, abs=15)


@pytest.mark.parametrize(("control", "angle"), [("mouse_left", 270), ("pad_right_stick_down", 90)])
def test_aiming(control, angle):
    game = horde.build(0)
    game.resource(Input).point(640, 100)
    game.resource(Input).press(control)
    game.step(70)
    with game.world.columns(Position, Bolt) as (p, _):
        assert p.angle.mean() == pytest.approx(angle, abs=3)


def test_the_guns_choose_a_foe_and_score_it():
    game = horde.build(0)
    game.world.spawn(horde.foe(2), Position(-150, 100))
    game.step(60)
    assert (game.world.count(Foe), game.resource(Siege).score) == (0, 100)


def test_a_nova_clears_its_circle_and_must_be_charged_again():
    game = horde.build(4000)
    assert np.count_nonzero(np.abs(places(game)) < 400) > 20
    tap(game, "space")
    game.step(30)
    assert np.abs(places(game)).min() > 380
    tap(game, "space")
    assert not game.world.count(horde.Nova)


def test_gifts_arrive_and_help():
    game = horde.build(0)
    game.step(125)
    player, _ = hero(game)
    _, _, at = game.world.single(Gift, Position)
    at.x = at.y = 0
    player.health = 50
    game.world.spawn(horde.gift("repair", 0, 0))
    game.step()
    assert (player.guns, player.health, game.world.count(Gift)) == (4, 85, 0)


def test_being_overrun_ends_the_game_and_restarting_keeps_the_best():
    game = horde.build(100)
    game.world.spawn_many(40, horde.foe(0))
    game.step(5, draw=True)
    assert (game.world.count(Hero), game.resource(Siege).score) == (0, 400)
    tap(game, "r")
    siege = game.resource(Siege)
    assert (hero(game)[0].health, siege.score, siege.best) == (100, 0, 400)
    assert game.world.count(Foe) == 100


def test_the_seed_decides_the_game_drawn_or_not():
    games = [horde.build(1000, seed) for seed in (1, 1, 2)]
    for game, draw in zip(games, (True, False, False), strict=True):
        game.step(60, draw=draw)
    first, again, other = map(places, games)
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
