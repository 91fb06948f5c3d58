"""A game under measurement: built afresh for each run, and kept apart from any other."""

import contextvars
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from tickwork import Game, Position, SaveError
from tickwork.app.saving.save_load import SaveLoad
from tickwork.core.errors import BadType, BadValue
from tickwork.devtools import outputs
from tickwork.state import digest
from tickwork.state.generators import Generators
from tickwork.state.player_folder import without_player
from tickwork.testing.benchmark import machine
from tickwork.testing.benchmark.results import Result
from tickwork.testing.benchmark.stopwatch import Stopwatch
from tickwork.testing.replay import Player

WARM_UP = 30
"""Ticks run before timing starts, to fill caches."""


class Ending(NamedTuple):
    """The state in which a run ended."""

    digests: dict[str, bytes] | str
    """By type; or the reason why the state cannot be read."""
    positions: NDArray[np.float64]


class Subject(Protocol):
    """A game in this process or in another. A run calls these in order."""

    @property
    def name(self) -> str:
        """What reports call it."""

    def start(self) -> int | None:
        """Build it. Returns the length of its recording, if it plays one."""

    def play(self, ticks: int) -> list[float]:
        """Run some ticks, and return the seconds of each."""

    def warmed_up(self) -> None:
        """Timing starts here."""

    def ending(self) -> Ending:
        """Its present state."""

    def finish(self, ticks: int) -> Result:
        """Let go of the game, and give the figures of that many ticks."""


class Local:
    """A game in this process, with its own saves, random numbers and count of memory."""

    def __init__(
        self,
        build: Callable[[], Game],
        name: str,
        *,
        draw: bool,
        replay: Path | None = None,
        output: Path | None = None,
    ) -> None:
        self.name = name
        self._build, self._draw, self._replay, self._output = build, draw, replay, output
        self._first_generators = Generators.now()

    def start(self) -> int | None:
        with without_player():
            self._context = contextvars.copy_context()
        self._generators, self._memory = self._first_generators, 0
        with self._turn():
            self._game = game = self._context.run(self._build)
            if not isinstance(game, Game):
                raise BadType(f"{self.name} must return a Game, not {game!r}")
            outputs.spare_assets(game, self._output)
            self._player = self._replay and self._context.run(
                Player,
                game,
                self._replay,
                verify=False,  # checks take time
            )
        if self._player and self._player.left <= WARM_UP:
            raise BadValue(f"--replay: {self._replay} ends within {WARM_UP} ticks of warm-up")
        self.stopwatch = Stopwatch(game, draw=self._draw)  # Numba's memory is not this game's
        return self._player.left if self._player else None

    def play(self, ticks: int) -> list[float]:
        with self._turn():
            return self._context.run(self.stopwatch.play, ticks)

    def warmed_up(self) -> None:
        self.stopwatch.reset()
        self._warm_memory = self._memory

    def ending(self) -> Ending:
        digests: dict[str, bytes] | str
        try:
            digests = digest.digests(self._game.resource(SaveLoad).snapshots.capture())
        except SaveError as error:
            digests = str(error)
        with self._game.world.columns(Position) as (p,):
            return Ending(digests, np.stack([p.x, p.y], 1)[np.argsort(p.entity)])

    def finish(self, ticks: int) -> Result:
        growth = self._memory - self._warm_memory
        result = self.stopwatch.result(self.name, ticks, memory=self._memory, growth=growth)
        self.stopwatch.close()
        if self._player:
            with self._turn():
                self._player.compare()
            if self._player.difference:
                print(f"Note: this is not the recorded play-through: {self._player.difference}.")
        outputs.spare_assets(self._game, self._output)  # and those that it loaded in play
        del self._game, self._player, self.stopwatch
        return result

    @contextmanager
    def _turn(self) -> Iterator[None]:
        outer, before = Generators.now(), machine.resident_memory()
        self._generators.restore()
        try:
            yield
        finally:
            self._generators = Generators.now()
            outer.restore()
            self._memory += machine.resident_memory() - before
