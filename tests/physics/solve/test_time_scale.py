import pytest
from pytest import approx

from tickwork import (
    Attractor,
    Body,
    Box,
    Circle,
    Game,
    Hinge,
    Physics,
    Position,
    Rope,
    Spring,
    Tilemap,
    Time,
    Velocity,
    Water,
    Wind,
    World,
    chain,
)


def crates(world):
    world.spawn(Position(0, 300), Tilemap([[1] * 40], tile_size=16))
    for i in range(10):
        world.spawn(Position(30 + 50 * i, -37 * i), Body(Box(12, 12)))


def fields(world):
    world.spawn(Position(100, 280), Water(200, 160))
    world.spawn(Position(100, 150, angle=60), Body(Box(80, 10), mass=2))
    world.spawn(Position(20, 195), Body(Box(10, 10), mass=0.002))
    world.spawn(Position(500, 100), Wind(0, -40, size=(80, 900), strength=2))
    world.spawn(Position(500, 100), Body(Circle(5), damping=1, gravity_scale=0))
    world.spawn(Position(900, 60), Attractor(4000, radius=200, drag=4))
    world.spawn(Position(950, 60), Body(Circle(5)))


def machines(world):
    for x, stiffness in (100, 60), (200, 1e9):
        bob = world.spawn(Position(x, 120), Body(Circle(10)))
        world.spawn(Spring(bob, (x, 20), stiffness=stiffness, damping=4))
    sail = world.spawn(Position(400, 100), Body(Box(120, 8)))
    world.spawn(Hinge(sail, (400, 100), motor=90))


def pushed(world):
    return world.spawn(Position(), Body(Circle(5), mass=2, gravity_scale=0))


def places_after(scene, scale, ticks):
    game = Game()
    game.resource(Physics).gravity, game.resource(Time).scale = (0, 900), scale
    if puck := scene(game.world):

        def push(world: World, physics: Physics):
            physics.apply_force(puck, (30, 0))

        game.add_system(push)
    game.step(round(ticks / scale))
    return [v for _, p, _ in game.world.query(Position, Body) for v in (p.x, p.y, p.angle)]


@pytest.mark.parametrize("scene", [crates, fields, machines, pushed])
def test_fast_time_is_ordinary_time_sooner(scene):
    usual = places_after(scene, 1, 300)
    for scale in 4, 60, 100:
        assert places_after(scene, scale, 300) == approx(usual, abs=1e-6)


@pytest.mark.parametrize("scale", [0.25, 2.5])
@pytest.mark.parametrize("scene", [fields, machines, pushed])
def test_other_scales_end_in_the_same_place(scene, scale):
    ends = [places_after(scene, each, 240) for each in (1, scale)]
    assert ends[1] == approx(ends[0], abs=2)


@pytest.mark.parametrize(("rate", "scale"), [(60, 60), (1, 1)])
def test_a_body_falls_in_a_tick_that_lasts_a_second(rate, scale):
    game = Game(tick_rate=rate)
    game.resource(Physics).gravity, game.resource(Time).scale = (0, 900), scale
    ball = game.world.spawn(Position(), Body(Circle(5)))
    game.step(2)
    assert game.world.get(ball, Velocity).y == approx(1800)


def test_a_long_tick_reports_every_touch_once(game, world, physics, floor):
    ring = world.spawn(Position(0, 100), Body(Box(30, 30), mass=0, sensor=True))
    ball = world.spawn(Position(), Body(Circle(5), elasticity=0.3))
    game.resource(Time).scale = 100
    game.step()
    assert [hit.b for hit in physics.contacts(ball)] == [floor, ring]
    assert next(physics.contacts(ball, floor)).impulse > 700
    assert [hit.b for hit in physics.separations(ball)] == [ring]
    assert [hit.b for hit in physics.touching(ball)] == [floor]
    game.step()
    assert not [*physics.contacts(ball), *physics.separations(ball)]


SWITCHES = 0.25, 1, 0.05, 4, 1e-6, 1, 0, 0.5, 100, 0.01, 1.5


@pytest.mark.parametrize("ticks", [3, 60], ids=["awake", "asleep"])
def test_a_rope_holds_its_load_at_every_change_of_scale(game, world, physics, ticks):
    physics.gravity = 0, 900
    weight = world.spawn(Position(0, 100), Body(Circle(5)))
    rope = world.spawn(Rope(weight, (0, 0), break_force=1000))
    game.step(ticks)
    for scale in SWITCHES:
        game.resource(Time).scale = scale
        game.step(3)
        assert world.alive(rope), scale
        assert world.get(weight, Velocity).y == approx(0, abs=0.5)


def test_a_loaded_chain_holds_at_every_change_of_scale(game, world, physics):
    physics.gravity, physics.sleep = (0, 900), False
    weight = world.spawn(Position(0, 210), Body(Circle(5), mass=10))
    chain(world, (0, 0), weight, links=10, link=Body(Box(18, 4)), anchor_b=(0, -10))
    game.step(200)
    for _, hinge in world.query(Hinge):
        hinge.break_force = 1.3 * 20 * 900
    for scale in SWITCHES:
        game.resource(Time).scale = scale
        game.step(3)
        assert world.count(Hinge) == 11, scale


@pytest.mark.parametrize("scale", [0.02, 0.3, 1, 7])
@pytest.mark.parametrize(("strength", "holds"), [(5400, False), (6600, True)])
def test_a_jerk_breaks_the_same_ropes(game, world, scale, strength, holds):
    """Stopping a mass of 1 at 100 px/s within a sixtieth of a second takes 6,000."""
    weight = world.spawn(Position(0, 100), Velocity(0, 100), Body(Circle(5)))
    rope = world.spawn(Rope(weight, (0, 0), length=100.8, break_force=strength))
    game.resource(Time).scale = scale
    game.step(round(5 / scale))
    assert world.alive(rope) == holds


@pytest.mark.parametrize(("before", "after"), [(1, 0.05), (0.05, 1), (1, 1e-6), (4, 0.5)])
@pytest.mark.parametrize("height", [3, 8])
def test_nothing_bounces_when_the_scale_changes_at_a_blow(
    game, world, physics, floor, before, after, height
):
    for level in range(height):
        world.spawn(Position(0, 290 - 20 * level), Body(Box(20, 20)))
    game.step(20)
    ball = world.spawn(Position(0, 280 - 20 * height), Velocity(0, 600), Body(Circle(8)))
    game.resource(Time).scale = before
    while not list(physics.contacts(ball)):
        game.step()
    game.resource(Time).scale = after
    for _ in range(10):
        game.step()
        # At a steady scale of 1, the solver's own error reaches 27 and 43.
        assert min(velocity.y for _, velocity in world.query(Velocity)) > -50
