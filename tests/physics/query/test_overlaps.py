import copy
import math
import pickle
import random
import tracemalloc

import numpy as np
import pygame
import pytest

from tickwork import (
    Body,
    Box,
    Children,
    Circle,
    Game,
    Group,
    Hitbox,
    Overlaps,
    Overlay,
    Physics,
    Polygon,
    Position,
    Sprite,
    TickworkError,
    Tilemap,
    Velocity,
)


class Red: ...


class Blue: ...


ELL = Polygon([(0, 0), (15, 0), (30, 0), (30, 10), (10, 10), (10, 30), (0, 30)])


def pairs(physics, a, b):
    found = physics.overlaps(a, b)
    first, second = found.a, found.b
    assert first.dtype == second.dtype == np.int64
    return list(zip(first.tolist(), second.tolist(), strict=True))


# The oracle splits nothing and has no grid: outlines meet if edges come close or one is inside.


def outline(shape, p):
    """The corners in the world, and a radius round them."""
    if isinstance(shape, Circle):
        points, radius = [(0, 0)], shape.r
    elif isinstance(shape, Box):
        signs = (-1, -1), (1, -1), (1, 1), (-1, 1)
        points, radius = [(x * shape.w / 2, y * shape.h / 2) for x, y in signs], 0
    else:
        points, radius = shape.points, 0
    turned = ((pygame.Vector2(each) + shape.offset).rotate(p.angle) for each in points)
    return [complex(p.x + x, p.y + y) for x, y in turned], radius


def sides(points):
    return zip(points, points[1:] + points[:1], strict=True)


def side_of(point, a, b):
    return ((point - a) * (b - a).conjugate()).imag


def distance(point, a, b):
    share = 0 if a == b else min(max(((point - a) / (b - a)).real, 0), 1)
    return abs(point - a - share * (b - a))


def inside(point, points):
    straddling = [
        (a, b) for a, b in sides(points) if (a.imag > point.imag) != (b.imag > point.imag)
    ]
    return sum((side_of(point, a, b) > 0) == (b.imag > a.imag) for a, b in straddling) % 2 == 1


def meet(one, two):
    (p, r), (q, s) = one, two
    if inside(p[0], q) or inside(q[0], p):
        return True
    return any(
        min(distance(a, c, d), distance(c, a, b)) < r + s
        or (side_of(a, c, d) * side_of(b, c, d) < 0 and side_of(c, a, b) * side_of(d, a, b) < 0)
        for a, b in sides(p)
        for c, d in sides(q)
    )


