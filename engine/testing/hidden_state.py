"""Finding state that a save does not hold."""

from collections.abc import Callable, Iterator
from functools import partial

from tickwork.content.folder import PathLike, locate
from tickwork.ecs import checks
from tickwork.game import Game
from tickwork.input.controls import Controls
from tickwork.input.input import Input
from tickwork.keeper import Keeper
from tickwork.rooms import Rooms
from tickwork.state import digest, recording
from tickwork.testing.playing import Script, ticks_of


def assert_no_hidden_state(
    build: Callable[[], Game], what: Script | PathLike, *, every: int = 10
) -> None:
    """Play a script or a recording twice, and fail at the first tick where the two differ.

    One game runs straight through. The other is saved every `every` ticks and loaded into a fresh
    `build()`, which loses whatever hid in a closure, a generator or an object outside the state.
    """
    __tracebackhide__ = True
    every = checks.whole("every", every, low=1)
    steady, reloaded = build(), build()
    for tick, give in enumerate(_inputs(what, (steady, reloaded))):
        if tick % every == 0:
            reloaded = _reload(reloaded, build())
            rooms = steady.resource(Rooms).all.values()
            if any(room.solver.cached for room in rooms):
                _reload(steady, steady)  # both must lose pymunk's cache, or they may drift apart
        give(steady)
        give(reloaded)
        steady.step()
        reloaded.step()
        hashes = (
            digest.digests(g.resource(Keeper).snapshots.capture()) for g in (steady, reloaded)
        )
        if labels := digest.differences(*hashes):
            raise AssertionError(
                f"after tick {tick + 1}, the game that was reloaded at tick {tick - tick % every} "
                f"differs in {', '.join(labels)}: something that affects them is not in a "
                "component or a resource"
            )


def _reload(source: Game, target: Game) -> Game:
    keeper, waiting = target.resource(Keeper), source.resource(Controls).queued
    keeper.apply(keeper.prepare(source.resource(Keeper).encoded()))
    target.resource(Controls).requeue(waiting)
    return target


def _inputs(what: Script | PathLike, games: tuple[Game, ...]) -> Iterator[Callable[[Game], object]]:
    """For each tick, what gives a game its input."""
    if isinstance(what, Script):
        for actions, ticks in ticks_of(what):
            if ticks:
                yield partial(lambda todo, game: [do(game.resource(Input)) for do in todo], actions)
        return
    played = recording.read(locate(what))
    for game in games:
        keeper = game.resource(Keeper)
        keeper.apply(keeper.prepare(played.opening.state))
    for step in played.steps:
        yield partial(lambda changes, game: game.resource(Controls).requeue(changes), step.changes)
