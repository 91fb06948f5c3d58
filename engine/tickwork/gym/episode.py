"""A game that an agent plays: its steps so far, and going back to an earlier moment."""

from collections.abc import Callable
from dataclasses import dataclass

from tickwork.app.game import Game
from tickwork.core.rng import Random
from tickwork.gym.actions import Held, controls_of
from tickwork.state import schema
from tickwork.testing.memory_disk import Saved
from tickwork.testing.sandbox import Sandbox


@dataclass(frozen=True)
class Checkpoint:
    """A moment of an episode. It is plain data, so it can be pickled."""

    state: bytes
    saved: Saved
    device: str
    steps: tuple[Held, ...]
    """All that was played before it, since the reset."""
    build_seed: int | None
    restart_seed: int | None


class Episode(Sandbox):
    """One game, played from a reset. Its saves are in memory, and are part of its state."""

    def __init__(
        self, game: Game, seed: int | None, ticks: int, done: Callable[[Game], object]
    ) -> None:
        super().__init__(game)
        self.build_seed = seed
        self.restart_seed: int | None = None
        self.steps: list[Held] = []
        self.checkpoint: Checkpoint | None = None
        """The last one that the game was restored from."""
        self._ticks, self._done = ticks, done
        self._first_device = self._controls.device

    def step(self, held: Held, shown: Callable[[], None] | None = None) -> bool:
        """Hold these controls for a step, and say whether the episode has ended."""
        loop = self._loop
        with self.holding(controls_of(held, self.game)):
            self.steps.append(held)
            for _ in range(self._ticks):
                loop.tick(shown is not None)
                if shown:
                    shown()
                if loop.quitting or self._done(self.game):
                    return True
        return False

    def restart(self, seed: int) -> None:
        """Go back to the game as it was built, persistent resources too, with a new seed."""
        self._save_load.apply(self._save_load.decode_start())
        self.game.resource(Random).seed(seed)
        self._put_back({}, self._first_device)
        self.restart_seed, self.steps, self.checkpoint = seed, [], None

    def clone(self) -> Checkpoint:
        """This moment. The game goes on from the copy, so that every restore does as it does."""
        moment = self._save_load.encoded(), dict(self._saved), self._controls.device
        checkpoint = Checkpoint(*moment, (*self.steps,), self.build_seed, self.restart_seed)
        self.restore(checkpoint)
        return checkpoint

    def restore(self, checkpoint: Checkpoint) -> None:
        """Go to a moment of a game that was built with the same seed."""
        self._save_load.start()
        self._save_load.apply(self._save_load.decode(schema.decode(checkpoint.state)))
        self._put_back(checkpoint.saved, checkpoint.device)
        self.restart_seed, self.steps = checkpoint.restart_seed, [*checkpoint.steps]
        self.checkpoint = checkpoint
