import pytest
from pytest import approx

from tickwork import (
    Arrived,
    Attached,
    Body,
    Box,
    Chase,
    Fade,
    Game,
    Input,
    Physics,
    Platformer,
    Position,
    Selected,
    Time,
    Velocity,
    Walk,
)

DECK = Box(100, 10)


def scene(*, walker=False, attached=False):
    game = Game()
    game.resource(Physics).gravity = 0, 900
    world = game.world
    lift = world.spawn(Position(100, 300))
    world.add(world.spawn(Attached(lift)) if attached else lift, Body(DECK, mass=0))
    rider = world.spawn(Position(100, 287), Body(Box(16, 16)), *[Platformer()] * walker)
    game.step(10)
    return game, world, lift, rider


def lead(game, entity, how):
    if how == "selected":
        game.resource(Input).press("right")
        game.world.add(entity, Selected(speed=40))
    elif how == "chase":
        game.world.add(entity, Chase(game.world.spawn(Position(160, 270)), speed=40, spacing=0))
    else:
        game.world.add(entity, Walk(160, 270, speed=40))


@pytest.mark.parametrize("scale", [1, 10])
@pytest.mark.parametrize(("walker", "attached"), [(False, False), (True, False), (False, True)])
@pytest.mark.parametrize("how", ["walk", "chase", "selected"])
def test_a_rider_goes_along(how, walker, attached, scale, tmp_path):
    game, world, lift, rider = scene(walker=walker, attached=attached)
    lead(game, lift, how)
    game.resource(Time).scale = scale
    for _ in range(2):
        game.step(60 // scale)
        game.save(tmp_path / "a.save")
        game.load(tmp_path / "a.save")
    here = world.get(lift, Position).xy
    assert tuple(here) == approx((180, 300) if how == "selected" else (160, 270))
    assert tuple(world.get(rider, Position).xy - here) == approx((0, -13), abs=3)
    assert not world.has(lift, Velocity)


@pytest.mark.parametrize("own", [(), (Velocity,)])
def test_a_platform_walks_just_as_a_point_does(own):
    game, world, lift, _ = scene()
    ghost = world.spawn(Position(100, 100))
    for entity, y in (lift, 297), (ghost, 97):
        world.add(entity, Walk(110, y, speed=40), *(each() for each in own))
        world.spawn(Fade(Position, "angle", 2, entity=entity, seconds=0.2))
    while world.count(Walk):
        game.step()
        one, other = world.get(lift, Position), world.get(ghost, Position)
        assert (one.x, one.y, one.angle) == approx((other.x, other.y + 200, other.angle))
    assert world.events(Arrived) == [Arrived(lift, True), Arrived(ghost, True)]
    game.step(5)
    assert world.get(lift, Position).xy == (110, 297)


@pytest.mark.parametrize("attached", [False, True])
def test_a_pause_holds_touches_back_and_loses_none(attached):
    game = Game()
    world, physics = game.world, game.resource(Physics)
    crate, hand = world.spawn(Position(50, 0), Body(DECK)), world.spawn(Position(0, 99))
    sensor = world.spawn(Attached(hand)) if attached else hand
    world.add(sensor, Body(DECK, mass=0, sensor=True))
    game.step()
    game.resource(Time).scale = 0
    world.get(hand, Position).y = 0
    game.step(2)
    assert physics.overlaps(sensor, crate) and not list(physics.touching(sensor))
    game.resource(Time).scale = 1
    game.step()
    assert [hit.b for hit in physics.contacts(sensor)] == [crate]
