import numpy as np
import pytest

from tickwork import Body, Box, Circle, Polygon, Position, TickworkError, Tilemap

ELL = Polygon([(-20, -20), (0, -20), (0, 0), (20, 0), (20, 20), (-20, 20)], offset=(4, 0))
SHAPES = [Circle(12, offset=(5, -3)), Box(40, 8, offset=(0, 6)), ELL]


def ring(shape, angle):
    """A shape's outline as complex corners; a disc has many."""
    if shape is None:
        return np.zeros(1, complex)
    if isinstance(shape, Circle):
        points = shape.r * np.exp(2j * np.pi * np.arange(200) / 200)
    elif isinstance(shape, Box):
        points = (np.array([-1, 1, 1, -1]) * shape.w + np.array([-1j, -1j, 1j, 1j]) * shape.h) / 2
    else:
        points = np.array([complex(*point) for point in shape.points])
    return (points + complex(*shape.offset)) * np.exp(1j * np.radians(angle))


def first_crossing(points, path, outline):
    """Every point's path against every edge."""
    edge, gap = np.roll(outline, -1) - outline, outline - points[:, None]
    with np.errstate(all="ignore"):
        t, u = ((gap.conj() * each).imag / (np.conj(path) * edge).imag for each in (edge, path))
    return t[(t >= 0) & (t <= 1) & (u >= 0) & (u <= 1)].min(initial=np.inf)


@pytest.mark.parametrize("shape", [None, *SHAPES])
def test_casts_agree_with_trying_every_corner_and_edge(world, physics, shape):
    rng, outlines, hits = np.random.default_rng(1), {}, 0
    for i in range(6):
        x, y, angle = rng.uniform((-120, -120, 0), (120, 120, 360))
        entity = world.spawn(Position(x, y, angle=angle), Body(SHAPES[i % 3], mass=i % 2))
        outlines[entity] = ring(SHAPES[i % 3], angle) + complex(x, y)
    for _ in range(80):
        start, end = 250 * np.exp(1j * rng.uniform(0, 7)), complex(*rng.uniform(-150, 150, 2))
        angle, path = rng.uniform(0, 360), end - start
        own = ring(shape, angle) + start
        fraction, entity = min(
            (min(first_crossing(own, path, other), first_crossing(other, -path, own)), entity)
            for entity, other in outlines.items()
        )
        hit = physics.cast((start.real, start.imag), (end.real, end.imag), shape, angle=angle)
        if fraction > 1:
            assert hit is None
            continue
        hits += 1
        assert (hit.entity, hit.fraction) == (entity, pytest.approx(fraction, abs=1e-3))
        point, normal = complex(*hit.point), complex(*hit.normal)
        assert abs(normal) == pytest.approx(1)
        assert (normal.conjugate() * path).real < 0
        for outline in outlines[entity], own + path * hit.fraction:
            edge = np.roll(outline, -1) - outline + 1e-12
            nearest = outline + edge * ((point - outline) / edge).real.clip(0, 1)
            assert abs(nearest - point).min() < 0.05
    assert 15 < hits < 75


def test_the_point_is_on_both_when_flat_meets_flat(world, physics):
    world.spawn(Position(100, 30), Body(Box(20, 40), mass=0))
    hit = physics.cast((0, 0), (200, 0), Box(20, 40))
    assert (hit.fraction, hit.point.x, *hit.normal) == pytest.approx((0.4, 90, -1, 0))
    assert 10 <= hit.point.y <= 20


def test_layers_sensors_the_ignored_the_moved_and_the_killed(game, world, physics):
    def met(**options):
        hit = physics.cast((0, 0), (500, 0), **options)
        return hit and hit.entity

    assert met() is None
    ghost = world.spawn(Position(50, 0), Body(Circle(5), sensor=True))
    near = world.spawn(Position(100, 0), Body(Circle(5)))
    far = world.spawn(Position(200, 0), Body(Circle(5), layer="far"))
    assert [met(), met(sensors=True), met(hits="far"), met(ignore=near)] == [near, ghost, far, far]
    game.step()
    world.get(far, Position).x = 80
    assert met() == far
    world.kill(far)
    assert met() == near


@pytest.mark.parametrize("shape", [None, Circle(5), Box(10, 10)])
def test_one_that_starts_inside_hits_at_once(world, physics, shape):
    wall = world.spawn(Position(), Body(Box(40, 40), mass=0))
    hit = physics.cast((3, 0), (100, 0), shape)
    assert (hit.entity, hit.fraction) == (wall, 0)


@pytest.mark.parametrize("shape", [Circle(5), Box(10, 10)])
def test_one_that_skims_tiles_meets_only_the_wall(world, physics, shape):
    world.spawn(Position(), Tilemap([[0] * 59 + [1], [1] * 60], tile_size=16))
    hit = physics.cast((10, 11), (1010, 11), shape)
    assert (hit.fraction, *hit.normal) == pytest.approx((0.929, -1, 0))


def test_bad_questions_are_refused(physics):
    with pytest.raises(TickworkError, match="end"):
        physics.cast((0, 0), (0, float("nan")))
    with pytest.raises(TickworkError, match="shape"):
        physics.cast((0, 0), (1, 1), 5)
