"""Bodies against the formulas of mechanics."""

import random

import pytest
from pytest import approx

from tickwork import AxisLock, Body, Box, Circle, Position, Time, Velocity


@pytest.mark.parametrize("mass", [0.1, 1, 3, 100])
@pytest.mark.parametrize("elasticity", [0, 0.5, 1])
def test_a_head_on_hit_keeps_momentum(game, world, mass, elasticity):
    a = world.spawn(Position(0, 0), Velocity(200, 0), Body(Circle(10), elasticity=1))
    b = world.spawn(
        Position(100, 0), Velocity(-50, 0), Body(Circle(10), mass=mass, elasticity=elasticity)
    )
    game.step(40)
    shared = (200 - 50 * mass) / (1 + mass)
    rebound = elasticity * 250 / (1 + mass)
    assert world.get(a, Velocity).x == approx(shared - mass * rebound, abs=1e-6)
    assert world.get(b, Velocity).x == approx(shared + rebound, abs=1e-6)


def test_a_fall_follows_gravity_whatever_the_mass(game, world, physics):
    physics.gravity = (0, 900)
    for mass in (0.01, 1, 500):
        world.spawn(Position(mass * 100, 0), Body(Circle(5), mass=mass))
    game.step(60)
    rows = list(world.query(Position, Velocity))
    assert [v.y for _, _, v in rows] == approx([900] * 3)
    assert [p.y for _, p, _ in rows] == approx([450] * 3, rel=0.01)


@pytest.mark.parametrize("elasticity", [0.5, 0.8, 1])
def test_a_bounce_rises_by_elasticity_squared(game, world, floor, elasticity):
    ball = world.spawn(Position(0, -110), Body(Circle(10), elasticity=elasticity))
    game.step(60)
    heights = []
    for _ in range(70):
        game.step()
        heights.append(290 - world.get(ball, Position).y)
    assert max(heights) == approx(400 * elasticity**2, abs=8)


@pytest.mark.parametrize("friction", [0.2, 0.5, 1])
def test_a_slide_ends_where_friction_says(game, world, floor, friction):
    box = world.spawn(Position(0, 295), Velocity(300, 0), Body(Box(40, 10), friction=friction))
    game.step(120)
    assert world.get(box, Position).x == approx(300**2 / (2 * friction * 900), rel=0.04)


def test_a_sliding_disc_rolls_on_at_two_thirds(game, world, floor):
    disc = world.spawn(Position(0, 290), Velocity(300, 0), Body(Circle(10)))
    game.step(60)
    velocity = world.get(disc, Velocity)
    assert (velocity.x, velocity.spin) == approx((200, 20 * 57.2958), rel=0.01)


def test_a_slow_drift_without_gravity_goes_on(game, world):
    rock = world.spawn(Position(0, 0), Velocity(0.1, 0), Body(Circle(5)))
    game.step(300)
    assert world.get(rock, Position).x == approx(0.5)


@pytest.mark.parametrize(
    ("wall", "heading", "end"),
    [
        ("left", 180, (10, 180)),
        ("right", 0, (630, 180)),
        ("top", -90, (320, 10)),
        ("bottom", 90, (320, 350)),
    ],
)
def test_enclose_stops_bodies_of_any_layer_at_the_view(game, world, physics, wall, heading, end):
    physics.enclose()
    ball = world.spawn(Position(320, 180), Velocity.polar(heading, 900), Body(Circle(10), hits=()))
    walls = []
    for _ in range(100):
        game.step()
        walls += [hit.wall for hit in physics.contacts(ball)]
    position = world.get(ball, Position)
    assert (position.x, position.y) == approx(end, abs=0.2)
    assert walls == [wall]


def test_enclose_replaces_earlier_walls(game, world, physics):
    physics.gravity = (0, 900)
    physics.enclose((0, 0, 100, 100))
    box = world.spawn(Position(50, 90), Body(Box(20, 20)))
    game.step(60)
    assert world.get(box, Position).y == approx(90, abs=0.2)
    physics.enclose((0, 0, 100, 100), bottom=False)
    game.step(30)
    assert world.get(box, Position).y > 190


def test_an_immovable_body_ignores_gravity_and_load(game, world, floor):
    world.spawn(Position(0, 200), Body(Box(20, 20), mass=1e6))
    game.step(60)
    assert world.get(floor, Position) == Position(0, 350)
    assert not world.has(floor, Velocity)


@pytest.mark.parametrize("velocity", [(40, 0), (0, -40), (0, 40), (0.5, 0)])
@pytest.mark.parametrize("wait", [0, 90])
def test_a_platform_moves_as_told_and_carries_its_rider(game, world, physics, velocity, wait):
    physics.gravity = (0, 900)
    platform = world.spawn(Position(0, 0), Velocity(), Body(Box(100, 10), mass=0))
    rider = world.spawn(Position(0, -15), Body(Box(20, 20), mass=100))
    game.step(wait)
    world.add(platform, Velocity(*velocity))
    game.step(120)
    below, above = world.get(platform, Position), world.get(rider, Position)
    assert (below.x, below.y) == approx((2 * velocity[0], 2 * velocity[1]))
    assert (above.x - below.x, above.y - below.y) == approx((0, -15), abs=2.5)


