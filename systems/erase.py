"""Erase: the first of the three systems that make the picture."""

from tickwork.ecs.schedule import Stage
from tickwork.render.renderer import Renderer


class Erase(Stage):
    """Prepares turned and scaled pictures, finds what changed, and restores the backdrop there."""

    _draws = True

    def process(self, renderer: Renderer) -> None:
        """Run for one frame."""
        renderer.erase()
