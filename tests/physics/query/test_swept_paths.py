import random

import pytest

import tickwork as tw
from tickwork import Box, Circle, Game, Hitbox, Physics, Polygon, Position, Swept, Velocity

SHAPES = Circle(3), Box(9, 2, offset=(4, 1)), Polygon([(0, 0), (9, -6), (4, 0), (9, 6)])


class Bullet: ...


class Enemy: ...


def range_with(*xs):
    game = Game(size=(200, 100))
    enemies = [game.world.spawn(Enemy(), Position(x, 50), Hitbox(Box(2, 20))) for x in xs]
    return game, enemies


def fire(game, *more, x=0, speed=6000):
    parts = Position(x, 50), Velocity(speed, 0), Hitbox(Circle(1)), Swept()
    return game.world.spawn(Bullet(), *parts, *more)


def hit(game):
    return game.resource(Physics).overlaps(Bullet, Enemy).b.tolist()


@pytest.mark.parametrize("shape", SHAPES)
def test_it_meets_what_a_row_of_copies_along_its_way_does(shape):
    game, rng = Game(), random.Random(2)
    world, physics = game.world, game.resource(Physics)
    for _ in range(300):
        place = Position(rng.uniform(-60, 60), rng.uniform(-60, 60), angle=rng.uniform(0, 360))
        world.spawn(Enemy(), place, Hitbox(rng.choice(SHAPES)))
    for dx, dy in (50, 0), (0, -50), (-40, 33), (0.5, 0.1), (0, 0):
        angle = rng.uniform(0, 360)
        shot = world.spawn(
            Position(angle=angle), Velocity(60 * dx, 60 * dy), Hitbox(shape), Swept()
        )
        copies = [
            world.spawn(Bullet(), Position(dx * n / 400, dy * n / 400, angle=angle), Hitbox(shape))
            for n in range(401)
        ]
        game.step()
        assert sorted(physics.overlaps(shot, Enemy).b.tolist()) == sorted(set(hit(game))) != []
        for each in shot, *copies:
            world.kill(each)


@pytest.mark.parametrize("scale", [1, 4])
def test_the_nearest_comes_first_from_either_side_and_after_a_load(tmp_path, scale):
    game, (far, near, middle) = range_with(80, 20, 50)
    fire(game, speed=6000 / scale)
    game.resource(tw.Time).scale = scale
    assert hit(game) == []
    game.step()
    game.save(tmp_path / "a.save")
    (game := Game()).load(tmp_path / "a.save")
    assert hit(game) == [near, middle, far]
    assert game.resource(Physics).overlaps(Enemy, Bullet).a.tolist() == [near, middle, far]
    game.step()
    assert hit(game) == []


@pytest.mark.parametrize("scale", [1, 3])
def test_a_shot_that_leaves_the_screen_is_seen_to_hit_on_its_way(scale):
    game, enemies = range_with(190)
    shot, seen = fire(game, tw.Offscreen("kill"), x=150), []
    game.resource(tw.Time).scale = scale
    game.add_system(lambda: seen.extend(hit(game)))
    game.step(2)
    assert seen == enemies and not game.world.alive(shot)


def test_a_jump_is_not_swept():
    game, _ = range_with(100)
    world = game.world
    wrapping = fire(game, tw.Offscreen("wrap"), x=199, speed=600)
    carrier = world.spawn(Position(0, 50))
    world.spawn(Bullet(), tw.Attached(carrier), Hitbox(Circle(1)), Swept())
    game.step()
    assert world.get(wrapping, Position).x < 50
    world.get(carrier, Position).teleport(180, 50)
    world.spawn(Bullet(), Position(180, 50), Hitbox(Circle(1)), world.get(carrier + 1, Swept))
    assert hit(game) == []
    game.step()
    world.get(carrier, Position).x = 0  # which is a move
    assert len(hit(game)) == 1


def test_nor_is_a_change_of_room():
    game, _ = range_with()
    game.room("cave").spawn(Enemy(), Position(50, 50), Hitbox(Box(2, 20)))
    shot = fire(game)
    game.step()
    game.move(shot, "cave")
    game.enter("cave")
    assert game.world.alive(shot) and hit(game) == []


def flier(game, kind, start, move, shape=SHAPES[0], angle=0):
    speed = Velocity(60 * move[0], 60 * move[1])
    return game.world.spawn(kind(), Position(*start, angle=angle), speed, Hitbox(shape), Swept())


@pytest.mark.parametrize(
    ("start", "move", "meet"),
    [
        ((50, -50), (0, 100), True),  # both are at the crossing half way through the tick
        ((50, -10), (0, 100), False),  # it has long gone by then
        ((20, 0), (100, 0), False),  # it flies ahead, as fast
        ((20, 0), (50, 0), True),  # it is overtaken
        ((150, 0), (-100, 0), True),
    ],
)
def test_two_that_are_swept_meet_only_if_they_are_there_at_once(start, move, meet):
    game = Game()
    flier(game, Bullet, (0, 0), (100, 0))
    flier(game, Enemy, start, move)
    game.step()
    assert len(hit(game)) == len(game.resource(Physics).overlaps(Swept, Swept)) == meet


def test_pairs_come_in_the_order_in_which_small_steps_find_them():
    def scene(steps):
        game, rng = Game(), random.Random(5)
        for kind in (Bullet, Enemy) * 25:
            start, move = ([rng.uniform(-40, 40) for _ in "xy"] for _ in range(2))
            move = move[0] / steps, move[1] / steps
            flier(game, kind, start, move, rng.choice(SHAPES), rng.uniform(0, 360))
        for step in range(steps):
            game.step()
            for pair in game.resource(Physics).overlaps(Bullet, Enemy).pairs():
                yield pair, step

    first = dict(reversed(list(scene(60))))
    pairs = [pair for pair, _ in scene(1)]
    assert sorted(pairs) == sorted(first) and len(pairs) > 20
    assert [first[pair] for pair in pairs] == sorted(first.values())


def test_a_slanting_wall_does_not_shield_what_is_in_front_of_it():
    game, (enemy,) = range_with(40)
    wall = game.world.spawn(Enemy(), Position(70, 50, angle=45), Hitbox(Box(200, 2)))
    fire(game)
    game.step()
    assert hit(game) == [enemy, wall]
