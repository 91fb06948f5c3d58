"""Carrying a game's state into a new build of it, by way of a save that is never written."""

import sys
from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import NamedTuple

from tickwork import Game
from tickwork.ecs.naming import is_built_in
from tickwork.keeper import Keeper
from tickwork.rooms import Rooms
from tickwork.state.schema import SaveError


class Luggage(NamedTuple):
    """A game's state, and what a new build must know to make sense of it."""

    state: bytes
    types: dict[str, tuple[str, str]]
    """The module and the qualified name of each of the game's own types, by its name in a save."""
    size: tuple[int, int]


def pack(game: Game) -> Luggage:
    """Take a game's state. Nothing in the game changes."""
    keeper: Keeper = game.resource(Keeper)
    try:
        state = keeper.encoded()
    except SaveError as error:
        raise SaveError(f"the state cannot be carried across: {error}") from None
    known = keeper.snapshots.registry.known.items()
    types = {n: (cls.__module__, cls.__qualname__) for n, cls in known if not is_built_in(cls)}
    return Luggage(state, types, game.size)


def unpack(luggage: Luggage, game: Game, modules: Iterable[ModuleType]) -> None:
    """Give a state to a game that has just been built from `modules`."""
    keeper: Keeper = game.resource(Keeper)
    keeper.start()  # where a restart goes, and how the types that build() used become known
    registry, scopes = keeper.snapshots.registry, list(modules)
    # A save needs game.register for what only appears in play. Here we know where each one was.
    for name, (module, qualified) in luggage.types.items():
        if name not in registry.known:
            homes = [sys.modules.get(module), *scopes]
            if cls := next(_types_called(qualified, homes), None):
                registry.register([cls], declared=False)
    try:
        loaded = keeper.prepare(luggage.state)
    except SaveError as error:
        raise SaveError(f"the state does not fit the new code: {error}") from error.__cause__
    keeper.apply(loaded)
    if game.size != luggage.size:  # a camera knows its centre, and the top left should stay
        for room in game.resource(Rooms).all.values():
            room.camera.x += (game.size[0] - luggage.size[0]) / 2 / room.camera.zoom
            room.camera.y += (game.size[1] - luggage.size[1]) / 2 / room.camera.zoom


def _types_called(qualified: str, homes: Iterable[object]) -> Iterator[type]:
    for found in homes:
        for name in qualified.split("."):
            found = getattr(found, name, None)
        if isinstance(found, type) and found.__qualname__ == qualified and not is_built_in(found):
            yield found
