"""A game that a program plays, away from the player's files."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from tickwork.app.game import Game
from tickwork.app.loop import Loop
from tickwork.app.saving.save_load import SaveLoad
from tickwork.input.controls import Controls
from tickwork.input.names import POINTER
from tickwork.testing.isolation import isolate_player_data
from tickwork.testing.memory_disk import Saved, memory_disk
from tickwork.testing.script import HeldControls


class Sandbox:
    """Keeps a game's saves in memory, and holds its controls."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._loop, self._controls = game.resource(Loop), game.resource(Controls)
        self._save_load, self._saved = game.resource(SaveLoad), Saved()
        isolate_player_data(game)
        self._save_load.disk = memory_disk(self._saved)

    def _put_back(self, saved: Saved, device: str) -> None:
        """After going back to a state: what is in no save, and yet decides how the game goes on."""
        self._saved.clear()
        self._saved.update(saved)
        self._controls.device, self._controls.feedback.copied = device, None
        self._controls.struck.clear()

    @contextmanager
    def holding(self, wanted: Mapping[str, float]) -> Iterator[None]:
        """Hold these controls and no others, for the ticks that the block runs."""
        values = self._controls.values
        self._loop.claim("step")
        held = HeldControls(self.game)
        try:
            for control in [c for c in values if c not in wanted and c not in POINTER]:
                self._controls.feed(control, 0.0)
            for control, value in wanted.items():
                if value != values.get(control, 0.0):
                    self._controls.feed(control, value)
            yield
        finally:
            held.close()
            self._loop.release()
