"""Plain esper.Processors, added to a game unchanged."""

import gc
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import esper
import pytest

from tickwork import Body, Circle, Game, Immortal, Killed, Position, TickworkError, Time, Velocity


@dataclass
class Health:
    points: int = 3


class Tag: ...


class Mover(esper.Processor):
    def process(self, dt):
        for _, (position, health) in esper.get_components(Position, Health):
            position.x += health.points * dt


class Once(esper.Processor):
    def __init__(self, job):
        self.jobs = [job]

    def process(self):
        while self.jobs:
            self.jobs.pop()()


@pytest.fixture
def run(game):
    def run(job):
        game.add_system(Once(job))
        game.step()

    return run


def test_a_processor_moves_live_components_and_passes_over_the_killed(game, world):
    killed = world.spawn(Position(), Health(60))
    crowd = world.spawn_many(2, Position(), Health(60))
    ends = []
    world.on_remove(Position, lambda entity, position: ends.append(position.x))
    game.add_system(Mover())
    game.step(2)
    world.kill(killed)
    game.step()
    assert ends == pytest.approx([2])
    assert [world.get(entity, Position).x for entity in crowd] == pytest.approx([3, 3])


def test_what_it_creates_is_adopted_with_the_games_ids(world, run):
    world.spawn()
    made = []
    run(lambda: made.extend([esper.create_entity(Position(), Velocity(60, 0)), world.spawn()]))
    assert made == [2, 3]
    assert world.get(2, Position).x == pytest.approx(1)


def test_what_it_adds_replaces_and_removes_is_adopted(world, run):
    entity = world.spawn(Position(1, 1), Health(), Tag())

    def job():
        esper.add_component(entity, Position(5, 5))
        esper.add_component(entity, Health(9))
        esper.remove_component(entity, Tag)

    assert world.first(Position, Health, without=Tag) is None
    run(job)
    assert world.single(Position, Health, without=Tag) == (entity, Position(5, 5), Health(9))


def test_a_body_gets_its_velocity(world, run):
    run(lambda: esper.create_entity(Position(), Body(Circle(2))))
    assert world.count(Body, Velocity) == 1


def test_packed_components_can_be_swapped_and_handed_on(world, run):
    a, b, c = (world.spawn(Position(x, 0)) for x in (1, 2, 3))
    heir = world.spawn()

    def job():
        first, second = (esper.component_for_entity(entity, Position) for entity in (a, b))
        esper.add_component(a, second)
        esper.add_component(b, first)
        esper.add_component(heir, esper.remove_component(c, Position))

    run(job)
    assert {e: position.x for e, position in world.query(Position)} == {a: 2, b: 1, heir: 3}


def test_a_type_alias_is_kept(world, run):
    class Armour(Health): ...

    entity = world.spawn()
    run(lambda: esper.add_component(entity, Armour(5), type_alias=Health))
    assert world.single(Health) == (entity, Armour(5))
    assert not world.has(entity, Armour)


@pytest.mark.parametrize("immediate", [False, True])
def test_a_delete_becomes_a_kill(game, world, immediate):
    mortal, immortal = world.spawn(Health(1)), world.spawn(Health(2), Immortal())
    seen = []
    game.add_system(
        Once(lambda: [esper.delete_entity(e, immediate) for e in (mortal, immortal)]),
        lambda world: seen.extend(world.query(Health, Killed)),
        Once(lambda: seen.extend(esper.get_component(Health))),
    )
    game.step()
    assert seen == [(mortal, Health(1), Killed()), (immortal, Health(2))]
    assert not world.has(mortal, Health)


def test_deleting_an_unknown_id_does_no_harm(game, world, run):
    run(lambda: esper.delete_entity(1))
    entity = world.spawn()
    game.step()
    assert world.alive(entity)


def test_esper_and_world_calls_can_be_mixed(world, run):
    old = world.spawn(Health(1), Tag())

    def job():
        world.remove(old, Tag)
        assert esper.get_component(Tag) == []
        spawned = world.spawn(Position(4, 0))
        assert esper.component_for_entity(spawned, Position).x == 4
        esper.remove_component(old, Health)
        assert world.try_get(old, Health) is None
        world.add(esper.create_entity(Health(2)), Tag())
        world.kill(esper.create_entity(Health(3)))

    run(job)
    assert [(e, health) for e, health in world.query(Health)] == [(3, Health(2))]
    assert world.has(3, Tag)


def test_clear_database_is_refused_and_undone(world, run):
    entity = world.spawn(Health(1), Position(2, 2))
    with pytest.raises(TickworkError, match=r"world\.clear"):
        run(lambda: (esper.clear_database(), esper.create_entity(Tag())))
    assert world.single(Health, Position) == (entity, Health(1), Position(2, 2))
    assert world.count(Tag) == 0


