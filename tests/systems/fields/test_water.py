import math

import numpy as np
import pytest

from tickwork import (
    Body,
    Box,
    Circle,
    Game,
    Inertia,
    Physics,
    Polygon,
    Position,
    Sprite,
    TickworkError,
    Velocity,
    Water,
)

DENSITY = 0.005


def pool(*, quality="balanced", tick_rate=60, **options):
    """A game with wide, deep water whose surface is at y = 0."""
    game = Game(size=(64, 64), tick_rate=tick_rate)
    physics = game.resource(Physics)
    physics.gravity, physics.quality = (0, 900), quality
    game.world.spawn(Position(0, 1000), Water(20_000, 2000, density=DENSITY, **options))
    return game, game.world


def speed(world, entity):
    velocity = world.get(entity, Velocity)
    return max(abs(velocity.x), abs(velocity.y), abs(velocity.spin))


@pytest.mark.parametrize(
    ("quality", "tick_rate"), [("fast", 30), ("balanced", 60), ("accurate", 120)]
)
def test_boxes_and_discs_settle_at_archimedes_depth(quality, tick_rate):
    game, world = pool(quality=quality, tick_rate=tick_rate)
    wanted = {}
    for i, share in enumerate([0.06, 0.1, 0.3, 0.5, 0.7, 0.9]):
        body = Body(Box(80, 20), mass=share * DENSITY * 1600)
        wanted[world.spawn(Position(400 * i, -12), body)] = 20 * share
        depth = 20 * share
        segment = 100 * math.acos(1 - depth / 10) - (10 - depth) * math.sqrt(depth * (20 - depth))
        body = Body(Circle(10), mass=DENSITY * segment)
        wanted[world.spawn(Position(400 * i + 200, -12), body)] = depth
    game.step(7 * tick_rate)
    for entity, depth in wanted.items():
        assert world.get(entity, Position).y + 10 == pytest.approx(depth, rel=0.02)
        assert speed(world, entity) < 0.1


def test_planks_right_themselves():
    game, world = pool()
    shapes = Box(80, 10), Box(80, 10, offset=(30, -20))
    planks = [
        world.spawn(Position(1000 * i + 3 * angle, 0, angle=angle), Body(shape, mass=2))
        for i, shape in enumerate(shapes)
        for angle in (-80, 20, 85)
    ]
    game.step(420)
    for plank in planks:
        assert math.sin(math.radians(world.get(plank, Position).angle)) == pytest.approx(
            0, abs=0.01
        )
        assert speed(world, plank) < 0.1


def test_a_raft_sinks_by_the_weight_of_its_load():
    game, world = pool()
    raft = world.spawn(Position(0, -10), Body(Box(200, 20)))
    world.spawn(Position(0, -25), Body(Box(40, 10), mass=9))
    game.step(400)
    assert world.get(raft, Position).y + 10 == pytest.approx(10 / DENSITY / 200, rel=0.02)


def test_terminal_speeds_and_the_current():
    game, world = pool(flow=(40, 0))
    stone = world.spawn(Position(0, 100), Body(Box(20, 20), mass=4))
    bubble = world.spawn(Position(100, 1900), Body(Box(20, 20), mass=1e-4))
    game.step(270)
    for entity, mass, error in (stone, 4, 0.01), (bubble, 1e-4, 0.06):
        velocity = world.get(entity, Velocity)
        assert (velocity.x, velocity.y) == pytest.approx((40, 900 * (mass - 2) / 6), rel=error)


@pytest.mark.parametrize("mass", [1e-6, 1e-3, 0.05])
def test_the_lightest_things_settle_too(mass):
    game, world = pool()
    things = [
        world.spawn(Position(500 * i, y, angle=20), Body(shape, mass=mass))
        for i, (shape, y) in enumerate([(Box(60, 20), -60), (Box(60, 20), 60), (Circle(20), 60)])
    ]
    game.step(400)
    for thing, half in zip(things, (10, 10, 20), strict=True):
        assert world.get(thing, Position).y == pytest.approx(-half, abs=1.5)
        assert abs(world.get(thing, Velocity).y) < 0.5


@pytest.mark.parametrize("seed", range(8))
def test_a_concave_shape_at_a_corner_against_counted_points(seed):
    rng = np.random.default_rng(seed)
    game = Game(size=(64, 64))
    world = game.world
    game.resource(Physics).gravity = (0, 900)
    world.spawn(Position(0, 0), Water(50, 30, density=DENSITY, drag=0))
    x, y, angle = rng.uniform((-30, -20, 0), (30, 20, 360))
    ell = [(-20, -20), (0, -20), (0, 0), (20, 0), (20, 20), (-20, 20)][:: seed % 2 or -1]
    body = world.spawn(Position(x, y, angle=angle), Body(Polygon(ell), mass=5, gravity_scale=0))
    game.step()
    u, w = np.meshgrid(*[np.arange(-19.95, 20, 0.1)] * 2)
    points = (u + 1j * w)[(u < 0) | (w > 0)] * np.exp(1j * math.radians(angle)) + complex(x, y)
    wet = points[(abs(points.real) < 25) & (abs(points.imag) < 15)]
    lift = 900 * DENSITY * 0.01 / 60
    torque = -lift * (wet - points.mean()).real.sum()
    velocity, moment = world.get(body, Velocity), world.get(body, Inertia).moment
    assert velocity.y == pytest.approx(-lift * len(wet) / 5, rel=0.01, abs=0.01)
    assert velocity.spin == pytest.approx(math.degrees(torque / moment), rel=0.01, abs=0.02)


def test_it_leaves_alone_the_dry_and_the_immovable_and_finds_a_sprites_shape():
    game, world = pool()
    dry = world.spawn(Position(0, -12), Body(Box(20, 20), gravity_scale=0))
    post = world.spawn(Position(100, 0), Velocity(), Body(Box(20, 20), mass=0))
    crate = world.spawn(Position(200, 0), Sprite.box(20, 20), Body())
    game.step(5)
    assert [world.get(e, Position).y for e in (dry, post, crate)] == pytest.approx([-12, 0, 0])


def test_bobbing_goes_on_exactly_after_a_load(tmp_path):
    (old, world), (new, _) = pool(flow=(5, 0)), pool()
    world.spawn(Position(0, -30, angle=30), Body(Box(40, 10, offset=(5, 5))))
    old.step(20)
    old.save(tmp_path / "pool")
    new.load(tmp_path / "pool")
    old.step(30)
    new.step(30)
    assert new.checksum() == old.checksum()


@pytest.mark.parametrize("bad", [{"density": -1}, {"drag": math.nan}, {"flow": 3}])
def test_bad_values_are_refused_by_name(bad):
    with pytest.raises(TickworkError, match=f"Water.{next(iter(bad))}"):
        Water(1, 1, **bad)
