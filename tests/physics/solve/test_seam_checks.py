"""Seams are checked only near them, and that changes nothing."""

import numpy as np
import pymunk
import pytest
from work import calls

import tickwork as tw
from tickwork.physics import native
from tickwork.physics.solve.seam_checks import SeamChecks


def runners(ground):
    game = tw.Game()
    game.world.spawn(ground)
    for number in range(200):
        legs, body = tw.Platformer(move=1, run_speed=60), tw.Body(tw.Box(10, 18), hits="default")
        body.layer = "runners"
        game.world.spawn(tw.Position(40 + 13.7 * number, 91), legs, body)
    game.step(12)
    return game


def test_platformers_on_tiles_make_few_callbacks():
    game = runners((tw.Position(0, 100), tw.Tilemap(np.ones((2, 200), int), tile_size=16)))
    touches = 200 * 2 * 10
    assert 0 < calls(game.step, 10, named="_check") < touches / 6
    assert all(legs.on_ground for _, legs in game.world.query(tw.Platformer))


def jumble():
    """Discs, boxes and walkers thrown over tiles, slopes and blocks, some of which come late."""
    game, random = tw.Game(), np.random.default_rng(1)
    world = game.world
    game.resource(tw.Physics).gravity = (0, 900)
    grid = np.zeros((18, 50), int)
    grid[15:], grid[:, 0], grid[13:, 20], grid[14, 30], grid[11, 35:42] = 1, 1, 1, 2, 3
    tiles = {2: tw.Tile(slope=(0, 1)), 3: tw.Tile(one_way=True)}
    level = world.spawn(tw.Position(), tw.Tilemap(grid, tile_size=16, tiles=tiles))
    for x in (850, 950):
        world.spawn(tw.Position(x, 250), tw.Body(tw.Box(100, 20), mass=0))
    for number, (x, speed) in enumerate(random.uniform((30, -300), (900, 300), (18, 2)).tolist()):
        body = tw.Body(tw.Circle(6) if number % 2 else tw.Box(18, 10), friction=number % 4 / 10)
        legs = (tw.Platformer(move=speed / 200),) * (number % 3 == 0)
        world.spawn(tw.Position(x, 225), tw.Velocity(speed, 0), body, legs)
    game.step(40)
    world.get(level, tw.Tilemap).set(8, 14, 1)
    world.spawn(tw.Position(640, 239.5), tw.Body(tw.Box(40, 1), mass=0))
    game.step(80)
    return game.checksum()


def test_results_are_those_of_checking_every_touch(monkeypatch):
    spared = []
    exempt = SeamChecks._exempt
    monkeypatch.setattr(SeamChecks, "_exempt", lambda *a: spared.append(exempt(*a)))
    quick = jumble()
    assert spared
    monkeypatch.setattr(SeamChecks, "_exempt", lambda *_: None)
    monkeypatch.setattr("tickwork.physics.solve.seam_checks.is_plain", lambda *_: False)
    assert jumble() == quick


@pytest.mark.parametrize(
    "make", [lambda b: pymunk.Circle(b, 3), lambda b: pymunk.Poly.create_box(b)]
)
def test_a_collision_type_is_set_without_waking(make):
    space, body = pymunk.Space(), pymunk.Body(1, 1)
    space.sleep_time_threshold = 1
    space.add(body, shape := make(body))
    body.sleep()
    native.set_collision_type(shape, 7)
    assert (shape.collision_type, body.is_sleeping) == (7, True)


def test_a_shape_with_a_games_own_collision_type_slides_over_seams():
    def slide(kind):
        game = tw.Game()
        (physics := game.resource(tw.Physics)).gravity = (0, 900)
        grid, tiles = [[1, 2] * 20], {2: tw.Tile(elasticity=0.5)}  # so that none are merged
        game.world.spawn(tw.Position(0, 100), tw.Tilemap(grid, tile_size=16, tiles=tiles))
        box = game.world.spawn(
            tw.Position(9, 95), tw.Velocity(200, 0), tw.Body(tw.Box(10, 10), friction=0)
        )
        (shape,) = physics.space.shapes
        shape.collision_type = kind
        game.step(90)
        return game.world.get(box, tw.Position).x

    assert slide(77) == slide(0) == pytest.approx(309, abs=1)
