"""Erase: the first of the three systems that make the picture."""

from tickwork.display.renderer import Renderer
from tickwork.ecs.schedule import Stage


class Erase(Stage):
    """Finds what changed since the last picture, and restores the backdrop there."""

    _draws = True

    def process(self, renderer: Renderer) -> None:
        """Run for one frame."""
        renderer.erase()
