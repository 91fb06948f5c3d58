"""What the engine assumes of pymunk's experimental batch interface."""

import numpy as np
import pymunk
import pytest
from pytest import approx

from tickwork.physics.solve.batch import Batch


def disc(space, x, y, *, kind=pymunk.Body.DYNAMIC):
    body = pymunk.Body(1, 1) if kind == pymunk.Body.DYNAMIC else pymunk.Body(body_type=kind)
    body.position = x, y
    space.add(body, pymunk.Circle(body, 5))
    return body


def arbiters(batch):
    integers, floats = batch.arbiters()
    return np.frombuffer(integers, np.intp).reshape(-1, 3), np.frombuffer(floats).reshape(-1, 8)


@pytest.fixture
def space():
    space = pymunk.Space()
    space.collision_persistence, space.sleep_time_threshold = 1, 100
    return space


def test_motion_is_angle_position_velocity_and_spin_both_ways(space):
    body, batch = disc(space, 2, 3), Batch(space)
    body.angle, body.velocity, body.angular_velocity = 1, (4, 5), 6
    handles, motion = batch.bodies()
    assert (handles[0], motion[0].tolist()) == (body.id, [1, 2, 3, 4, 5, 6])
    motion[0] *= 10
    batch.set_bodies(motion)
    assert (body.angle, *body.position, *body.velocity, body.angular_velocity) == approx(
        (10, 20, 30, 40, 50, 60)
    )


def test_bodies_come_awake_then_static_then_asleep(space):
    asleep, static = disc(space, 0, 0), disc(space, 50, 0, kind=pymunk.Body.STATIC)
    awake, ground = disc(space, 100, 0), space.static_body
    asleep.sleep()
    first, *middle, last = Batch(space).bodies()[0].tolist()
    assert (first, set(middle), last) == (awake.id, {ground.id, static.id}, asleep.id)


def test_a_write_reaches_each_woken_body_in_the_order_read(space):
    bodies, batch = [disc(space, 20 * i, 0) for i in range(9)], Batch(space)
    for body in bodies[::2]:
        body.sleep()
    for body in bodies[::2]:
        body.activate()
    _, motion = batch.bodies()
    motion[:, 2] = motion[:, 1]
    batch.set_bodies(motion)
    assert [tuple(body.position) for body in bodies] == [(20 * i, 20 * i) for i in range(9)]


def test_an_arbiter_has_a_normal_from_a_to_b_and_goes_as_they_part(space):
    left, right, batch = disc(space, 0, 0), disc(space, 9, 0), Batch(space)
    left.velocity = 10, 0
    space.step(0.001)
    [(a, b, points)], [floats] = arbiters(batch)
    assert ({a, b}, points) == ({left.id, right.id}, 1)
    assert abs(floats[0]) == approx(5)
    assert floats[2:4] == approx((1 if a == left.id else -1, 0))
    assert floats[4:6] == approx((4.5, 0), abs=0.6)
    right.position = 100, 0
    space.step(0.001)
    assert batch.arbiters() is None


def test_a_sensor_has_an_arbiter_without_points_and_a_sleeper_has_none(space):
    one, _, batch = disc(space, 0, 0), disc(space, 9, 0, kind=pymunk.Body.STATIC), Batch(space)
    space.step(0.001)
    one.sleep()
    assert batch.arbiters() is None
    next(iter(one.shapes)).sensor = True
    space.step(0.001)
    assert arbiters(batch)[0][:, 2].tolist() == [0]