def test_changes_before_an_exception_are_adopted_and_the_context_restored(world, run):
    outer = esper.current_world
    with pytest.raises(ZeroDivisionError):
        run(lambda: (esper.create_entity(Tag()), 1 / 0))
    assert world.count(Tag) == 1
    assert esper.current_world == outer


class Listener(esper.Processor):
    def __init__(self):
        self.heard = []
        esper.set_handler("boom", self.hear)

    def hear(self, size):
        self.heard.append(size)

    def process(self): ...


def test_processors_find_and_hear_those_of_their_own_game(game):
    ours, theirs, found = Listener(), Listener(), []
    Game().add_system(theirs)

    def job():
        found.append(esper.get_processor(Listener))
        esper.dispatch_event("boom", 7)

    game.add_system(Once(job), ours)
    game.step()
    game.remove_system(ours)
    game.add_system(Once(job))
    game.step()
    assert (found, ours.heard, theirs.heard) == ([ours, None], [7], [])


@pytest.mark.filterwarnings("error")
def test_handlers_set_outside_are_called_until_they_are_removed_or_freed(game):
    heard = []

    def early(size):
        heard.append(("early", size))

    class Late:
        def hear(self, size):
            heard.append(("late", size))

    class Gun(esper.Processor):
        def process(self):
            esper.dispatch_event("bang", game.resource(Time).tick)

    esper.set_handler("bang", early)
    game.add_system(Gun())
    game.step()
    esper.remove_handler("bang", early)
    late = Late()
    esper.set_handler("bang", late.hear)
    game.step()
    del late
    game.step()
    assert heard == [("early", 0), ("late", 1)]
    assert "bang" not in esper.event_registry


@pytest.mark.filterwarnings("error")
def test_a_handler_that_a_processor_sets_stays_in_its_game_and_can_be_freed(game):
    heard, other = [], Game()
    handlers = [lambda: heard.append("hit")]
    game.add_system(Once(lambda: esper.set_handler("hit", handlers[0])))
    game.step()
    for each, count in (other, 0), (game, 1):
        each.add_system(Once(lambda: esper.dispatch_event("hit")))
        each.step()
        assert len(heard) == count
    handlers.clear()
    game.add_system(Once(lambda: esper.dispatch_event("hit")))
    game.step()
    assert len(heard) == 1


def test_games_in_two_threads_each_see_their_own_entities():
    class Look(esper.Processor):
        def __init__(self):
            self.seen = set()

        def process(self):
            time.sleep(0.001)  # so that the other thread runs
            self.seen.update(position.x for _, position in esper.get_component(Position))

    def play(x):
        game, look = Game(), Look()
        game.world.spawn(Position(x))
        game.add_system(look)
        game.step(20)
        return look.seen

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(play, [1, 2])) == [{1}, {2}]


def test_esper_queries_are_in_id_order(game):
    ids = game.world.spawn_many(300, Position()).tolist()
    for entity in ids[::-41]:
        game.world.add(entity, Health())
    seen = []
    game.add_system(Once(lambda: seen.extend(e for e, _ in esper.get_components(Position, Health))))
    game.step()
    assert seen == sorted(ids[::-41])


def test_interleaved_games_and_esper_itself_do_not_meet():
    own = esper.create_entity(Position(), Health())
    games = {speed: Game() for speed in (60, 120)}
    for speed, game in games.items():
        game.world.spawn(Position(), Health(speed))
        game.add_system(Mover())
    for game in [*games.values()] * 3:
        game.step()
    assert [g.world.single(Position)[1].x for g in games.values()] == pytest.approx([3, 6])
    assert esper.get_component(Position) == [(own, Position())]
    esper.delete_entity(own, immediate=True)


class Owner:
    def __init__(self, game):
        self.game = game


@pytest.mark.filterwarnings("error")
def test_a_dropped_game_is_freed_even_if_a_processor_or_a_component_holds_it():
    gc.collect()
    before = set(esper.list_worlds())
    game, listener = Game(), Listener()
    listener.game = game
    game.world.spawn(Position(), Health(), Owner(game))
    game.add_system(Mover(), listener)
    game.step()
    dropped = weakref.ref(game)
    del game, listener
    gc.collect()
    assert dropped() is None
    assert set(esper.list_worlds()) <= before


def test_a_processor_that_wants_other_arguments_is_refused(game):
    class Greedy(esper.Processor):
        def process(self, dt, screen): ...

    with pytest.raises(TickworkError, match=r"Greedy.process must take \(self, dt\)"):
        game.add_system(Greedy())
