import math

import numpy as np
import pygame
import pymunk
import pytest

from tickwork import (
    Body,
    Box,
    Circle,
    Game,
    Physics,
    Polygon,
    Position,
    Terrain,
    TickworkError,
    Velocity,
)


def picture(mask):
    surface = pygame.Surface(mask.shape, pygame.SRCALPHA)
    surface.fill("sienna")
    pygame.surfarray.pixels_alpha(surface)[...] = mask * 255
    return surface


def lay(game, solid, size=(400, 200), at=(0, 0), **options):
    x, y = np.indices(size) + 0.5
    game.assets.add("land", picture(solid(x, y)))
    game.resource(Physics).gravity = (0, 900)
    entity = game.world.spawn(Position(*at), Terrain("land", **options))
    return entity, game.world.get(entity, Terrain)


def build_all(game):
    game.world.spawn(Position(200, 100), Velocity(), Body(Circle(500), mass=0, hits=[]))
    game.step()


@pytest.mark.parametrize("seed", range(3))
def test_the_ground_is_the_picture_holes_and_cuts_included(game, physics, seed):
    random = np.random.default_rng(seed)
    waves = random.uniform(-0.15, 0.15, (6, 2))
    _, terrain = lay(
        game, lambda x, y: sum(np.sin(a * x + b * y) for a, b in waves) > -0.5, (192, 131), (7, -9)
    )
    build_all(game)
    for shape in Circle(20), Box(40, 9, offset=(5, 0)), Polygon([(0, 0), (50, 9), (9, 9), (0, 50)]):
        terrain.carve(*random.uniform(0, 130, 2), shape)
        game.step()
    seen = set()
    for x, y in random.uniform(-5, (197, 136), (1200, 2)).tolist():
        around = {terrain.solid(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)}
        if len(around) == 1:
            found = physics.space.point_query((x + 7, y - 9), 1e-9, pymunk.ShapeFilter())
            assert {any(isinstance(each.shape, pymunk.Poly) for each in found)} == around, (x, y)
            seen |= around
    assert seen == {True, False}


def test_solid_follows_the_threshold_and_the_cuts(game):
    _, terrain = lay(game, lambda x, y: x / 400, threshold=0.25)
    assert [terrain.solid(x, 5) for x in (-1, 98, 102, 399.9, 400)] == [0, 0, 1, 1, 0]
    terrain.carve(300, 100, Circle(20))
    terrain.carve(200, 100, Box(10, 30, offset=(0, 50)))
    assert [terrain.solid(x, 100) for x in (278, 281, 300, 318, 321)] == [1, 0, 0, 0, 1]
    assert [terrain.solid(200, y) for y in (100, 134, 135, 164, 165)] == [1, 1, 0, 0, 1]
    terrain.cuts = ()
    assert terrain.solid(300, 100)


@pytest.mark.parametrize("gradient", [0.05, 0.2, 0.37, 1])
def test_a_ball_rolls_down_a_hard_edged_slope_as_mechanics_says(game, world, gradient):
    lay(game, lambda x, y: y > 20 + gradient * x, (400, 440))
    angle = math.atan(gradient)
    start = Position(20, 20 + 20 * gradient - 10 / math.cos(angle))
    ball = world.spawn(start, Velocity(), Body(Circle(10), friction=1))
    pull = 2 / 3 * 900 * math.sin(angle)
    game.step(ticks := round(60 * math.sqrt(2 * 300 / pull)))
    at = world.get(ball, Position)
    assert math.dist((at.x, at.y), (start.x, start.y)) == pytest.approx(
        pull * (ticks / 60) ** 2 / 2, rel=0.08
    )


def test_boxes_do_not_sink_into_a_crater(game, world):
    _, terrain = lay(game, lambda x, y: y > 40)
    terrain.carve(200, 40, Circle(50))
    terrain.carve(190, 140, Circle(40))  # its corners slice the crater's floor thinly
    body = Body(Box(12, 12), layer="box", hits=["default"])
    boxes = [world.spawn(Position(160 + 9 * i, 20, angle=11 * i), body) for i in range(10)]
    game.step(120)
    for box in boxes:
        at = world.get(box, Position)
        for turn in range(45, 360, 90):
            corner = pygame.Vector2(6 * 2**0.5, 0).rotate(at.angle + turn) + pygame.Vector2(
                at.x, at.y
            )
            assert corner.distance_to((200, 40)) < 50.8


def test_carving_drops_a_sleeper_and_rebuilds_only_what_it_touched(game, world, physics):
    land, terrain = lay(game, lambda x, y: y > 100)
    build_all(game)
    box = world.spawn(Position(96, 90), Body(Box(10, 10)))
    game.step(90)
    assert world.get(box, Position).y == pytest.approx(95, abs=0.3)
    before = set(physics.space.shapes)
    terrain.carve(96, 100, Box(30, 40))
    game.step(60)
    assert world.get(box, Position).y == pytest.approx(115, abs=0.3)
    gone = before - set(physics.space.shapes)
    assert gone
    assert all(63 <= shape.bb.left < shape.bb.right <= 128 for shape in gone)
    assert [contact.b for contact in physics.touching(box)] == [land]