def any_shape(rng):
    size = rng.choice([2, 12, 12, 12, 12, 30, 250]) * rng.uniform(0.7, 1.3)
    offset = rng.uniform(-9, 9), rng.uniform(-9, 9)
    count = rng.randint(4, 8)
    spokes = [pygame.Vector2(size * rng.uniform(0.3, 1), 0) for _ in range(count)]
    star = [spoke.rotate(360 * i / count) for i, spoke in enumerate(spokes)]
    return rng.choice(
        [
            Circle(size, offset=offset),
            Box(2 * size, rng.uniform(1, 30), offset=offset),
            Polygon(star[:: rng.choice([1, -1])], offset=offset),
            ELL,
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_every_answer_equals_the_oracles(world, physics, seed):
    rng, shapes = random.Random(seed), {}
    world.kill(world.spawn_many(30, Position()))
    world.clear()
    for _ in range(70):
        home = rng.choice([0, 0, 0, -1e7])
        angle = rng.choice([0, rng.uniform(-400, 400)])
        p = Position(home + rng.uniform(-150, 150), rng.uniform(-150, 150), angle=angle)
        shape, tags = any_shape(rng), rng.choice([Red(), Blue(), (Red(), Blue())])
        shapes[world.spawn(p, tags, rng.choice([Hitbox, Body])(shape))] = outline(shape, p)
    hits = [(a, b) for a in shapes for b in shapes if a != b and meet(shapes[a], shapes[b])]
    reds, blues = ({e for e in shapes if world.has(e, tag)} for tag in (Red, Blue))
    assert len(hits) > 100
    assert pairs(physics, Red, Blue) == [(a, b) for a, b in hits if a in reds and b in blues]
    assert pairs(physics, Blue, Red) == [(a, b) for a, b in hits if a in blues and b in reds]
    assert pairs(physics, Position, Position) == [(a, b) for a, b in hits if a < b]
    for one in list(shapes)[:10]:
        assert pairs(physics, one, Red) == [(a, b) for a, b in hits if a == one and b in reds]
        assert pairs(physics, Red, np.int64(one)) == [
            h for h in hits if h[0] in reds and h[1] == one
        ]
        x, y = rng.uniform(-150, 150), rng.uniform(-150, 150)
        point, area = ([complex(x, y)], 0), outline(Box(60, 20), Position(x + 30, y + 10))
        assert sorted(physics.at((x, y))) == [e for e in shapes if meet(shapes[e], point)]
        found = physics.within((x, y, 60, 20), Red)
        assert sorted(found) == sorted(e for e in reds if meet(shapes[e], area))


def test_a_crowd_with_giants_and_strays_is_right_and_takes_little_memory():
    game, rng = Game(), np.random.default_rng(0)
    world, physics = game.world, game.resource(Physics)
    world.spawn_many(500, Red(), Position(), Hitbox(Circle(3)))
    world.spawn_many(10_000, Blue(), Position(), Hitbox(Circle(8)))
    with world.columns(Position, Hitbox) as (p, hitbox):
        p.x, p.y = rng.uniform(0, 2000, (2, len(p)))
        p.x[::2] += 1e9
        p.x[[7, 8, 507, 508]] = 1.7e308, -1.7e308, 1.7e308, 1e30
        p.y[[9, 509, 511]] = 1e20, -1e20, 1e20
        hitbox.size[[3, 600, 601]] = 1e6
        x, y, r = p.x.copy(), p.y.copy(), hitbox.size[:, 0] / 2
    with np.errstate(over="ignore"):
        apart = np.hypot(x[:500, None] - x[500:], y[:500, None] - y[500:])
    a, b = (apart < r[:500, None] + r[500:]).nonzero()
    tracemalloc.start()
    found = physics.overlaps(Red, Blue)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.array_equal((found.a, found.b), (a + 1, b + 501))
    assert peak < 500 * 10_000  # less than a byte for each possible pair


@pytest.mark.parametrize("angle", [0, 90, 180])
def test_neighbouring_tiles_do_not_overlap(world, physics, angle):
    cells = [(x, y) for x in range(3) for y in range(3)]
    tiles = [world.spawn(Position(8 + 16 * x, 8 + 16 * y, angle=angle)) for x, y in cells]
    for tile in tiles:
        world.add(tile, Hitbox(Box(16, 16)))
    assert pairs(physics, Hitbox, Hitbox) == []
    assert physics.within((16, 16, 16, 16)) == physics.within((20, 20, 0, 0)) == [tiles[4]]
    assert len(physics.at((16, 16))) == 4


def test_a_polygon_has_no_seams(world, physics):
    ell = world.spawn(Position(), Hitbox(ELL))
    for x in range(-1, 32):
        for y in range(-1, 32):
            covered = min(x, y) >= 0 and max(x, y) <= 30 and min(x, y) <= 10
            assert physics.at((x, y)) == [ell] * covered


@pytest.mark.parametrize("outline_of", [Hitbox, Body])
@pytest.mark.parametrize("angle", [0, 90])
def test_without_a_shape_it_is_what_the_sprite_covers(game, world, physics, outline_of, angle):
    entity = world.spawn(Position(50, 50, angle=angle), Sprite.disc(10), outline_of())
    assert (physics.at((59, 50)), physics.at((58, 58))) == ([entity], [])
    world.add(entity, Sprite.box(8, 4, anchor=(0, 1), scale=2, flip_x=True))
    picture = game.screenshot()
    for x in range(31, 70, 2):
        for y in range(31, 70, 2):
            assert bool(physics.at((x + 0.5, y + 0.5))) == (picture.get_at((x, y)).r > 0)
    world.get(entity, Sprite).scale = 0
    assert physics.at((50, 50)) == []


def test_a_bodys_new_shape_counts_at_once_and_a_hitbox_overrules_it(world, physics):
    entity = world.spawn(Position(), Body(Circle(5)))
    assert physics.at((8, 0)) == []
    world.get(entity, Body).shape = Circle(9)
    assert physics.at((8, 0)) == [entity]
    world.add(entity, Hitbox(Circle(2)))
    assert physics.at((4, 0)) == []


@pytest.mark.parametrize("y_sort", [True, False])
def test_topmost_first_is_the_order_in_which_the_picture_peels(y_sort):
    game, rng = Game(size=(20, 20), y_sort=y_sort, renderer="sdl"), random.Random(1)
    physics = game.resource(Physics)
    for entity in range(1, 25):
        place = Position(10, rng.uniform(8, 12), z=rng.choice([0, 0.5]))
        game.world.spawn(place, Sprite.box(12, 12, (entity, 0, 0)), Hitbox())
    order = physics.at((10, 10))
    assert len(order) == 24
    assert physics.within(pygame.Rect(0, 0, 20, 20)) == order
    for entity in order:
        assert game.screenshot().get_at((10, 10)).r == entity
        game.world.kill(entity)


def test_overlays_take_part_only_when_named(world, physics):
    thing = Red(), Position(), Hitbox(Circle(5))
    rock, button, cursor = world.spawn(thing), *world.spawn_many(2, thing, Overlay()).tolist()
    assert (physics.at((0, 0), Red), physics.at((0, 0), Overlay)) == ([rock], [cursor, button])
    assert pairs(physics, Red, Red) == pairs(physics, rock, button) == []
    assert pairs(physics, cursor, Red) == [(cursor, button)]


def test_the_killed_the_gone_and_the_shapeless_are_passed_over(world, physics):
    assert (pairs(physics, Red, Blue), physics.at((0, 0))) == ([], [])
    one, two, dead = world.spawn_many(3, Position(), Hitbox(Circle(5))).tolist()
    bare = world.spawn(Position())
    world.kill(dead)
    assert pairs(physics, Position, Position) == [(one, two)]
    for nobody in (dead, bare, 999, -1):
        assert pairs(physics, nobody, Position) == []


@pytest.mark.parametrize("shape", [None, Box(0.1, 3, offset=(1, 2)), Circle(1 / 3), ELL])
def test_a_hitbox_reads_back_as_its_shape(world, shape):
    live = world.get(world.spawn_many(2, Hitbox(shape))[1], Hitbox)
    assert live.shape == copy.copy(live).shape == pickle.loads(pickle.dumps(live)).shape == shape
    assert (live, repr(live)) == (Hitbox(shape), f"Hitbox(shape={shape!r})")


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda w, p: Hitbox(5), "Hitbox.shape must be a Box"),
        (lambda w, p: p.overlaps(Red(), Blue), "class or entity"),
        (lambda w, p: p.at(3), r"\(x, y\)"),
        (lambda w, p: p.at((0, 0), [Red]), "expected a class"),
        (lambda w, p: p.within((0, 0, -1, 1)), "width"),
        (lambda w, p: (w.spawn(Position(), Hitbox()), p.at((0, 0))), "entity 1: a Hitbox needs"),
        (lambda w, p: (w.spawn(Position(math.nan), Hitbox(ELL)), p.at((0, 0))), "entity 1: Pos"),
    ],
)
def test_mistakes_are_named(world, physics, mistake, words):
    with pytest.raises(TickworkError, match=words):
        mistake(world, physics)


