import pytest
from pytest import approx

from tickwork import Body, Box, Circle, Polygon, Position, TickworkError, Velocity


class Ball: ...


class Brick: ...


def record(game, physics, ticks, party=Body):
    """Every begin and end, as ("+" or "-", a, b)."""
    log = []
    for _ in range(ticks):
        game.step()
        log += [("+", hit.a, hit.b) for hit in physics.contacts(party)]
        log += [("-", hit.a, hit.b) for hit in physics.separations(party)]
    return log


@pytest.mark.parametrize("ball_first", [True, False])
@pytest.mark.parametrize("shape", [Circle(5), Box(10, 10)])
def test_a_contact_is_turned_to_match_the_question(game, world, physics, ball_first, shape):
    bundles = [
        (Ball(), Position(0, 0), Velocity(60, 0), Body(shape, mass=2, friction=0)),
        (Brick(), Position(14.7, 0), Body(Box(20, 20), mass=0)),
    ]
    step = 1 if ball_first else -1
    ball, brick = [world.spawn(bundle) for bundle in bundles[::step]][::step]
    game.step()
    for question in [(Ball, Brick), (ball, Brick), (Ball, brick), (ball,)]:
        [hit] = physics.contacts(*question)
        assert (hit.a, hit.b, hit.wall) == (ball, brick, None)
        assert tuple(hit.normal) == approx((1, 0))
        assert tuple(hit.point) == approx((5, 0), abs=1)
        assert hit.impulse == approx(120, rel=0.01)
    [hit] = physics.contacts(Brick, Ball)
    assert (hit.a, hit.b, tuple(hit.normal)) == (brick, ball, approx((-1, 0)))
    assert not list(physics.contacts(Ball, Ball))


def test_contacts_come_once_a_pair_in_order_of_ids(game, world, physics):
    ids = [world.spawn(Ball(), Position(-9 * i, 0), Body(Circle(5))) for i in range(20)]
    game.step()
    expected = [(one, one + 1) for one in ids[:-1]]
    assert [(hit.a, hit.b) for hit in physics.contacts(Ball, Ball)] == expected
    assert [hit.b for hit in physics.touching(ids[5])] == [ids[4], ids[6]]


def test_a_shape_of_several_parts_makes_one_contact(game, world, physics, floor):
    arch = Polygon([(-30, 0), (-30, -30), (30, -30), (30, 0), (20, 0), (0, -20), (-20, 0)])
    thing = world.spawn(Position(0, 299), Body(arch))
    assert record(game, physics, 60, thing) == [("+", thing, floor)]


@pytest.mark.parametrize("start", range(8))
@pytest.mark.parametrize("substeps", [1, 2, 4])
def test_a_bounce_begins_and_ends_once_however_brief(game, world, physics, start, substeps):
    physics.substeps = substeps
    ball = world.spawn(Position(start, 0), Velocity(480, 0), Body(Circle(5), elasticity=1))
    wall = world.spawn(Position(50, 0), Body(Box(40, 40), mass=0))
    assert record(game, physics, 15, ball) == [("+", ball, wall), ("-", ball, wall)]
    assert world.get(ball, Velocity).x == approx(-480)


def test_a_pair_killed_during_the_loop_is_passed_over(game, world, physics):
    world.spawn(Brick(), Position(0, 0), Body(Box(20, 20), mass=0))
    first, _ = (world.spawn(Ball(), Position(x, 0), Body(Circle(5))) for x in (-14, 14))
    game.step()
    scored = []
    for hit in physics.contacts(Ball, Brick):
        scored.append(hit.a)
        world.kill(hit.b)
    assert scored == [first]
    assert record(game, physics, 3) == []


@pytest.mark.parametrize("ask_from", [25, 70])
@pytest.mark.parametrize("base", ["static", "kinematic", "wall"])
def test_a_pile_reports_nothing_as_it_rests_sleeps_and_wakes(game, world, physics, ask_from, base):
    physics.gravity = (0, 900)
    if base == "wall":
        physics.enclose((-100, 0, 200, 300))
    else:
        moving = Velocity() if base == "kinematic" else ()
        world.spawn(Position(0, 310), moving, Body(Box(200, 20), mass=0))
    boxes = [world.spawn(Position(0, 290 - 20 * i), Body(Box(20, 20))) for i in range(4)]
    game.step(ask_from)
    assert record(game, physics, 90) == []
    assert len(list(physics.touching(Body))) == 4
    world.get(boxes[0], Velocity).x = 0.5
    assert record(game, physics, 90) == []
    assert len(list(physics.touching(Body))) == 4


