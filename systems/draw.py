"""Draw: the second of the three systems that make the picture."""

from tickwork.ecs.schedule import Stage
from tickwork.render.renderer import Renderer


class Draw(Stage):
    """Repaints what touches the erased places. A system placed after it may use `Canvas`."""

    _draws = True

    def process(self, renderer: Renderer) -> None:
        """Run for one frame."""
        renderer.draw()
