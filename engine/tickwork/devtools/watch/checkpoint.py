"""Keeping the state from before each tick, so that a tick which fails can be undone."""

from tickwork.app.game import Game
from tickwork.app.loop import Loop, Observer
from tickwork.app.saving.save_load import SaveLoad
from tickwork.clock.time import Time
from tickwork.ecs.pool import Pool
from tickwork.state.incremental import Incremental
from tickwork.state.schema import SaveError, State


class Checkpoint(Observer):
    """One game's state, as it was when the present tick began."""

    def __init__(self, game: Game) -> None:
        self._save_load: SaveLoad = game.resource(SaveLoad)
        self._loop: Loop = game.resource(Loop)
        self._time: Time = game.resource(Time)
        self._incremental = Incremental(self._save_load.snapshots, game.resource(Pool))
        self._state: State | None = None
        self._loop.observers.append(self)

    def before_tick(self) -> None:
        """Take the state, unless the game has just done so for its rewinding."""
        if history := self._save_load.history:
            self._state = history.at(self._time.tick)
            return
        try:
            self._state, _ = self._incremental.capture()
        except SaveError:  # a state that cannot be saved cannot be carried to new code either
            self._state = None

    def after_tick(self) -> None:
        """The tick is whole, so there is nothing to undo."""
        self._state = None

    def undo(self) -> None:
        """Go back to the start of a tick that failed."""
        state, self._state = self._state, None
        if state is not None:
            self._save_load.apply(self._save_load.decode(state), keep_history=True)
