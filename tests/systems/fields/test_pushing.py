import math

import pytest

from tickwork import (
    Attractor,
    AxisLock,
    Body,
    Box,
    Circle,
    Explosion,
    Game,
    Lifetime,
    Physics,
    Position,
    TickworkError,
    Time,
    Velocity,
    Water,
    Wind,
)


@pytest.fixture
def game():
    return Game(size=(64, 64))


@pytest.fixture
def world(game):
    return game.world


def ball(world, x, y, mass=1):
    return world.spawn(Position(x, y), Body(Circle(4), mass=mass))


def motion(world, entity):
    velocity = world.get(entity, Velocity)
    return pytest.approx((velocity.x, velocity.y, velocity.spin), abs=1e-6)


@pytest.mark.parametrize("mass", [1e-6, 1, 10])
def test_wind_is_caught_up_with_exponentially(game, world, mass):
    world.spawn(Wind(100, -50, strength=2))
    leaf = ball(world, 0, 0, mass)
    game.step(60)
    share = 1 - math.exp(-2 / mass)
    assert motion(world, leaf) == (100 * share, -50 * share, 0)


def test_winds_keep_to_their_boxes_and_blend(game, world):
    world.spawn(Position(0, 0), Wind(10, 0, size=(200, 100), strength=3))
    world.spawn(Position(0, 0), Wind(0, 10, size=(200, 100), strength=1))
    inside, outside = ball(world, 0, 0, 1e-6), ball(world, 0, 51)
    game.step(5)
    assert motion(world, inside) == (7.5, 2.5, 0)
    assert motion(world, outside) == (0, 0, 0)


@pytest.mark.parametrize(("strength", "falloff"), [(600, 0), (600, 1), (-600, 2)])
def test_an_attractor_pulls_every_mass_alike_and_not_itself(game, world, strength, falloff):
    field = Attractor(strength, radius=100, falloff=falloff, drag=1)
    own = world.spawn(Position(), field, Body(Circle(1, offset=(5, 0))))
    light, heavy, far = ball(world, 30, 40), ball(world, -50, 0, 99), ball(world, 0, -101)
    game.step()
    gain = strength / 60 * 0.5**falloff
    assert motion(world, light) == (-0.6 * gain, -0.8 * gain, 0)
    assert motion(world, heavy) == (gain, 0, 0)
    assert motion(world, far) == (0, 0, 0)
    assert motion(world, own) == (0, 0, 0)


@pytest.mark.parametrize("quality", ["fast", "balanced", "accurate"])
def test_an_orbit_keeps_its_radius(game, world, quality):
    game.resource(Physics).quality = quality
    world.spawn(Position(), Attractor(400, radius=500, falloff=0))
    moon = world.spawn(Position(100, 0), Velocity(0, 200), Body(Circle(2)))
    for _ in range(10):
        game.step(60)
        place = world.get(moon, Position)
        assert math.hypot(place.x, place.y) == pytest.approx(100, rel=0.02)


def test_a_vacuum_gathers_what_is_in_its_cone(game, world):
    world.spawn(Position(angle=90), Attractor(900, radius=100, spread=60))
    world.spawn(Position(500, 0), Attractor(900, radius=100, drag=8))
    ahead, beside, dust = ball(world, 20, 50), ball(world, 35, 50), ball(world, 550, 20)
    game.step()
    assert world.get(ahead, Velocity).y < 0
    assert motion(world, beside) == (0, 0, 0)
    game.step(400)
    assert motion(world, dust) == (0, 0, 0)
    assert world.get(dust, Position).x == pytest.approx(500)


def test_an_explosion_acts_once_by_distance_and_mass(game, world):
    blast = world.spawn(Position(), Explosion(200, radius=100))
    near, heavy, far = ball(world, 0, 29), ball(world, -32.4, -43.2, 4), ball(world, 105, 0)
    middle = world.spawn(Position(), Body(Box(4, 4), hits=()))
    game.step(3)
    assert motion(world, near) == (0, 150, 0)
    assert motion(world, heavy) == (-15, -20, 0)
    assert motion(world, far) == (0, 0, 0)
    assert motion(world, middle) == (0, -200, 0)
    assert not world.alive(blast)


def test_an_explosion_under_one_end_spins_a_plank_unless_locked(game, world):
    plank = Position(0, -15), Body(Box(300, 10), hits=())
    free, locked = world.spawn(plank), world.spawn(plank, AxisLock(y=True, rotation=True))
    blast = world.spawn(Position(-140, 0), Explosion(20, radius=20), Lifetime(1))
    game.step(3)
    assert motion(world, free) == (0, -10, math.degrees(1400 / ((300**2 + 10**2) / 12)))
    assert motion(world, locked) == (0, 0, 0)
    assert world.alive(blast)


def test_fields_wake_sleepers_in_reach_and_wait_while_time_stands_still(game, world):
    physics = game.resource(Physics)
    physics.gravity = (0, 900)
    physics.enclose((0, 0, 1000, 100))
    balls = [ball(world, x, 96) for x in (100, 300, 500, 700)]
    game.step(90)
    world.spawn(Position(100, 110), Explosion(900, radius=50))
    world.spawn(Position(300, 90), Wind(0, -2000, size=(50, 50)))
    world.spawn(Position(500, 60), Attractor(9000, radius=50))
    world.spawn(Position(700, 90), Water(50, 50, density=0.1))
    game.resource(Time).scale = 0
    game.step(2)
    assert world.count(Explosion) == 1
    game.resource(Time).scale = 1
    game.step(5)
    assert max(world.get(each, Position).y for each in balls) < 94


@pytest.mark.parametrize(
    "field",
    [Water(0, 0), Wind(size=(1, 1), strength=0), Attractor(1, radius=0), Explosion(1, radius=0)],
)
@pytest.mark.parametrize("count", [0, 1])
def test_an_empty_field_or_room_is_no_trouble(game, world, field, count):
    world.spawn(Position(), field)
    balls = [ball(world, 0, 0) for _ in range(count)]
    game.step(2)
    assert [world.get(each, Position) for each in balls] == [Position()] * count


def test_bad_values_are_refused_by_name():
    with pytest.raises(TickworkError, match=r"Attractor\.spread"):
        Attractor(1, radius=1, spread=400)
    with pytest.raises(TickworkError, match=r"Explosion\.radius"):
        Explosion(1, radius=-1)
    with pytest.raises(TickworkError, match=r"Wind\.size"):
        Wind(1, 1).size = 5