def test_a_save_holds_the_name_and_the_cuts(game, world, tmp_path):
    land, terrain = lay(game, lambda x, y: y > 100)
    terrain.carve(96, 100, Box(30, 40))
    game.save(tmp_path / "save")
    assert (tmp_path / "save").stat().st_size < 10_000
    new = Game(size=game.size)
    with pytest.raises(TickworkError, match="no image 'land'"):
        new.load(tmp_path / "save")
    new.assets.add("land", picture(np.indices((400, 200))[1] >= 100))
    new.load(tmp_path / "save")
    assert not new.world.get(land, Terrain).solid(96, 110)
    assert new.screenshot().get_buffer().raw == game.screenshot().get_buffer().raw
    ball = new.world.spawn(Position(96, 90), Body(Circle(5)))
    new.step(60)
    assert new.world.get(ball, Position).y == pytest.approx(115, abs=0.3)


def test_mistakes_are_named_and_change_nothing(game, world):
    _, terrain = lay(game, lambda x, y: y > 100)
    for cut, cause in [((0, 0, 5), "Circle"), ((math.nan, 0, Circle(1)), "finite")]:
        with pytest.raises(TickworkError, match=cause):
            terrain.carve(*cut)
    assert terrain.cuts == ()
    with pytest.raises(TickworkError, match="threshold"):
        terrain.threshold = 0
    with pytest.raises(TickworkError, match=r"world\.get"):
        Terrain("land").solid(0, 0)
    entity = world.spawn(Terrain("lnad"))
    with pytest.raises(TickworkError, match=f"entity {entity}.*'lnad'.*'land'"):
        game.screenshot()


def test_a_replaced_image_is_the_new_ground(game, world):
    lay(game, lambda x, y: y > 100)
    ball = world.spawn(Position(96, 90), Body(Circle(5)))
    game.step(20)
    game.assets.add("land", picture(np.indices((400, 200))[1] >= 150))
    game.step(60)
    assert world.get(ball, Position).y == pytest.approx(145, abs=0.3)


def test_ground_on_another_layer_hides_nothing(game, world):
    lay(game, lambda x, y: y > 100)
    world.spawn(Position(0, -20), Terrain("land", layer="other"))
    ball = world.spawn(Position(96, 70), Body(Circle(5), hits=["default"]))
    game.step(60)
    assert world.get(ball, Position).y == pytest.approx(95, abs=0.3)


@pytest.mark.parametrize(
    ("cut", "most"),
    [
        (lambda n: (96, 100, Circle(20)), 1),
        (lambda n: (n % 400, 30, Box(9, 9)), 0),
        (lambda n: (-50 - n, 150, Circle(9)), 0),
        (lambda n: (200, 150, Circle(5 + n / 10)), 1),
    ],
    ids=["one spot", "the sky", "outside", "a widening hole"],
)
def test_carving_that_adds_no_hole_adds_nothing_to_a_save(game, tmp_path, cut, most):
    _, terrain = lay(game, lambda x, y: y > 100)
    sizes = []
    for n in range(300):
        terrain.carve(*cut(n))
        game.step()
        if n in (0, 299):
            game.save(tmp_path / "save")
            sizes.append((tmp_path / "save").stat().st_size)
    assert len(terrain.cuts) == most
    assert sizes[1] - sizes[0] < 400  # the thumbnail may differ


def test_the_cuts_that_are_kept_make_the_same_ground_as_all_of_them(game, world, tmp_path):
    land, terrain = lay(game, lambda x, y: ((y - 20) / 60).clip(0), size=(80, 80), threshold=0.1)
    random, expected = np.random.default_rng(0), np.ones((80, 80), bool)
    x, y = np.indices((80, 80)) + 0.5
    cuts = [(*random.uniform(30, 50, 2), Circle(random.uniform(1, 12))) for _ in range(400)]
    for n, cut in enumerate(cuts):
        terrain.carve(*cut)
        expected &= np.hypot(x - cut[0], y - cut[1]) > cut[2].r - 0.4
        if n == 200:
            game.save(tmp_path / "save")
            earlier = terrain.cuts
    kept, picture_ = terrain.cuts, game.screenshot().get_buffer().raw
    assert len(kept) < 60
    solid = np.array([[terrain.solid(i, j) for j in range(30, 80)] for i in range(80)])
    assert (solid == expected[:, 30:]).all()
    terrain.cuts = earlier
    assert game.screenshot().get_buffer().raw != picture_
    terrain.cuts = cuts
    assert game.screenshot().get_buffer().raw == picture_
    game.load(tmp_path / "save")
    for cut in cuts[201:]:
        world.get(land, Terrain).carve(*cut)
    assert world.get(land, Terrain).cuts == kept
    assert game.screenshot().get_buffer().raw == picture_


def test_it_can_be_carved_before_it_has_an_image(game, world):
    terrain = Terrain("land")
    terrain.carve(10, 10, Circle(4))
    terrain = world.get(world.spawn(terrain), Terrain)
    terrain.carve(30, 10, Circle(4))
    game.assets.add("land", picture(np.ones((40, 20))))
    assert [terrain.solid(x, 10) for x in (10, 20, 30)] == [False, True, False]
