"""Ground made of many pieces behaves as one body of the same outline does."""

import numpy as np
import pytest

from tickwork import (
    AxisLock,
    Body,
    Box,
    Circle,
    Game,
    Physics,
    Polygon,
    Position,
    Tile,
    Tilemap,
    Velocity,
)

SHAPES = pytest.mark.parametrize("shape", [Box(12, 12), Circle(6)], ids=["box", "ball"])
SLOPES = {
    2: Tile(slope=(0, 1)),
    3: Tile(slope=(1, 0)),
    4: Tile(slope=(0, 0.5)),
    5: Tile(slope=(0.5, 1)),
    6: Tile(slope=(1, 0.5)),
    7: Tile(slope=(0.5, 0)),
}


def trace(game, shape, starts, ticks, gravity=(0, 900), **surface):
    """x, y, vx and vy by tick and body, for bodies that ignore each other."""
    game.resource(Physics).gravity = gravity
    body = Body(shape, layer="runner", hits=["default"], **{"friction": 0, **surface})
    for x, y, vx, vy in starts:
        game.world.spawn(Position(x, y), Velocity(vx, vy), body)
    rows = []
    for _ in range(ticks):
        game.step()
        with game.world.columns(Position, Velocity) as (p, v):
            rows.append(np.stack([p.x, p.y, v.x, v.y], 1))
    return np.array(rows)


@SHAPES
@pytest.mark.parametrize("side", ["floor", "ceiling", "left", "right"])
@pytest.mark.parametrize("kind", ["plain", "mixed", "two maps"])
def test_nothing_snags_along_100_tiles(game, world, shape, side, kind):
    numbers = np.ones(200, int) if kind != "mixed" else np.arange(200) * 7 // 3 % 4 + 1
    tiles = {2: Tile(friction=0.5), 3: Tile(Box(16, 16)), 4: Tile(slope=(1, 1))}
    upright, sign = side in ("left", "right"), 1 if side in ("floor", "right") else -1
    order = slice(None, None, -1 if upright else 1)
    for start, stop in [(0, 99), (99, 200)] if kind == "two maps" else [(0, 200)]:
        grid = np.array([numbers[start:stop]])
        tilemap = Tilemap(grid.T if upright else grid, tile_size=16, tiles=tiles)
        world.spawn(Position(*(16 * start, 0)[order]), tilemap)
    level = 8 - 13.95 * sign  # at rest, a body is a little way in
    speeds = np.array([20, -60, 137, -240, 480, -700, 960, -1600, 1600])
    places = 1584 - np.sign(speeds) * [10, 16, 33.3, 6, 0, 100.5, 64, 800, 800]
    starts = [(*(a, level)[order], *(v, 0)[order]) for a, v in zip(places, speeds, strict=True)]
    run = trace(game, shape, starts, 60, (0, 900 * sign)[order])
    assert np.abs(run[..., 2 + upright] / speeds - 1).max() < 0.01
    assert np.abs(run[..., 1 - upright] - level).max() < 0.3
    assert (-sign * run[..., 3 - upright]).max() < 1


def test_the_one_way_tiles_of_a_floor_are_as_smooth(game, world):
    tiles = {2: Tile(one_way=True), 3: Tile(Box(16, 4, offset=(0, -6)), one_way=True)}
    world.spawn(Tilemap([[1, 2, 2, 3, 3, 1, 3, 2] * 12], tile_size=16, tiles=tiles))
    speeds = np.array([30, 60, 137, 240, 480, 960])
    for shape in Box(12, 12), Circle(6):
        run = trace(game, shape, [(16, -5.95, v, 0) for v in speeds], 40)[:, -6:]
        assert np.abs(run[..., 2] / speeds - 1).max() < 0.01
        assert np.abs(run[..., 1] + 6).max() < 0.3


@SHAPES
@pytest.mark.parametrize("rise", [[2], [4, 5]], ids=["steep", "gentle"])
@pytest.mark.parametrize("mirrored", [False, True])
def test_a_long_slope_is_one_straight_line(game, world, shape, rise, mirrored):
    count = len(rise)
    grid = np.array([[0] * count * (39 - r) + rise + [1] * count * r for r in range(40)])
    if mirrored:
        grid = np.array([0, 1, 3, 2, 7, 6])[grid[:, ::-1]]
    world.spawn(Tilemap(grid, tile_size=16, tiles=SLOPES))
    along = np.array([-count if mirrored else count, -1]) / np.hypot(count, 1)
    out = np.array([along[1], -along[0]]) * np.sign(along[0])
    middle = np.array([320 * count, 320])
    lift = 5.95 if isinstance(shape, Circle) else 6 * np.abs(out).sum()
    speeds = np.array([25, -60, 137, -240, 400, -400])
    starts = [(*(middle + out * lift + along * v / 50), *(along * v)) for v in speeds]
    if isinstance(shape, Box):  # lying on the slope, rather than on one corner
        starts = [(*(np.array(s[:2]) - out * (lift - 5.95)), *s[2:]) for s in starts]
        angle = np.degrees(np.arctan(along[1] / along[0]))
        world.on_add(Body, lambda e, *_: setattr(world.get(e, Position), "angle", angle))
    run = trace(game, shape, starts, 55, tuple(-900 * out))
    assert np.abs(run[..., 2:] @ along / speeds - 1).max() < 0.01
    assert np.abs((run[..., :2] - middle) @ out - 6).max() < 0.3