class Shield: ...


def ball(world, x, *tags):
    return world.spawn(Position(x, 0), Hitbox(Circle(5)), *tags)


def test_the_result_is_false_when_empty(world, physics):
    red, blue = ball(world, 0, Red()), ball(world, 50, Blue())
    assert not physics.overlaps(Red, Blue)
    assert len(physics.overlaps(Red, Shield)) == 0
    assert list(physics.overlaps(Red, Blue).pairs()) == []
    world.get(blue, Position).x = 5
    found = physics.overlaps(Red, Blue)
    assert found
    assert isinstance(found, Overlaps)
    assert (len(found), found.a.tolist(), found.b.tolist()) == (1, [red], [blue])
    assert [tuple(map(type, pair)) for pair in copy.copy(found).pairs()] == [(int, int)]


@pytest.mark.parametrize("count", [0, 2, 3])
def test_looping_unpacking_and_indexing_point_to_pairs(world, physics, count):
    for tag in Red, Blue:
        for i in range(count):
            ball(world, 100 * i, tag())
    found = physics.overlaps(Red, Blue)
    assert len(found) == count
    for misuse in (list, lambda found: found[1], lambda found: 1 in found, world.kill):
        with pytest.raises(TickworkError, match=r"\.pairs\(\)"):
            misuse(found)
    with pytest.raises(TickworkError, match=r"\.pairs\(\)"):
        _a, _b = found


def test_pairs_pass_over_what_the_loop_has_killed(world, physics):
    reds = [ball(world, x, Red()) for x in (0, 1, 100)]
    blues = [ball(world, x, Blue()) for x in (2, 101, 102)]
    seen = []
    for pair in physics.overlaps(Red, Blue).pairs():
        seen.append(pair)
        world.kill(pair)
    assert seen == [(reds[0], blues[0]), (reds[2], blues[1])]


