import math

import pytest

from tickwork import Body, Box, Hinge, JointBroke, Position, TickworkError, chain

PLANK = Body(Box(20, 6), friction=1)


def widest_gap(world):
    def place(end, anchor):
        if isinstance(end, tuple):
            return complex(*end) + complex(*anchor)
        at = world.get(end, Position)
        return complex(at.x, at.y) + complex(*anchor) * 1j ** (at.angle / 90)

    return max(abs(place(h.a, h.anchor_a) - place(h.b, h.anchor_b)) for _, h in world.query(Hinge))


@pytest.mark.parametrize(("quality", "mass"), [("fast", 2), ("balanced", 10), ("accurate", 10)])
def test_a_bridge_holds_a_crate(game, world, physics, quality, mass):
    physics.gravity, physics.quality = (0, 900), quality
    planks = chain(world, (0, 0), (300, 0), links=15, link=PLANK, sag=30)
    assert widest_gap(world) < 1e-9
    crate = world.spawn(Position(150, -40), Body(Box(30, 30), mass=mass))
    game.step(480)
    middle = world.get(planks[7], Position)
    assert 29 < middle.y < 34
    assert world.get(crate, Position).y == pytest.approx(middle.y - 18, abs=3)
    assert widest_gap(world) < 0.5


def test_a_bridge_breaks_under_too_much(game, world, physics):
    physics.gravity = (0, 900)
    chain(world, (0, 0), (200, 0), links=10, link=PLANK, sag=30, break_force=30_000)
    broke = []
    game.add_system(lambda world: broke.extend(world.events(JointBroke)))
    game.step(60)
    assert not broke
    anvil = world.spawn(Position(100, 0), Body(Box(30, 30), mass=100))
    game.step(120)
    assert broke
    assert world.get(anvil, Position).y > 300


def test_hangs_a_weight_by_an_anchor(game, world, physics, ball):
    physics.gravity = (0, 900)
    lamp = ball(0, 110, radius=10, mass=5)
    links = chain(world, (0, 0), lamp, links=5, link=(PLANK, Position(z=3)), anchor_b=(0, -10))
    game.step(120)
    places = [world.get(link, Position) for link in links]
    assert [at.y for at in places] == pytest.approx([10, 30, 50, 70, 90], abs=0.3)
    assert {at.z for at in places} == {3}
    assert math.isclose(world.get(lamp, Position).y, 110, abs_tol=0.3)


@pytest.mark.parametrize(
    "bad", [{"links": 0}, {"link": Position()}, {"b": (0, 0)}, {"b": 99}, {"break_force": -1}]
)
def test_bad_input_spawns_nothing(world, bad):
    with pytest.raises(TickworkError):
        chain(world, **{"a": (0, 0), "b": (90, 0), "links": 3, "link": PLANK} | bad)
    assert not list(world.query(Position))
