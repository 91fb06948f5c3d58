import pytest

from tickwork import Body, Box, Circle, Polygon, Position, Rope, Tilemap, Velocity

SHAPES = [Circle(2), Box(4, 4), Box(12, 2), Polygon([(4, 0), (-2, 2), (-2, -2)])]


def volley(world, speed, body, x=0):
    """Twenty bullets, spread over one tick's flight."""
    return [
        world.spawn(Position(x - i * speed / 1200, 30 * i + 15), Velocity(speed, 0), body)
        for i in range(20)
    ]


def struck(game, physics, target, ticks=12):
    found = []
    for _ in range(ticks):
        game.step()
        found += [contact.b for contact in physics.contacts(target)]
    return sorted(found)


def test_without_the_flag_some_pass_a_movable_body(game, world, physics):
    wall = world.spawn(Position(100, 300), Body(Box(2, 2000), mass=1e6))
    volley(world, 1200, Body(Circle(2)))
    assert len(struck(game, physics, wall)) < 20


@pytest.mark.parametrize("quality", ["fast", "balanced", "accurate"])
@pytest.mark.parametrize("speed", [1200, 20_000, 1e6])
@pytest.mark.parametrize("shape", SHAPES)
def test_twenty_bullets_hit_a_thin_wall(game, world, physics, quality, speed, shape):
    physics.quality = quality
    wall = world.spawn(Position(100, 300), Body(Box(2, 2e5), mass=0))
    bullets = volley(world, speed, Body(shape, bullet=True, layer="shot", hits="default"))
    assert sorted(set(struck(game, physics, wall))) == bullets
    assert max(world.get(bullet, Position).x for bullet in bullets) < 100


@pytest.mark.parametrize("speed", [1200, 50_000])
@pytest.mark.parametrize("sensor", ["bullet", "wall"])
def test_sensors_report_once_and_stop_nothing(game, world, physics, speed, sensor):
    wall = world.spawn(Position(100, 300), Body(Box(2, 2000), mass=0, sensor=sensor == "wall"))
    bullets = volley(world, speed, Body(Circle(2), bullet=True, sensor=sensor == "bullet"))
    assert struck(game, physics, wall) == bullets
    assert world.get(bullets[0], Position).x == pytest.approx(speed / 5)


@pytest.mark.parametrize("speed", [1200, 30_000])
def test_tiles_stop_them_even_on_a_seam(game, world, physics, speed):
    tiles = world.spawn(Position(100, 0), Tilemap([[1]] * 210, tile_size=3))
    bullets = volley(world, speed, Body(Circle(2), bullet=True))
    assert struck(game, physics, tiles) == bullets
    assert max(world.get(bullet, Position).x for bullet in bullets) < 100


@pytest.mark.parametrize(("speed", "towards"), [(1200, 600), (5000, -900), (600, 3000)])
@pytest.mark.parametrize("mass", [0, 1e6])
def test_a_moving_wall_is_hit(game, world, physics, speed, towards, mass):
    wall = world.spawn(Position(100, 300), Velocity(-towards, 0), Body(Box(2, 2000), mass=mass))
    bullets = volley(world, speed, Body(Circle(2), bullet=True))
    assert sorted(set(struck(game, physics, wall))) == bullets
    assert max(world.get(e, Position).x for e in bullets) < world.get(wall, Position).x


@pytest.mark.parametrize("other", [-6000, -300, 1000])
def test_two_bullets_meet_and_share_their_momentum(game, world, other):
    body = Body(Circle(2), bullet=True)
    pairs = zip(
        volley(world, 6000, body),
        [world.spawn(Position(200, 30 * i + 15), Velocity(other, 0), body) for i in range(20)],
        strict=True,
    )
    game.step(12)
    for pair in pairs:
        assert [world.get(e, Velocity).x for e in pair] == pytest.approx([(6000 + other) / 2] * 2)


def test_it_bounces_between_two_walls_and_stays_in(game, world):
    for x, y, w, h in (-50, 0, 2, 102), (50, 0, 2, 102), (0, -50, 102, 2), (0, 50, 102, 2):
        world.spawn(Position(x, y), Body(Box(w, h), mass=0))
    body = Body(Circle(2), bullet=True, elasticity=1, friction=0, hits="default", layer="shot")
    balls = [world.spawn(Position(), Velocity.polar(4.5 * i, 9000), body) for i in range(20)]
    game.step(100)
    for ball in balls:
        place, velocity = world.get(ball, Position), world.get(ball, Velocity)
        assert max(abs(place.x), abs(place.y)) < 50
        assert abs(complex(velocity.x, velocity.y)) == pytest.approx(9000, rel=0.01)


@pytest.mark.parametrize("shape", SHAPES[:2])
@pytest.mark.parametrize("ground", ["box", "tiles"])
@pytest.mark.parametrize("sunk", [0, 1])
def test_it_slides_along_a_floor_at_full_speed_up_to_a_wall(
    game, world, physics, shape, ground, sunk
):
    physics.gravity = (0, 900)
    if ground == "box":
        world.spawn(Position(1000, 8), Body(Box(4000, 16), mass=0))
    else:
        world.spawn(Position(-32, 0), Tilemap([[1] * 200], tile_size=16))
    world.spawn(Position(1813, -50), Body(Box(2, 100), mass=0))
    body = Body(shape, bullet=True, friction=0)
    puck = world.spawn(Position(0, sunk - 2), Velocity(3000, 0), body)
    game.step(30)
    assert world.get(puck, Position).x == pytest.approx(1500, rel=0.001)
    assert world.get(puck, Position).y == pytest.approx(-2, abs=0.2)
    game.step(20)
    assert world.get(puck, Position).x == pytest.approx(1810, abs=0.5)


@pytest.mark.parametrize("bullet", [False, True])
@pytest.mark.parametrize("collide", [False, True])
def test_it_passes_what_it_is_roped_to_unless_they_collide(game, world, bullet, collide):
    post = world.spawn(Position(100, 0), Body(Box(10, 100), mass=0))
    shot = world.spawn(Position(), Velocity(1800, 0), Body(Circle(2), bullet=bullet))
    world.spawn(Rope(shot, post, length=1000, collide=collide))
    game.step(10)
    assert world.get(shot, Position).x == pytest.approx(93 if collide else 300, abs=1)


@pytest.mark.parametrize("bullet", [False, True])
def test_sliding_on_a_floor_does_not_hide_the_wall_ahead(game, world, bullet):
    world.spawn(Position(0, 8), Body(Box(4000, 16), mass=0))
    world.spawn(Position(111, -50), Body(Box(2, 100), mass=0))
    body = Body(Circle(2), bullet=bullet, friction=0)
    puck = world.spawn(Position(0, -0.5), Velocity(30_000, 500), body)
    game.step(20)
    assert world.get(puck, Position).x == pytest.approx(108, abs=1)
