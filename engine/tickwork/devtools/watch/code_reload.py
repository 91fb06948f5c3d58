"""Hot reloading of a game's code."""

import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

import pygame

from tickwork.app.game import Game
from tickwork.app.loop import Loop
from tickwork.app.runner import Runner, opened
from tickwork.content.asset_store import AssetStore
from tickwork.content.folder import Stamp, stamp, walk
from tickwork.core.errors import TickworkError
from tickwork.devtools.watch import asset_reload, state_transfer
from tickwork.devtools.watch.checkpoint import Checkpoint
from tickwork.devtools.watch.game_modules import GameModules
from tickwork.maps.maps import Maps
from tickwork.platform.window import Window
from tickwork.state.schema import SaveError

_PROBATION = 1.0
"""Seconds of play. Code that fails sooner is blamed for the state too, which is taken back."""
_CURE = "Save a fix to go on, or press F10 to start afresh."


class Reloader:
    """Keeps `game` the latest build that worked, with the state of the one before."""

    def __init__(self, module: ModuleType, build: Callable[[ModuleType], Game]) -> None:
        self._sources, self._build = GameModules(module), build
        self.game = build(module)
        self._assets = asset_reload.AssetWatcher(self.game, asset_reload.say)
        self._runner: Runner | None = None
        self._checkpoint: Checkpoint | None = None
        self._due = 0.0
        self._carried: state_transfer.TransferredState | None = None
        """The state at the last reload, for as long as that is on probation."""
        self._ticks_since = 0
        self._refused_with: object = None
        """How the assets folder stood when code last failed. It may have lacked a file."""

    @property
    def tick_rate(self) -> float:
        """The present build's."""
        return self.game.tick_rate

    def run(self, *, ticks: int | None) -> None:
        """Play in a window. An error in a system halts the game until the next edit."""
        with opened(self.game._resources, self._open_window, ticks) as self._runner:
            runner, self._checkpoint = self._runner, Checkpoint(self.game)
            while runner.running:
                events = pygame.event.get()
                kept = [e for e in events if e.type != pygame.KEYDOWN or e.key != pygame.K_F10]
                if len(kept) < len(events):
                    self._reload(carry=False)
                try:
                    self._look()
                    self._ticks_since += runner.frame(kept)
                except Exception as error:
                    if runner.halted:  # no system ran, so the fault is not the game's
                        raise
                    self._pause_on_error(runner, error)

    def step(self, ticks: int, advance: Callable[[], object]) -> None:
        """Play without a window, flat out. Nobody may be there, so an error ends the run."""
        for _ in range(ticks):
            self._look()
            self.game.step(draw=True)
            advance()
            if self.game.resource(Loop).quitting:
                break

    def _open_window(self) -> Window:
        return self.game._open_window()  # handing over its own method would keep the game alive

    def _look(self) -> None:
        runner = self._runner
        if self._carried and self._ticks_since >= _PROBATION * self.game.tick_rate:
            self._carried = None
        if time.monotonic() < self._due:
            return
        cured = self._refused_with is not None and self._refused_with != self._folder_stamps()
        if self._sources.changed() or cured:
            self._reload(carry=True)
        elif self._assets.look() and runner:
            if runner.halted:  # the fault may have been in that file
                self._reload(carry=True)
            elif runner.paused:
                runner.redraw()
        self._due = time.monotonic() + asset_reload.INTERVAL

    def _folder_stamps(self) -> dict[Path, Stamp]:
        root = self.game.resource(AssetStore).folder.root
        return {path: stamp(path) for path, _ in walk(root)} if root else {}

    def _reload(self, *, carry: bool) -> None:
        runner, transferred, self._refused_with = self._runner, None, None
        try:
            if carry and self._checkpoint:  # only now, so that F3 could show the tick as it failed
                self._checkpoint.undo()
            with self._sources.reimported() as module:
                game = self._build(module)
                if carry:
                    spoilt = runner and runner.halted and self._carried
                    transferred = spoilt or state_transfer.pack(self.game)
                    state_transfer.unpack(transferred, game)
                    game.resource(Maps)._spawned.inherit(self.game.resource(Maps)._spawned)
                game.screenshot()  # a trial of its drawing, and a picture to show if it is paused
        except (Exception, SystemExit) as error:
            words = f"Kept the old code: {self._error_summary(error)}"
            if isinstance(error, TickworkError | OSError):
                self._refused_with = self._folder_stamps()
            if runner and runner.halted:
                words += f"\n{_CURE}"
            elif runner and isinstance(error, SaveError):
                words += "\nF10 starts the new code afresh."
            self._report(words, fault=True)
            return
        self.game, self._assets = game, asset_reload.AssetWatcher(game, asset_reload.say)
        self._carried, self._ticks_since = transferred if runner else None, 0
        if runner:
            options = game._options
            runner.window.refit(game.title, options.size, pixel_art=options.pixel_art)
            self._checkpoint = Checkpoint(game)
            runner.take(game._resources)
            runner.halted = False
        self._report("Reloaded the code." if carry else "Started the code afresh.", fault=False)

    def _pause_on_error(self, runner: Runner, error: Exception) -> None:
        runner.halted = True
        if isinstance(error, TickworkError | OSError):
            self._refused_with = self._folder_stamps()
        stack = error.__traceback__
        while stack and stack.tb_frame.f_globals.get("__name__", "").startswith("tickwork."):
            stack = stack.tb_next
        traceback.print_exception(type(error), error, stack, file=sys.stderr)
        self._report(f"Halted: {self._error_summary(error)}\n{_CURE}", fault=True)

    def _error_summary(self, error: BaseException) -> str:
        """One line, with the game's own file and line where there is one."""
        if isinstance(error, TickworkError):
            what = str(error)
        elif isinstance(error, SystemExit):
            what = "it called sys.exit"
        else:
            detail = error.msg if isinstance(error, SyntaxError) else str(error)
            what = f"{type(error).__name__}: {detail}".removesuffix(": ")
        if notes := getattr(error, "__notes__", None):
            what += f" ({'; '.join(notes)})"
        place = self._sources.place_of(error)
        return " ".join((f"{place}: {what}" if place else what).splitlines())

    def _report(self, words: str, *, fault: bool) -> None:
        asset_reload.say(words)
        if self._runner:
            self._runner.debugger.announce(words, fault=fault)
