"""Draw: the second of the three systems that make the picture."""

from tickwork.ecs.schedule import Stage
from tickwork.plugin.rules import Rules
from tickwork.render.renderer import Renderer


class Draw(Stage):
    """Repaints what touches the erased places. A system placed after it may use `Canvas`."""

    _draws = True

    def process(self, renderer: Renderer, rules: Rules) -> None:
        """Run for one frame."""
        renderer.draw()
        rules.run[Draw]()
