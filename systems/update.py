"""Update: the last of the three systems that make the picture."""

from tickwork.display.renderer import Renderer
from tickwork.ecs.schedule import Stage


class Update(Stage):
    """Copies the repainted places to the window."""

    _draws = True

    def process(self, renderer: Renderer) -> None:
        """Run for one frame."""
        renderer.update()
