"""Ground costs what is near something, however much more there is."""

import numpy as np
import pytest
from work import calls

import tickwork as tw


def tick_of(side, maps):
    """The calls in a tick of one rolling ball, in a world of `maps` by `maps` tilemaps."""
    game = tw.Game()
    game.resource(tw.Physics).gravity = (0, 900)
    grid = (np.indices((160, 160))[0] % 16 == 15).astype(int)
    for row, column in np.ndindex(maps, maps):
        part = grid[row * side : (row + 1) * side, column * side : (column + 1) * side]
        game.world.spawn(
            tw.Position(column * side * 16, row * side * 16), tw.Tilemap(part, tile_size=16)
        )
    game.world.spawn(tw.Position(330, 490), tw.Velocity(60, 0), tw.Body(tw.Circle(6)))
    game.step(10)
    return calls(game.step, 60)


def test_a_world_of_a_hundred_maps_costs_what_one_map_does():
    assert tick_of(16, 10) < 1.2 * tick_of(160, 1)


@pytest.mark.parametrize("shape", [None, tw.Circle(3), tw.Box(4, 4)])
def test_a_long_cast_that_hits_at_once_costs_what_a_short_one_does(shape):
    def cast(length):
        game, grid = tw.Game(), np.zeros((1000, 1000), int)
        grid[1::2] = 1
        game.world.spawn(tw.Position(), tw.Tilemap(grid, tile_size=16))
        physics, hits = game.resource(tw.Physics), []
        physics.cast((8000, 8), (8000, 9))
        work = calls(lambda: hits.append(physics.cast((8, 8), (8 + length, 8 + length), shape)))
        return work, tuple(hits[0].point)

    (short, there), (long, point) = cast(200), cast(11_000)
    assert long < 1.2 * short and point == pytest.approx(there)


def test_a_long_cast_meets_what_is_far_along_it():
    game, grid = tw.Game(), np.zeros((3, 1000), int)
    grid[1, [700, 900]] = 1
    game.world.spawn(tw.Position(), tw.Tilemap(grid, tile_size=16))
    hit = game.resource(tw.Physics).cast((0, 24), (16_000, 24))
    assert (hit.point.x, hit.fraction) == pytest.approx((11_200, 0.7))
