"""Draw: the second of the three systems that make the picture."""

from tickwork.display.renderer import Renderer
from tickwork.ecs.schedule import Stage


class Draw(Stage):
    """Repaints what touches the erased places. A system placed after it may use `Canvas`."""

    draws = True

    def process(self, renderer: Renderer) -> None:
        """Run for one frame."""
        renderer.draw()