def test_a_lock_on_y_bears_a_heavy_rider_and_slides_freely(game, world, physics):
    physics.gravity = (0, 900)
    lock = AxisLock(y=True, rotation=True)
    raft = world.spawn(Position(0, 100.3), Body(Box(200, 10), friction=1), lock)
    rider = world.spawn(Position(0, 85.3), Velocity(101, 0), Body(Box(20, 20), mass=100))
    for _ in range(180):
        game.step()
        assert world.get(raft, Position).y == 100.3
    assert world.get(rider, Position).y == approx(85.3, abs=1)
    assert world.get(raft, Velocity).x == approx(100, rel=0.01)
    assert world.get(rider, Velocity).x == approx(100, rel=0.01)


@pytest.mark.parametrize("axis", ["x", "y", "xy"])
@pytest.mark.parametrize("drop", [0, 200])
def test_a_heavy_rider_comes_to_rest_on_a_locked_axis(game, world, physics, axis, drop):
    def turned(along, across):
        return (along, across) if axis == "x" else (across, along)

    physics.gravity = turned(900, 0)
    lock = AxisLock(x="x" in axis, y="y" in axis, rotation=True)
    raft = world.spawn(Position(0, 0), Body(Box(*turned(10, 200))), lock)
    rider = world.spawn(Position(*turned(-15 - drop, 0)), Body(Box(20, 20), mass=100))
    heights = []
    for _ in range(240):
        game.step()
        assert getattr(world.get(raft, Position), axis[-1]) == 0
        heights.append(getattr(world.get(rider, Position), axis[-1]))
    assert heights[-1] == approx(-15, abs=0.5)
    assert min(heights[45:]) > -17, "neither body is elastic, so nothing rebounds"


def test_a_lock_on_rotation_holds_under_a_load_at_one_end(game, world, floor):
    world.spawn(Position(0, 290), Body(Box(10, 20), mass=0))
    plank = world.spawn(Position(0, 275), Body(Box(200, 10)), AxisLock(rotation=True))
    world.spawn(Position(90, 260), Body(Box(20, 20), mass=100))
    game.step(120)
    assert world.get(plank, Position).angle == 0


def test_a_body_locked_on_both_axes_is_a_seesaw(game, world, physics):
    physics.gravity = (0, 900)
    plank = world.spawn(Position(5, 7), Body(Box(200, 10)), AxisLock(x=True, y=True))
    world.spawn(Position(90, -8), Body(Box(20, 20), mass=100))
    game.step(20)
    position = world.get(plank, Position)
    assert (position.x, position.y) == (5, 7)
    assert position.angle > 15


@pytest.mark.parametrize("body", [(), Body(Circle(5)), Body(Circle(5), mass=0)])
def test_a_lock_can_be_changed_moved_and_removed(game, world, body):
    thing = world.spawn(Position(0, 0), Velocity(60, 60), body, AxisLock(x=True))
    position = world.get(thing, Position)
    game.step(60)
    assert (position.x, position.y) == approx((0, 60))
    position.x = 500
    game.step(60)
    assert (position.x, position.y) == approx((500, 120))
    world.get(thing, AxisLock).y = True
    game.step(60)
    assert (position.x, position.y) == approx((500, 120))
    world.remove(thing, AxisLock)
    world.add(thing, Velocity(60, 60))
    game.step(60)
    assert (position.x, position.y) == approx((560, 180))


def test_a_time_scale_of_zero_freezes_bodies_and_touches(game, world, physics, floor):
    box = world.spawn(Position(0, 290), Body(Box(20, 20)))
    ball = world.spawn(Position(100, 0), Velocity(30, 0), Body(Circle(5)))
    game.step(5)
    before = repr(list(world.query(Position, Velocity)))
    game.resource(Time).scale = 0
    game.step(30)
    assert repr(list(world.query(Position, Velocity))) == before
    assert [hit.b for hit in physics.touching(box)] == [floor]
    game.resource(Time).scale = 0.5
    game.step()
    assert not [*physics.contacts(Body), *physics.separations(Body)]
    assert world.get(ball, Velocity).y == approx(900 * 5.5 / 60)


def test_slow_motion_does_not_jolt_a_stack(game, world, floor):
    boxes = [world.spawn(Position(0, 290 - 20 * i), Body(Box(20, 20))) for i in range(5)]
    for scale in (1, 1e-6, 1, 0.01, 1):
        game.resource(Time).scale = scale
        game.step(8)
        assert world.get(boxes[-1], Position).y == approx(210, abs=2)


@pytest.mark.parametrize("seed", range(4))
def test_ten_boxes_a_pixel_out_of_line_stand(game, world, floor, seed):
    chance = random.Random(seed)
    for i in range(10):
        top = world.spawn(Position(chance.uniform(-1, 1), 290 - 20 * i), Body(Box(20, 20)))
    game.step(300)
    assert world.get(top, Position).y == approx(110, abs=2)