@pytest.mark.parametrize("wait", [10, 90])
def test_changing_a_resting_body_does_not_break_its_touch(game, world, physics, floor, wait):
    box = world.spawn(Position(0, 290), Body(Box(20, 20)))
    game.step(wait)
    world.get(box, Body).mass = 3
    assert record(game, physics, wait) == []
    world.get(floor, Body).friction = 0.1
    assert record(game, physics, wait) == []


def test_lifting_a_sleeper_ends_its_touch(game, world, physics, floor):
    box = world.spawn(Position(0, 290), Body(Box(20, 20)))
    game.step(90)
    world.get(box, Position).y = 0
    assert record(game, physics, 2, box) == [("-", box, floor)]


@pytest.mark.parametrize("sensor_mass", [0, 1])
@pytest.mark.parametrize("visitor_mass", [0, 1])
def test_a_sensor_reports_and_pushes_nothing(game, world, physics, sensor_mass, visitor_mass):
    zone = world.spawn(Position(50, 0), Body(Box(20, 20), mass=sensor_mass, sensor=True))
    ball = world.spawn(Position(0, 0), Velocity(30, 0), Body(Circle(5), mass=visitor_mass))
    assert record(game, physics, 150, zone) == [("+", zone, ball), ("-", zone, ball)]
    assert world.get(ball, Velocity) == Velocity(30, 0)
    assert world.get(zone, Position) == Position(50, 0)


def test_an_immovable_sensor_meets_an_immovable_body(game, world, physics):
    zone = world.spawn(Position(0, 0), Body(Box(20, 20), mass=0, sensor=True))
    post = world.spawn(Position(5, 3), Body(Box(4, 4), mass=0))
    assert record(game, physics, 90, zone) == [("+", zone, post)]
    [hit] = physics.touching(zone)
    assert (hit.point, hit.impulse) == ((5, 3), 0)
    world.get(zone, Position).x = 100
    assert record(game, physics, 2, zone) == [("-", zone, post)]


@pytest.mark.parametrize("mass", [0, 1])
def test_a_sensor_keeps_seeing_a_body_that_rests_in_it(game, world, physics, floor, mass):
    box = world.spawn(Position(0, 290), Body(Box(20, 20)))
    game.step(90)
    zone = world.spawn(Position(0, 270), Body(Box(40, 40), mass=0, sensor=True))
    world.add(zone, (Velocity(),) * mass)
    assert record(game, physics, 120, zone) == [("+", zone, box)]
    world.get(zone, Position).x = 500
    assert record(game, physics, 2, zone) == [("-", zone, box)]


@pytest.mark.parametrize(
    ("a_hits", "b_hits", "meet"),
    [
        (None, None, True),
        ("enemy", ["hero", "other"], True),
        ("enemy", "enemy", False),
        ((), None, False),
    ],
)
def test_both_layers_must_agree(game, world, physics, a_hits, b_hits, meet):
    a = world.spawn(Position(0, 0), Velocity(60, 0), Body(Circle(5), layer="hero", hits=a_hits))
    world.spawn(Position(20, 0), Body(Circle(5), layer="enemy", hits=b_hits))
    assert bool(record(game, physics, 30)) == meet
    assert world.get(a, Velocity).x == approx(30 if meet else 60)


def test_a_wall_is_not_mistaken_for_an_entity(game, world, physics):
    physics.enclose()
    ball = world.spawn(Ball(), Position(4, 100), Body(Circle(5)))
    world.spawn(Brick(), Position(200, 100), Body(Circle(5)))
    game.step()
    assert not list(physics.contacts(Ball, Brick))
    [hit] = physics.contacts(Ball)
    assert (hit.a, hit.wall, tuple(hit.normal)) == (ball, "left", approx((-1, 0)))


@pytest.mark.parametrize("party", [Ball(), "Ball", 1.5, None])
def test_a_question_needs_a_class_or_an_entity(physics, party):
    with pytest.raises(TickworkError, match="component class or entity"):
        physics.contacts(party)


def test_a_sleeping_sensor_notices_a_wall_come_and_go(game, world, physics):
    zone = world.spawn(Position(0, 0), Body(Circle(10), sensor=True))
    game.step(60)
    post = world.spawn(Position(5, 3), Body(Box(4, 4), mass=0))
    assert record(game, physics, 60, zone) == [("+", zone, post)]
    world.get(post, Position).x = 100
    assert record(game, physics, 2, zone) == [("-", zone, post)]


def test_points_and_normals_do_arithmetic_and_a_hit_names_its_wall(game, world, physics):
    physics.enclose()
    hit = physics.cast((50, 20), (-50, 20))
    assert tuple(hit.point + hit.normal * 2) == approx((2, 20))
    assert hit.wall == "left"
