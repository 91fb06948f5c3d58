from dataclasses import dataclass, field

import esper
import pytest

import tickwork as tw
from tickwork import (
    Attached,
    Body,
    Box,
    Children,
    Game,
    Physics,
    Position,
    Sprite,
    Text,
    TickworkError,
    Velocity,
)


@pytest.fixture
def game():
    return Game()


@dataclass
class Bag:
    things: list = field(default_factory=list)


def pose(world, entity):
    at = world.get(entity, Position)
    return round(at.x, 6), round(at.y, 6), at.z, round(at.angle, 6)


def test_children_nest_in_reading_order_and_start_in_place(game):
    world = game.world
    inner = Position(10, 0, z=2, angle=5), Children(Text("a"), Text("b"))
    top = world.spawn(Position(100, 50, angle=90), Children(inner, Sprite.box(2, 2)))
    first, second = world.children(top)
    assert [first, *world.children(first), second] == [top + 1, top + 2, top + 3, top + 4]
    assert world.get(first, Attached) == Attached(top, 10, 0, angle=5)
    assert pose(world, first) == (100, 60, 2, 95)
    assert pose(world, top + 3) == (100, 60, 0, 95)
    assert not world.has(top, Children)
    world.kill(first)
    assert world.children(top) == [second]


def test_several_add_up_and_each_spawn_has_its_own_copies(game):
    world, place = game.world, Position(1, 2)
    bundle = Children((place, Bag())), (Children(Bag([1])),)
    place.x = 9
    parents = [world.spawn(bundle), *world.spawn_many(2, bundle).tolist(), world.spawn()]
    world.add(parents[-1], bundle)
    for parent in parents:
        one, other = world.children(parent)
        assert (world.get(one, Bag), world.get(other, Bag)) == (Bag(), Bag([1]))
        assert pose(world, one) == (1, 2, 0, 0)
        world.get(one, Bag).things.append(parent)


def test_a_hook_finds_the_family_whole(game):
    world, seen = game.world, []
    world.on_add(Bag, lambda entity, _: seen.append(len(world.children(entity))))
    world.spawn(Bag(), Children((Bag(), Children(())), Bag()))
    assert seen == [2, 1, 0]


def test_nesting_has_no_limit(game):
    bundle = ()
    for _ in range(1200):
        bundle = Position(1, 0), Children(bundle)
    top = game.world.spawn(bundle)
    assert pose(game.world, top + 1200)[0] == 1200


def test_a_family_that_does_not_fit_is_not_begun():
    world = Game(max_entities=3).world
    with pytest.raises(TickworkError, match="max_entities"):
        world.spawn(Children((), ((), Children(()))))
    assert not world.count()


@pytest.mark.parametrize(
    ("bundle", "word"), [(Sprite, "class"), ([Bag()], "list"), (Attached(1), "Position")]
)
def test_a_bad_child_is_refused_where_it_is_written(bundle, word):
    with pytest.raises(TickworkError, match=word):
        Children(bundle)


def test_an_esper_processor_can_spawn_them(game):
    class Maker(esper.Processor):
        def process(self, *_):
            esper.create_entity(Bag(), Children(Text("a")))

    game.add_system(Maker())
    game.step()
    parent, _ = game.world.single(Bag)
    assert game.world.children(parent) == [game.world.single(Text)[0]]
    assert not game.world.has(parent, Children)


def test_a_child_can_keep_its_own_angle(game):
    world = game.world
    bar = Position(0, -20, angle=10), Children(Position(5, 0))
    ship = world.spawn(Position(50, 50, angle=90), Children(bar, inherit_angle=False))
    for _ in range(2):
        assert pose(world, ship + 1) == (50, 30, 0, 10)
        assert pose(world, ship + 2) == (54.924039, 30.868241, 0, 10)
        world.get(ship, Position).angle += 33
        game.step()


def test_an_upright_platform_on_a_spinning_parent_does_not_fling_its_load(game):
    game.resource(Physics).gravity = 0, 900
    deck = Children((Position(0, -40), Body(Box(200, 10), mass=0)), inherit_angle=False)
    game.world.spawn(Position(100, 100), Velocity(spin=180), deck)
    load = game.world.spawn(Position(100, 50), Body(Box(10, 10), friction=1))
    game.step(30)
    assert game.world.get(load, Position).xy.distance_to((100, 50)) < 1


def test_a_list_of_children_and_needs_children_are_explained():
    with pytest.raises(tw.TickworkError, match=r"Children\(\*"):
        tw.Children([tw.Position(), tw.Position()])
    with pytest.raises(tw.TickworkError, match="Children"):
        tw.Game().add_system(lambda world: None, needs=tw.Children)
