"""Writes, kills and sleep: the space stays in step with the components."""

import numpy as np
import pytest
from pytest import approx

from tickwork import AxisLock, Body, Box, Circle, Physics, Position, Velocity, World


def sleepers(physics):
    return sum(body.is_sleeping for body in physics.space.bodies)


@pytest.fixture
def stack(game, world, physics, floor):
    """Three sleeping boxes, lowest first."""
    boxes = [world.spawn(Position(0, 290 - 20 * i), Body(Box(20, 20))) for i in range(3)]
    game.step(90)
    assert sleepers(physics) == 3
    return boxes


def test_a_write_to_velocity_wakes(game, world, stack):
    world.get(stack[2], Velocity).y = -300
    game.step(20)
    assert world.get(stack[2], Position).y == approx(200, abs=2)


def test_a_write_to_position_wakes_what_rested_on_it(game, world, stack):
    world.get(stack[0], Position).x = 100
    game.step(60)
    assert world.get(stack[1], Position).y == approx(290, abs=0.5)


def test_writing_the_same_value_or_only_z_does_not_wake(game, world, physics, stack):
    position = world.get(stack[0], Position)
    position.x, position.z = position.x, 4
    game.step()
    assert sleepers(physics) == 3


@pytest.mark.parametrize(
    "take_away",
    [
        lambda world, support: world.kill(support),
        lambda world, support: world.kill([support]),
        lambda world, support: world.remove(support, Body),
        lambda world, support: world.remove(support, Position),
        lambda world, support: world.add(support, Position(50_000, 0)),
        lambda world, support: setattr(world.get(support, Body), "sensor", True),
        lambda world, support: setattr(world.get(support, Body), "hits", ()),
    ],
)
@pytest.mark.parametrize("movable", [False, True])
def test_what_loses_its_support_falls(game, world, floor, stack, take_away, movable):
    take_away(world, stack[0] if movable else floor)
    game.step(30)
    assert world.get(stack[2], Position).y > 269


@pytest.mark.parametrize("how", ["body", "kinematic", "moved", "enclose"])
def test_a_new_wall_wakes_what_it_overlaps(game, world, physics, stack, how):
    wall = Body(Box(100, 100), mass=0)
    if how == "enclose":
        physics.enclose((-5, 0, 500, 1000))
    elif how == "moved":
        far = world.spawn(Position(-500, 240), wall)
        game.step()
        world.get(far, Position).x = -55
    else:
        world.spawn(Position(-55, 240), wall, Velocity() if how == "kinematic" else ())
    game.step(60)
    assert world.get(stack[0], Position).x > 4


def test_a_change_of_gravity_wakes(game, world, physics, stack):
    physics.gravity = (0, -900)
    game.step(30)
    assert world.get(stack[0], Position).y < 200


def test_sleep_can_be_turned_off(game, physics, stack):
    physics.sleep = False
    game.step(60)
    assert sleepers(physics) == 0


@pytest.mark.parametrize("count", [3, 200])
def test_writes_through_columns_move_and_launch(game, world, count):
    ids = world.spawn_many(count, Position(), Body(Circle(2)))
    with world.columns(Position, entities=ids) as (p,):
        p.x = np.arange(count) * 10
    game.step(60)
    with world.columns(Position, Velocity) as (p, v):
        p.x += 1000
        v.y = np.arange(count)
    game.step(60)
    with world.columns(Position) as (p,):
        assert p.x == approx(1000 + np.arange(count) * 10)
        assert p.y == approx(np.arange(count))


def test_a_bulk_write_leaves_other_bodies_resting_and_in_touch(game, world, physics, stack):
    ids = [world.spawn(Position(100 + 10 * i, 0), Body(Circle(2))) for i in range(100)]
    for _ in range(5):
        with world.columns(Velocity, entities=ids) as (v,):
            v.y = 0
        game.step()
        assert not [*physics.contacts(Body), *physics.separations(Body)]
    assert world.get(stack[2], Position).y == approx(250, abs=0.5)


def test_both_bodies_of_a_contact_are_killed_as_it_is_reported(game, world, physics, floor):
    def explode(world: World, physics: Physics):
        for hit in physics.contacts(Velocity, Velocity):
            world.kill([hit.a, hit.b])

    game.add_system(explode)
    world.spawn(Position(0, 290), Velocity(200, 0), Body(Circle(10)))
    world.spawn(Position(50, 290), Body(Circle(10)), AxisLock(y=True))
    game.step(30)
    space = physics.space
    assert (world.count(Body), len(space.bodies), len(space.shapes)) == (1, 1, 1)
    assert not space.constraints


def test_a_reused_row_starts_afresh(game, world, stack):
    world.kill(stack)
    game.step()
    plain = world.spawn(Position(7, 8))
    body = world.spawn(Position(100, 0), Body(Circle(5)))
    game.step(6)
    assert world.get(plain, Position) == Position(7, 8)
    assert world.get(body, Velocity).y == approx(90)


def test_mass_can_go_to_zero_and_back(game, world, floor):
    box = world.spawn(Position(0, 0), Body(Box(20, 20), mass=0))
    game.step(10)
    world.get(box, Body).mass = 2
    game.step(10)
    assert world.get(box, Velocity).y == approx(150)
    world.get(box, Body).mass = 0
    game.step(10)
    assert world.get(box, Velocity).y == approx(150)


def test_a_locked_platform_and_its_rider_can_sleep(game, world, physics):
    physics.gravity = (0, 900)
    world.spawn(Position(0, 0), Body(Box(100, 10)), AxisLock(y=True, rotation=True))
    world.spawn(Position(0, -20), Body(Box(20, 20)))
    game.step(120)
    assert sleepers(physics) == 2
