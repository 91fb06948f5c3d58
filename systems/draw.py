"""Draw: the second of the three systems that make the picture."""

from tickwork.ecs.schedule import Stage
from tickwork.ecs.table import Table
from tickwork.render.software.renderer import Renderer
from tickwork.systems.story.boxes import paint_boxes
from tickwork.systems.story.stagehand import Stagehand


class Draw(Stage):
    """Repaints what touches the erased places. A system placed after it may use `Canvas`."""

    _draws = True

    def process(self, renderer: Renderer, table: Table, hand: Stagehand) -> None:
        """Run for one frame."""
        renderer.draw()
        paint_boxes(table, hand)
