import pytest

from tickwork import AxisLock, Body, Box, Circle, Position, Velocity


@pytest.fixture
def ledge(world, physics):
    """A one-way ledge whose top is at y = 0."""
    physics.gravity = (0, 900)
    return world.spawn(Position(0, 4), Body(Box(200, 8), mass=0, one_way=True))


@pytest.mark.parametrize("quality", ["fast", "balanced", "accurate"])
@pytest.mark.parametrize("shape", [Box(20, 20), Circle(10)])
@pytest.mark.parametrize("bullet", [False, True])
def test_it_is_passed_from_below_and_landed_on(game, world, physics, ledge, quality, shape, bullet):
    physics.quality = quality
    jumper = world.spawn(Position(0, 50), Velocity(0, -500), Body(shape, bullet=bullet))
    for tick in range(1, 31):
        game.step()
        assert world.get(jumper, Velocity).y == pytest.approx(-500 + 15 * tick)
        assert not list(physics.touching(ledge))
    game.step(90)
    assert world.get(jumper, Position).y == pytest.approx(-10, abs=0.6)
    assert [contact.b for contact in physics.touching(ledge)] == [jumper]


def test_a_jump_that_falls_short_falls_back(game, world, ledge):
    jumper = world.spawn(Position(0, 50), Velocity(0, -310), Body(Box(20, 20)))
    game.step(60)
    assert world.get(jumper, Velocity).y == pytest.approx(590)


def test_it_is_passed_from_the_side(game, world, ledge):
    ball = world.spawn(Position(-150, 4), Velocity(300, 0), Body(Box(20, 20), gravity_scale=0))
    game.step(60)
    assert world.get(ball, Position).x == pytest.approx(150)


@pytest.mark.parametrize("quality", ["fast", "balanced", "accurate"])
@pytest.mark.parametrize(("speed", "bullet"), [(0, False), (500, False), (20_000, True)])
def test_it_holds_whatever_the_landing(game, world, physics, ledge, quality, speed, bullet):
    physics.quality = quality
    body = Body(Box(16, 16), bullet=bullet), AxisLock(rotation=True)
    boxes = [
        world.spawn(Position(20 * i - 90, -60 - i), Velocity(0, speed), body) for i in range(9)
    ]
    game.step(90)
    assert [world.get(box, Position).y for box in boxes] == pytest.approx([-8] * 9, abs=0.6)


def test_a_rising_one_lifts_its_rider(game, world, ledge):
    world.add(ledge, Velocity(0, -100))
    rider = world.spawn(Position(0, -30), Body(Box(20, 20)))
    game.step(60)
    assert world.get(rider, Position).y == pytest.approx(-110, abs=0.3)


def test_a_cast_meets_only_its_top(physics, ledge):
    assert tuple(physics.cast((0, -50), (0, 50)).point) == pytest.approx((0, 0))
    assert physics.cast((0, 50), (0, -50)) is None
    assert physics.cast((0, 1), (0, -50)) is None
    assert physics.cast((-150, 4), (150, 4)) is None


@pytest.mark.parametrize("tick", range(4, 9))
def test_a_save_during_a_hard_landing_keeps_it(game, world, physics, ledge, tick, tmp_path):
    physics.quality = "fast"
    box = world.spawn(Position(0, -50), Velocity(0, 500), Body(Box(20, 20)))
    game.step(tick)
    game.save(tmp_path / "landing")
    game.load(tmp_path / "landing")
    game.step(60)
    assert game.world.get(box, Position).y == pytest.approx(-10, abs=0.6)
