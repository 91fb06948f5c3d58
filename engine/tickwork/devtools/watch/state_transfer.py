"""Moving a game's state into a new build of it, through an in-memory save."""

from typing import NamedTuple

from tickwork.app.game import Game
from tickwork.app.rooms.rooms import Rooms
from tickwork.app.saving.save_load import SaveLoad
from tickwork.render.camera import Camera
from tickwork.state.schema import SaveError


class TransferredState(NamedTuple):
    """A game's state, and what a new build must know to make sense of it."""

    state: bytes
    size: tuple[int, int]


def pack(game: Game) -> TransferredState:
    """Take a game's state. Nothing in the game changes."""
    save_load: SaveLoad = game.resource(SaveLoad)
    try:
        state = save_load.encoded()
    except SaveError as error:
        raise SaveError(f"the state cannot be carried across: {error}") from None
    return TransferredState(state, game.size)


def unpack(transferred: TransferredState, game: Game) -> None:
    """Give a state to a game that has just been built."""
    save_load: SaveLoad = game.resource(SaveLoad)
    try:
        loaded = save_load.prepare(transferred.state)
    except SaveError as error:
        raise SaveError(f"the state does not fit the new code: {error}") from error.__cause__
    save_load.apply(loaded)
    if game.size != transferred.size:  # a camera knows its centre, and the top left should stay
        for room in game.resource(Rooms).all.values():
            camera = room.resources[Camera]
            camera.x += (game.size[0] - transferred.size[0]) / 2 / camera.zoom
            camera.y += (game.size[1] - transferred.size[1]) / 2 / camera.zoom