@SHAPES
@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("x", [32, 48, 64, 256, 272, 80])
def test_landing_in_line_with_an_edge_throws_nothing_aside(game, world, shape, x, one_way):
    row = [0, 0, 1, 2, 1] + [0] * 10 + [1, 1, 2, 2]
    tiles = {1: Tile(one_way=one_way), 2: Tile(friction=0.5, one_way=one_way)}
    world.spawn(Tilemap([row], tile_size=16, tiles=tiles))
    if isinstance(shape, Box) and x in (32, 80):
        x += 6 if x == 32 else -6  # its side is in line with the ledge's
    starts = [(x, y, 0, v) for y in (-6, -7, -20, -40) for v in (0, 100, 300)]
    run = trace(game, shape, starts, 30)
    assert np.abs(run[..., 0] - x).max() < 0.5
    assert np.abs(run[-1, :, 1] + 6).max() < 0.5


@pytest.mark.parametrize("y", [0, 16, 32, 256])
@pytest.mark.parametrize("way", [1, -1])
def test_a_ball_level_with_an_edge_bounces_straight_back(game, world, y, way):
    world.spawn(Tilemap([[1], [2]] * 10, tile_size=16, tiles={2: Tile(friction=0.5)}))
    speeds = np.array([60, 120, 180, 240, 333])
    starts = [(8 - 24 * way, y, v * way, 0) for v in speeds]
    run = trace(game, Circle(6), starts, 20, (0, 0), elasticity=1)
    assert run[-1, :, 2] == pytest.approx(-way * speeds, rel=0.01)
    assert np.abs(run[..., 1] - y).max() < 0.1


@SHAPES
@pytest.mark.parametrize(
    ("row", "outline"),
    [
        ([2, 1, 1, 3], [(0, 0), (16, -16), (48, -16), (64, 0)]),
        ([2, 3, 2, 3], [(0, 0), (16, -16), (32, 0), (48, -16), (64, 0)]),
        ([4, 5, 6, 7], [(0, 0), (32, -16), (64, 0)]),
        ([4, 5, 1, 3], [(0, 0), (32, -16), (48, -16), (64, 0)]),
    ],
)
def test_hills_are_crossed_as_if_each_were_one_polygon(shape, row, outline):
    tiled, whole = Game(max_entities=50), Game(max_entities=50)
    grid = [[0] * 14 + row + [0] * 30, [1] * 48]
    tiled.world.spawn(Position(-224, -16), Tilemap(grid, tile_size=16, tiles=SLOPES))
    whole.world.spawn(Position(160, 8), Body(Box(768, 16), mass=0))
    for start in [0, 2] if len(outline) == 5 else [0]:
        corners = outline[start : start + 3] if len(outline) == 5 else outline
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = *corners[:2], *corners[-2:]
        feet = [(dx + (dx - cx) / 2, dy + (dy - cy) / 2), (ax + (ax - bx) / 2, ay + (ay - by) / 2)]
        whole.world.spawn(Position(), Body(Polygon([feet[1], *corners[1:-1], feet[0]]), mass=0))
    starts = [(-12.3, -6, v, 0) for v in (90, 150, 280, 350)]
    starts += [(76.3, -6, -v, 0) for v in (90, 150, 280, 350)]
    runs = []
    for game in tiled, whole:
        game.world.on_add(Velocity, lambda e, *_, w=game.world: w.add(e, AxisLock(rotation=True)))
        runs.append(trace(game, shape, starts, 24))
    assert np.abs(runs[0] - runs[1])[..., :2].max() < 1.5


def test_a_floor_whose_tiles_are_shared_between_overlapping_maps_is_smooth(game, world):
    for first in 0, 1:
        world.spawn(Position(), Tilemap([[(first + n) % 2 for n in range(40)]], tile_size=16))
    speeds = [23, 41, 67, 113]
    run = trace(game, Box(12, 12), [(8, -5.9, speed, 0) for speed in speeds], 120)
    assert run[-1, :, 0] == pytest.approx(8 + 2 * np.array(speeds), abs=0.1)


@pytest.mark.parametrize("moving", [False, True])
@pytest.mark.parametrize("turn", [1, 1j, -1, -1j])
@pytest.mark.parametrize(
    "corners", [[0, 40, 40 + 20j, 20j], [0, -40, -40 + 20j, 20j], [0, 20 + 20j, 20j]]
)
def test_a_disc_on_the_corner_of_a_lone_polygon_is_not_nudged(corners, turn, moving):
    def xy(point):
        return (point * turn).real, (point * turn).imag

    game = Game(max_entities=9, rewind=1)
    game.resource(Physics).gravity = xy(900j)
    ledge = Body(Polygon([xy(corner) for corner in corners]), mass=0)
    game.world.spawn(Position(), ledge, *[Velocity()] * moving)
    disc = game.world.spawn(Position(*xy(-12j)), Body(Circle(8)))
    game.step(15)
    game.rewind(3)
    game.step(15)
    assert tuple(game.world.get(disc, Position).xy) == pytest.approx(xy(-8j), abs=0.15)
