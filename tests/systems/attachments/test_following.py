from itertools import pairwise

import pytest

from tickwork import (
    Attached,
    AxisLock,
    Body,
    Camera,
    Game,
    Immortal,
    Lifetime,
    Offscreen,
    Position,
    Sprite,
    TickworkError,
    Velocity,
)


@pytest.fixture
def game():
    return Game(size=(200, 100))


def pose(game, entity):
    position = game.world.get(entity, Position)
    return pytest.approx((position.x, position.y, position.angle), abs=1e-9)


@pytest.mark.parametrize("solid", [(), (Body(),)])
def test_a_child_is_with_its_parent_in_the_same_tick(game, solid):
    parent = game.world.spawn(Position(10, 20), Velocity(60, 0), Sprite.box(4, 4), solid)
    child = game.world.spawn(Attached(parent, 3, 4), Position(z=7), Velocity(500, 500))
    game.step(5)
    assert pose(game, child) == (18, 24, 0)
    assert game.world.get(child, Position).z == 7


@pytest.mark.parametrize(
    ("angle", "flip_x", "flip_y", "expected"),
    [
        (90, False, False, (48, 60, 105)),
        (0, True, False, (40, 52, -15)),
        (0, False, True, (60, 48, -15)),
        (0, True, True, (40, 48, 15)),
        (90, True, False, (48, 40, 75)),
    ],
)
def test_it_turns_and_flips_with_its_parent(game, angle, flip_x, flip_y, expected):
    look = Sprite.box(4, 4, flip_x=flip_x, flip_y=flip_y)
    parent = game.world.spawn(Position(50, 50, angle=angle), look)
    child = game.world.spawn(Attached(parent, 10, 2, angle=15), Sprite.box(2, 2))
    game.step(2)
    assert pose(game, child) == expected
    sprite = game.world.get(child, Sprite)
    assert (sprite.flip_x, sprite.flip_y) == (False, False)


def test_a_flip_passes_through_a_link_without_a_sprite(game):
    hero = game.world.spawn(Position(50, 50), Sprite.box(4, 4, flip_x=True))
    hand = game.world.spawn(Attached(hero, 5, 0))
    sword = game.world.spawn(Attached(hand, 10, 0), Sprite.box(2, 2))
    game.step()
    assert pose(game, sword) == (35, 50, 0)


def test_a_child_keeps_its_own_flip_when_nothing_above_it_has_a_sprite(game):
    child = game.world.spawn(Attached(game.world.spawn(Position())), Sprite.box(2, 2, flip_x=True))
    game.step()
    assert game.world.get(child, Sprite).flip_x


def test_a_chain_settles_in_one_tick_and_dies_in_one_whatever_its_order(game):
    links = [game.world.spawn(Position()) for _ in range(6)]
    for child, parent in pairwise(links):
        game.world.add(child, Attached(parent, 10, 0))
    game.step()
    assert pose(game, links[0]) == (50, 0, 0)
    game.add_system(lambda world: world.kill(links[-2]))
    game.step()
    assert [game.world.has(link, Position) for link in links] == [False] * 5 + [True]


def test_it_dies_with_a_parent_that_a_hook_kills_unless_it_is_immortal(game):
    world = game.world
    parent = world.spawn(Position(5, 5))
    mortal, immortal = world.spawn(Attached(parent)), world.spawn(Attached(parent), Immortal())
    world.spawn(Lifetime(0))
    world.on_remove(Lifetime, lambda *_: world.kill(parent))
    game.step()
    assert not world.has(mortal, Attached)
    game.step()
    assert pose(game, immortal) == (5, 5, 0)


@pytest.mark.parametrize("length", [1, 2, 5])
def test_a_circle_is_an_error(game, length):
    links = [game.world.spawn() for _ in range(length)]
    for index, link in enumerate(links):
        game.world.add(link, Attached(links[index - 1]))
    with pytest.raises(TickworkError, match=f"entity {links[0]} is attached to itself"):
        game.step()


def test_a_new_child_meets_the_edges_where_its_parent_is(game):
    game.resource(Camera).x = 1000
    child = game.world.spawn(Attached(game.world.spawn(Position(1000, 50))), Offscreen("kill"))
    game.step()
    assert game.world.alive(child)


def test_a_child_wraps_with_its_parent(game):
    parent = game.world.spawn(Position(199, 50), Velocity(120, 0), Offscreen("wrap"))
    child = game.world.spawn(Attached(parent, 3, 0))
    game.step()
    assert pose(game, child) == (4, 50, 0)


def test_a_locked_axis_does_not_follow(game):
    parent = game.world.spawn(Position(30, 10, angle=45))
    shadow = game.world.spawn(Attached(parent), Position(0, 90), AxisLock(y=True, rotation=True))
    game.step()
    assert pose(game, shadow) == (30, 90, 0)


def test_a_new_child_reads_as_being_where_a_tick_will_put_it(game):
    world, given = game.world, Position(5, 6, z=3)
    knight = world.spawn(Position(100, 50, angle=90), Sprite.box(4, 4, flip_x=True))
    arm = world.spawn(Attached(knight, 10, 2, angle=30), Sprite.box(4, 4, flip_y=True))
    assert pose(game, arm) == (98, 40, 60)
    late = world.spawn()
    world.add(late, Attached(arm, 1, 1))
    family = [
        world.spawn(Attached(arm, 7, 3, angle=10), given),
        world.spawn(Attached(arm, 7, 3), given, AxisLock(y=True, rotation=True)),
        *world.spawn_many(2, Attached(arm, -4)).tolist(),
        late,
    ]
    at_first = [(*(p := world.get(each, Position)).xy, p.angle) for each in family]
    game.step()
    assert [pose(game, each) for each in family] == at_first
    assert (world.get(family[0], Position).z, given) == (3, Position(5, 6, z=3))
