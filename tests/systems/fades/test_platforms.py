import pytest
from pytest import approx

from tickwork import Attached, Body, Box, Fade, Game, Physics, Platformer, Position, Time, Velocity


def scene(*extra, walker=False, one_way=False):
    game = Game()
    game.resource(Physics).gravity = 0, 900
    world = game.world
    lift = world.spawn(Position(100, 300), Body(Box(100, 10), mass=0, one_way=one_way), *extra)
    rider = world.spawn(Position(100, 287), Body(Box(16, 16)), *[Platformer()] * walker)
    game.step(60)
    return game, world, lift, rider


@pytest.mark.parametrize("scale", [0.5, 1, 10])
@pytest.mark.parametrize("walker", [False, True])
@pytest.mark.parametrize(
    ("field", "to", "pace", "end"),
    [
        ("x", 300, {"seconds": 2, "ease": "smooth"}, (300, 300)),
        ("x", -20, {"rate": 60}, (-20, 300)),
        ("y", 100, {"seconds": 2, "ease": "smooth"}, (100, 100)),
        ("xy", (200, 400), {"rate": 50}, (200, 400)),
    ],
)
def test_a_rider_goes_along(scale, walker, field, to, pace, end):
    game, world, lift, rider = scene(walker=walker, one_way=field == "xy")
    world.spawn(Fade(Position, field, to, entity=lift, **pace))
    game.resource(Time).scale = scale
    for _ in range(round(150 / scale)):
        game.step()
        gap = world.get(rider, Position).xy - world.get(lift, Position).xy
        assert tuple(gap) == approx((0, -13), abs=1.5 if "ease" in pace else 8)
    assert world.get(lift, Position).xy == end
    assert not world.has(lift, Velocity)


def test_the_platform_is_where_the_fade_says_and_keeps_its_own_velocity():
    game, world, lift, rider = scene(Velocity(0, -10))
    ghost = world.spawn(Position(100, 0))
    for entity in lift, ghost:
        world.spawn(Fade(Position, "x", 500, entity=entity, seconds=9, ease="in"))
    game.step(30)
    for entity in lift, ghost:
        world.spawn(Fade(Position, "x", 0, entity=entity, rate=40))
    game.step(90)
    assert world.get(lift, Position).x == world.get(ghost, Position).x
    assert world.get(lift, Position).y == approx(270)
    assert world.get(lift, Velocity) == Velocity(0, -10)
    assert world.get(rider, Position).x == approx(world.get(lift, Position).x, abs=3)


def test_a_ride_goes_on_through_a_pause_and_a_load_and_stops_with_its_fade(tmp_path):
    game, world, lift, rider = scene()
    fade = world.spawn(Fade(Position, "x", 400, entity=lift, seconds=6, ease="smooth"))
    game.step(60)
    game.resource(Time).scale = 0
    game.step(5)
    game.resource(Time).scale = 1
    game.save(tmp_path / "save")
    game.load(tmp_path / "save")
    game.step(30)
    assert world.get(rider, Position).x == approx(world.get(lift, Position).x, abs=0.5)
    world.kill(fade)
    there = world.get(lift, Position).x
    game.step(30)
    assert world.get(lift, Position).x == there
    assert world.get(rider, Velocity).x == approx(0, abs=0.1)


def test_a_fade_that_takes_no_time_throws_nothing():
    game, world, lift, rider = scene()
    world.spawn(Fade(Position, "y", 296, entity=lift, seconds=0))
    game.step(2)
    assert world.get(rider, Velocity).y == approx(0, abs=1)


@pytest.mark.parametrize("scale", [0.5, 10])
@pytest.mark.parametrize("walker", [False, True])
@pytest.mark.parametrize("faded", ["itself", "its parent"])
def test_a_child_that_slides_on_a_moving_ship_carries_its_rider(scale, walker, faded, tmp_path):
    game, world, lift, rider = scene(walker=walker)
    ship = world.spawn(Position(100, 300))
    world.add(lift, Attached(arm := world.spawn(Attached(ship))))
    entity = lift if faded == "itself" else arm
    world.spawn(Fade(Attached, "xy", (30, -40), entity=entity, seconds=1, ease="smooth"))
    world.spawn(Fade(Position, "x", 120, entity=ship, seconds=1, ease="smooth"))
    game.resource(Time).scale = scale
    for _ in range(4):
        game.step(round(20 / scale))
        game.save(tmp_path / "a.save")
        game.load(tmp_path / "a.save")
    assert world.get(lift, Position).xy == (150, 260)
    assert tuple(world.get(rider, Position).xy) == approx((150, 247), abs=1)
