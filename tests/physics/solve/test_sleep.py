"""A change next to a load has the effect that it has without one."""

from types import SimpleNamespace

import pytest
from pytest import approx

from tickwork import (
    AxisLock,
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
    chain,
)


def scene():
    game = Game()
    world, physics = game.world, game.resource(Physics)
    physics.gravity = 0, 900
    it = SimpleNamespace(world=world, physics=physics)
    it.post = world.spawn(Position(0, 0), Body(Circle(3), mass=0))
    it.weight = world.spawn(Position(0, 100), Body(Circle(5)))
    it.rope = world.spawn(Rope(it.weight, it.post))
    it.below = world.spawn(Position(0, 150), Body(Circle(5)))
    it.spring = world.spawn(Spring(it.below, it.weight, stiffness=300, damping=30))
    it.slope = world.spawn(Position(300, 105, angle=10), Body(Box(200, 10), mass=0))
    it.crate = world.spawn(Position(300, 90, angle=10), Body(Box(20, 20)))
    it.sail = world.spawn(Position(600, 0), Body(Box(40, 4)))
    it.mill = world.spawn(Hinge(it.sail, (600, 0), motor=0))
    it.tiles = world.spawn(Position(800, 100), Tilemap([[1] * 4], tile_size=16))
    it.box = world.spawn(Position(830, 90), Body(Box(20, 20)))
    it.top = world.spawn(Position(830, 70), Body(Box(20, 20)))
    it.zone = world.spawn(Position(830, 70), Body(Box(8, 8), mass=0, sensor=True))
    game.step(100)
    assert sleepers(physics) == 6
    return game, it


def sleepers(physics):
    return sum(body.is_sleeping for body in physics.space.bodies)


def write(name, cls, field, value):
    return lambda it: setattr(it.world.get(getattr(it, name), cls), field, value)


CHANGES = {
    "nothing": lambda it: None,
    "kill the rope": lambda it: it.world.kill(it.rope),
    "remove the rope": lambda it: it.world.remove(it.rope, Rope),
    "kill the post": lambda it: it.world.kill(it.post),
    "move the post": write("post", Position, "y", 30),
    "lengthen": write("rope", Rope, "length", 140),
    "weaken": write("rope", Rope, "break_force", 100),
    "retie": lambda it: setattr(it.world.get(it.rope, Rope), "a", it.top),
    "soften": write("spring", Spring, "stiffness", 30),
    "motor": write("mill", Hinge, "motor", 90),
    "new spring": lambda it: it.world.spawn(Spring(it.top, (830, -90), length=10)),
    "ice": write("slope", Body, "friction", 0),
    "ghost": write("crate", Body, "sensor", True),
    "ghost floor": write("slope", Body, "sensor", True),
    "balloon": write("top", Body, "gravity_scale", -1),
    "heavier": write("below", Body, "mass", 9),
    "lock": lambda it: it.world.add(it.crate, AxisLock(x=True)),
    "raise the tiles": write("tiles", Position, "y", 96),
    "gravity": lambda it: setattr(it.physics, "gravity", (0, -90)),
    "quality": lambda it: setattr(it.physics, "quality", "accurate"),
    "no sleep": lambda it: setattr(it.physics, "sleep", False),
    "move the sensor": write("zone", Position, "y", 90),
    "kill the sensor": lambda it: it.world.kill(it.zone),
    "kick": write("below", Velocity, "x", 50),
    "wall": lambda it: it.world.spawn(Position(0, 168), Body(Box(40, 40), mass=0)),
}


def outcome(game, it):
    game.step(20)
    places = [v for _, p, _ in it.world.query(Position, Body) for v in (p.x, p.y, p.angle)]
    return places, [(hit.a, hit.b) for hit in it.physics.touching(Body)], sleepers(it.physics)


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_wakes_the_same_bodies(change, tmp_path):
    game, it = scene()
    game.save(tmp_path / "asleep")
    CHANGES[change](it)
    game.save(tmp_path / "changed")
    places, touches, asleep = outcome(game, it)
    for steps in "", "c", "cr", "qc", "cq", "qcr", "cpr":
        game.load(tmp_path / ("asleep" if steps else "changed"))
        for step in steps:
            if step == "c":
                CHANGES[change](it)
            elif step == "q":  # builds the space
                it.physics.cast((0, 0), (1, 1))
            elif step == "p":
                game.resource(Time).scale = 0
                game.step()
                game.resource(Time).scale = 1
            else:
                game.save(tmp_path / "again")
                game.load(tmp_path / "again")
        result = outcome(game, it)
        assert result[:2] == (approx(places, abs=1), touches), steps
        assert result[2] == asleep, steps


@pytest.mark.parametrize("scale", [1, 100])
def test_a_sleeping_chain_loads_at_any_time_scale(game, world, physics, scale, tmp_path):
    physics.gravity = 0, 900
    chain(world, (0, 0), (100, 0), links=5, link=Body(Box(18, 4), damping=9), sag=30)
    game.step(200)
    game.resource(Time).scale = scale
    game.save(tmp_path / "save")
    game.load(tmp_path / "save")
    game.step()
    assert sleepers(physics) == 5
