"""What a tool that shows over a game's window offers to the runner."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, Protocol

import pygame

from tickwork.ecs.resources import Resources

if TYPE_CHECKING:
    from tickwork.platform.window import Window


class Debugger(Protocol):
    """It takes its share of the window's events, may pause the game, and finishes each frame."""

    @property
    def paused(self) -> bool:
        """Whether the game should stand still."""

    def take_step(self) -> bool:
        """Whether a paused game should run one tick now."""

    def handle(self, event: pygame.event.Event) -> bool:
        """Act on an event, and say whether to keep it from the game."""

    def show(self, ticks: int) -> None:
        """Finish a frame that ran this many ticks."""

    def announce(self, words: str, *, fault: bool) -> None:
        """Show a message over the game."""

    def enter(self, resources: Resources) -> None:
        """Turn to another game."""

    def leave(self) -> None:
        """Let go of the present one."""


class DebuggerHook(NamedTuple):
    """How a debugger is opened."""

    keys: tuple[int, ...]
    """The pygame keys that open it."""
    open: Callable[[Resources, "Window"], Debugger]
