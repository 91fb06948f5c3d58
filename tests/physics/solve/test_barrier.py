"""Neither a press nor its own spin takes a body through what is immovable."""

import random

import pytest
from pygame import Vector2

from tickwork import Body, Box, Circle, Fade, Platformer, Polygon, Position, Tilemap, Velocity

VICTIMS = (
    [Body(Box(12, 12))],
    [Body(Box(10, 16)), Platformer()],
    [Body(Circle(3))],
    [Body(Box(8, 8), bullet=True)],
)
ELL = Polygon([(0, 0), (40, 0), (40, 6), (6, 6), (6, 40), (0, 40)])
CUP = Polygon([(0, 0), (30, 0), (30, 30), (26, 30), (26, 4), (4, 4), (4, 30), (0, 30)])


@pytest.mark.parametrize(
    ("ground", "how", "speed", "quality"),
    [
        ("tiles", "velocity", 120, "balanced"),
        ("tiles", "fade", 900, "fast"),
        ("tiles", "writes", 120, "fast"),
        ("thin", "fade", 120, "balanced"),
        ("thin", "writes", 900, "balanced"),
        ("lift", "velocity", 900, "balanced"),
        ("enclosure", "fade", 120, "fast"),
    ],
)
def test_a_press_drives_nothing_through_the_floor(
    game, world, physics, ground, how, speed, quality
):
    physics.gravity, physics.quality = (0, 900), quality
    if ground == "tiles":
        world.spawn(Position(-320, 300), Tilemap([[1] * 160], tile_size=8))
    elif ground == "enclosure":
        physics.enclose((-300, 0, 1200, 300))
    else:
        world.spawn(
            Position(0, 301), Body(Box(2000, 2), mass=0), (Velocity(),) * (ground == "lift")
        )
    victims = [world.spawn(Position(60 * i, 291), *each) for i, each in enumerate(VICTIMS)]
    victims.append(world.spawn(Position(0, 278), Body(Box(20, 12))))
    press = world.spawn(Position(90, 170), Body(Box(300, 200), mass=0))
    ticks = 3600 // speed
    if how == "fade":
        world.spawn(Fade(Position, "y", 230, entity=press, rate=speed))
    for tick in range(ticks + 15):
        if how == "velocity":
            world.add(press, Velocity(0, speed * (tick < ticks)))
        elif how == "writes" and tick < ticks:
            world.get(press, Position).y += speed / 60
        game.step()
        assert max(world.get(each, Position).y for each in victims) < 300
    assert world.get(press, Position).y == pytest.approx(230)
    world.kill(press)
    game.step(40)
    assert world.get(victims[1], Position).y == pytest.approx(292, abs=0.6)
    assert world.get(victims[1], Platformer).on_ground


def test_a_body_that_is_saved_under_a_press_stays_above_the_floor(game, world, physics, tmp_path):
    physics.gravity = 0, 900
    world.spawn(Position(0, 301), Body(Box(2000, 2), mass=0))
    ball = world.spawn(Position(0, 297), Body(Circle(3)))
    world.spawn(Position(0, 190), Velocity(0, 120), Body(Box(300, 200), mass=0))
    for _ in range(25):
        game.step()
        game.save(tmp_path / "pressed.save")
        game.load(tmp_path / "pressed.save")
        assert game.world.get(ball, Position).y < 300


@pytest.mark.parametrize("bullet", [False, True])
@pytest.mark.parametrize("shape", [ELL, CUP])
def test_no_part_of_a_spinning_concave_body_crosses_a_thin_wall(game, world, shape, bullet):
    world.spawn(Position(200, 0), Body(Box(4, 1e6), mass=0))
    chance = random.Random(1)
    for i in range(40):
        place = Position(chance.uniform(100, 140), 2000 * i, angle=chance.uniform(0, 360))
        motion = Velocity(chance.choice([1500, 6000]), 0, spin=chance.uniform(-5000, 5000))
        world.spawn(place, motion, Body(shape, bullet=bullet))
    game.step(40)
    for _, place, _ in world.query(Position, Velocity):
        assert max(place.x + Vector2(each).rotate(place.angle).x for each in shape.points) < 202
