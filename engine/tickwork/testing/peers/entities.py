"""Undrawn entities, against esper with dataclasses."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass, replace

import esper
import numpy as np

from tickwork import Game, Packed, Position, Time, Velocity, World
from tickwork.testing.peers.race import Race, Side, State
from tickwork.testing.peers.stage import DT, HEIGHT, WIDTH, positions, scatter
from tickwork.testing.peers.workload import Renderer, Target

_RANGES = (0, WIDTH), (0, HEIGHT), (-100, 100), (-100, 100)
_TURNOVER = 100
_STRIDE = 7919
"""A prime, so that those killed are all over the crowd, and none is picked twice in a tick."""


@dataclass(slots=True)
class Place:
    x: float
    y: float


@dataclass(slots=True)
class Speed:
    x: float
    y: float


class Pace(Packed):
    """Stored as `Velocity` is, but left for the script to apply."""

    x: float = 0
    y: float = 0


def _game(count: int, renderer: Renderer) -> Game:
    return Game(renderer=renderer, max_entities=count + _TURNOVER)


def _side(game: Game) -> Side:
    return Side(game.step, lambda: {"positions": positions(game)})


def _crowd(game: Game, count: int) -> list[int]:
    ids = game.world.spawn_many(count, Position(), Velocity())
    with game.world.columns(Position, Velocity) as (p, v):
        p.x, p.y, v.x, v.y = scatter(count, *_RANGES)
    game.step(0, draw=True)  # loads the compiled loops however small the crowd
    return list(ids.tolist())


def _churner(
    live: list[int], kill: Callable[[list[int]], object], spawn: Callable[[float, float], int]
) -> Callable[[], None]:
    """The game's rule, which is the same on both sides."""
    born = 0

    def churn() -> None:
        nonlocal born
        slots = [n * _STRIDE % len(live) for n in range(born, born + min(_TURNOVER, len(live)))]
        born += len(slots)
        kill([live[slot] for slot in slots])
        for slot in slots:
            live[slot] = spawn(slot % WIDTH, slot % HEIGHT)

    return churn


def our_move(count: int, renderer: Renderer) -> Side:
    """Entities that the engine moves."""
    _crowd(game := _game(count, renderer), count)
    return _side(game)


def _our_churn(count: int, renderer: Renderer) -> Side:
    game = _game(count, renderer)
    world = game.world

    def spawn(x: float, y: float) -> int:
        return world.spawn(Position(x, y), Velocity(30, -20))

    game.add_system(_churner(_crowd(game, count), world.kill, spawn))
    return _side(game)


def _our_script(count: int, renderer: Renderer) -> Side:
    def walk(world: World, time: Time) -> None:
        dt = time.dt
        for _, position, pace in world.query(Position, Pace):
            position.x += pace.x * dt
            position.y += pace.y * dt

    game = _game(count, renderer)
    for x, y, vx, vy in scatter(count, *_RANGES).T.tolist():
        game.world.spawn(Position(x, y), Pace(vx, vy))
    game.add_system(walk)
    return _side(game)


def _our_spawn(count: int, renderer: Renderer) -> Side:
    game, values = _game(count, renderer), scatter(count, *_RANGES)

    def begin() -> None:
        nonlocal game
        game = _game(count, renderer)

    def spawn() -> None:
        ids = game.world.spawn_many(count, Position(), Velocity())
        with game.world.columns(Position, Velocity, entities=ids) as (p, v):
            p.x, p.y, v.x, v.y = values

    return Side(spawn, lambda: {"positions": positions(game)}, prepare=begin)


class _EsperWorld:
    """A context of esper's that nothing else in the process uses."""

    def __init__(self) -> None:
        self._name, self._before = uuid.uuid4().hex, esper.current_world
        self.enter()

    def enter(self) -> None:
        esper.switch_world(self._name)

    def clear(self) -> None:
        self.enter()
        esper.clear_database()

    def close(self) -> None:
        esper.switch_world(self._before)
        esper.delete_world(self._name)

    def state(self) -> State:
        self.enter()
        places = sorted(esper.get_component(Place), key=lambda pair: pair[0])
        return {"positions": np.array([(place.x, place.y) for _, place in places])}

    def side(self, tick: Callable[[], object]) -> Side:
        return Side(tick, self.state, prepare=self.enter, close=self.close)


def _create(values: list[list[float]]) -> list[int]:
    return [esper.create_entity(Place(x, y), Speed(vx, vy)) for x, y, vx, vy in values]


def _move(dt: float = DT) -> None:
    for _, (place, speed) in esper.get_components(Place, Speed):
        place.x += speed.x * dt
        place.y += speed.y * dt


def _their_move(count: int) -> Side:
    world = _EsperWorld()
    _create(scatter(count, *_RANGES).T.tolist())
    return world.side(_move)


def _their_churn(count: int) -> Side:
    def kill(entities: list[int]) -> None:
        for entity in entities:
            esper.delete_entity(entity, immediate=True)

    def spawn(x: float, y: float) -> int:
        return esper.create_entity(Place(x, y), Speed(30.0, -20.0))

    def tick() -> None:
        churn()
        _move()

    world = _EsperWorld()
    churn = _churner(_create(scatter(count, *_RANGES).T.tolist()), kill, spawn)
    return world.side(tick)


def _their_spawn(count: int) -> Side:
    world, values = _EsperWorld(), scatter(count, *_RANGES).T.tolist()
    return Side(lambda: _create(values), world.state, prepare=world.clear, close=world.close)


_MOVE = Race(
    name="move",
    scene="{count} entities with Position and Velocity",
    peer="esper",
    count=100_000,
    renderer="compiled",
    target=Target(20, "faster"),
    ours=our_move,
    theirs=_their_move,
    tolerances={"positions": 1e-9},
)
_CHURN = replace(
    _MOVE,
    name="churn",
    scene="{count} moving entities, with 100 spawned and 100 killed one by one each tick",
    target=Target(100, "faster"),
    ours=_our_churn,
    theirs=_their_churn,
)
WORKLOADS = (
    _MOVE,
    replace(_MOVE, name="move-numpy", renderer="sdl"),
    _CHURN,
    replace(_CHURN, name="churn-numpy", renderer="sdl", ticks=30),
    replace(
        _MOVE,
        name="script",
        scene="a game's own Python loop over {count} entities",
        count=10_000,
        renderer="sdl",
        target=Target(3, "cost"),
        ours=_our_script,
        ticks=300,
    ),
    replace(
        _MOVE,
        name="spawn",
        scene="spawn_many of {count}, and setting where each is and how it moves",
        renderer="sdl",
        target=Target(1, "faster"),
        ours=_our_spawn,
        theirs=_their_spawn,
        ticks=7,
        warm_up=0,
    ),
)
