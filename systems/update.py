"""Update: the last of the three systems that make the picture."""

from tickwork.ecs.schedule import Stage
from tickwork.render.renderer import Renderer


class Update(Stage):
    """Copies the repainted places to the window."""

    _draws = True

    def process(self, renderer: Renderer) -> None:
        """Run for one frame."""
        renderer.update()
