"""The window of `render_mode="human"`. It shows the game, and gives it no input."""

import pygame

from tickwork.app.game import Game
from tickwork.app.loop import Loop
from tickwork.app.renderers import RendererChoice
from tickwork.ecs.schedule import Schedule
from tickwork.platform.pacer import Pacer


class Viewer:
    """Shows each tick at the game's own pace, until someone closes it."""

    def __init__(self, game: Game) -> None:
        game.renderer = game.renderer  # a window must not change the pixels that the agent sees
        self._game = game
        self._window = game.resource(RendererChoice).open_window(fullscreen=False)
        self._pacer = Pacer(game.tick_rate, game.tick_rate)
        self.open = True
        self.show(game)

    def show(self, game: Game) -> None:
        """Draw this game as it is now, and from now on."""
        if game is not self._game:
            self._game.resource(RendererChoice).attach(None)
            self._game, game.renderer = game, game.renderer
        game.resource(RendererChoice).attach(self._window)
        game.resource(Loop).draw(game.resource(Schedule).picture)
        self.finish_frame()

    def finish_frame(self) -> None:
        """Put the frame on the screen, answer the window's events and wait for the next."""
        if not self.open:
            return
        self._window.finish()
        events = pygame.event.get()
        for event in events:
            self._window.handle(event)
        if any(event.type == pygame.QUIT for event in events):
            self.close()
        else:
            self._pacer.wait()

    def close(self) -> None:
        """Close the window."""
        if self.open:
            self.open = False
            self._game.resource(RendererChoice).attach(None)
            self._window.close()
