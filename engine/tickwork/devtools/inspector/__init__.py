"""The inspector, on F3 and F2. It only reads the game, and is imported at the first press."""

from typing import TYPE_CHECKING

import pygame

from tickwork.app.debugger import Debugger, DebuggerHook
from tickwork.app.loop import Loop
from tickwork.ecs.resources import Resources
from tickwork.plugin.options import Options
from tickwork.plugin.protocols import GameLike

if TYPE_CHECKING:
    from tickwork.platform.window import Window


def inspector_plugin(game: GameLike) -> None:
    """Offer the inspector. Without its keys, it still shows the messages of `--watch`."""
    keys = (pygame.K_F2, pygame.K_F3) if game.resource(Options).inspector else ()
    game.resource(Loop).debugger = DebuggerHook(keys, _open)


def _open(resources: Resources, window: "Window") -> Debugger:
    from tickwork.devtools.inspector.inspector import Inspector

    return Inspector(resources, window)