def test_without_leaves_out_either_side(world, physics):
    red, shielded = ball(world, 0, Red()), ball(world, 1, Red(), Shield())
    blue = ball(world, 2, Blue())
    world.spawn(Position(), Body(Circle(5)), Blue(), Shield())
    assert list(physics.overlaps(Red, Blue, without=Shield).pairs()) == [(red, blue)]
    assert not physics.overlaps(shielded, Blue, without=[Shield])
    assert physics.at((0, 0), without=(Shield, Blue)) == [red]
    assert physics.within((0, 0, 9, 9), Blue, without=Shield) == [blue]
    with pytest.raises(TickworkError, match="expected a class"):
        physics.overlaps(red, blue, without=[Shield()])


def test_a_few_give_the_answers_that_they_do_in_a_crowd(world, physics):
    chance = random.Random(5)
    shapes = [ELL, Box(30, 4, offset=(9, 0)), Circle(9, offset=(0, 12)), None, None, None]
    looks = [Sprite.box(30, 6, anchor=(0, 2)), Sprite.disc(5, scale=2), Sprite.polygon(ELL.points)]
    few = [
        world.spawn(tag(), Position(), copy.copy(looks[i % 3]), Hitbox(shape))
        for tag in (Red, Blue)
        for i, shape in enumerate(shapes)
    ]
    few.append(world.spawn(Red(), Position(), Body(Box(20, 20))))
    for tag in Red, Blue:
        for i in range(50):
            ball(world, 1000 + 20 * i + 5000 * (tag is Red), tag(), Shield())
    total = 0
    for _ in range(60):
        for entity in few:
            p = world.get(entity, Position)
            p.x, p.y, p.angle = (chance.uniform(0, limit) for limit in (150, 150, 360))
        for other in Blue, Red:
            found = list(physics.overlaps(Red, other, without=Shield).pairs())
            assert found == pairs(physics, Red, other)
            total += len(found)
    assert total > 100


def test_a_forgotten_hitbox_is_warned_of_once(world, physics, recwarn):
    world.spawn(Blue(), Position(), Sprite.disc(5))
    for _ in range(2):
        assert not physics.overlaps(Red, Blue)
    (warning,) = recwarn
    assert "no Blue has a Hitbox or a Body" in str(warning.message)
    assert (warning.category, warning.filename) == (UserWarning, __file__)


@pytest.mark.parametrize("ask", ["contacts", "touching"])
def test_asking_for_a_hitboxs_contacts_is_warned_of_once(world, physics, recwarn, ask):
    ball(world, 0, Blue())
    for _ in range(2):
        assert not list(getattr(physics, ask)(Red, Blue))
    (warning,) = recwarn
    assert "no Blue has a Body" in str(warning.message)
    assert "physics.overlaps" in str(warning.message)
    assert warning.filename == __file__


def test_what_is_meant_is_not_warned_of(world, physics, recwarn):
    world.remove(ball(world, 0, Red()), Hitbox)  # for a spell of safety
    ball(world, 0, Blue(), Body(Circle(5)))
    assert not physics.overlaps(Red, Blue)
    assert not physics.overlaps(Blue, Shield, without=Blue)
    assert not list(physics.contacts(Blue, Shield))
    assert not recwarn


def test_the_advice_for_tiles_works(game, world, physics):
    ground = world.spawn(Position(100, 0), Tilemap([[1]], tile_size=16))
    shot = world.spawn(Red(), Position(80, 8), Velocity(300, 0), Sprite.disc(2), Hitbox())
    with pytest.warns(
        UserWarning, match=r"Body\(mass=0, sensor=True\).*contacts\(Other, Tilemap\)"
    ):
        assert not physics.overlaps(Red, Tilemap)
    world.add(shot, Body(mass=0, sensor=True))
    game.step(4)
    assert [(hit.a, hit.b) for hit in physics.contacts(Red, Tilemap)] == [(shot, ground)]


def test_loose_hit_boxes_and_those_in_families_are_each_judged_where_they_are():
    class Probe: ...

    class Target: ...

    game = Game()
    world, physics, disc = game.world, game.resource(Physics), (Target(), Hitbox(Circle(5)))
    probe = world.spawn(Probe(), Position(100, 100), Hitbox(Circle(1)))
    world.spawn(Position(100, 100), Overlay(), Group(), Children(disc))
    loose = world.spawn(Position(103, 100), disc)
    assert physics.overlaps(probe, loose).b.tolist() == [loose]
    grown = world.spawn(Position(109, 100), Group(scale=2), disc)
    assert physics.overlaps(probe, grown).b.tolist() == [grown]
    parent = world.spawn(Position(300, 100), Children((Position(-50, 0), disc)))
    world.get(parent, Position).x = 150
    assert physics.overlaps(Probe, Target).b.tolist() == [loose, grown, *world.children(parent)]
