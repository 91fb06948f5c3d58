"""Which text box or menu has the player's attention."""

from tickwork.components import BoxStyle, Choices, TextBox
from tickwork.content.asset_store import AssetStore
from tickwork.content.story import Story, labels_of, line_of
from tickwork.ecs.resources import Resources
from tickwork.ecs.table import Table
from tickwork.plugin.protocols import GameLike
from tickwork.render.boxes import BoxPainter
from tickwork.render.canvas import Canvas
from tickwork.systems.story.choices import work_choices
from tickwork.systems.story.text_boxes import read_text_box


def work_boxes(table: Table, resources: Resources) -> None:
    """Give this tick's input to the foremost."""
    if (entity := _foremost(table)) is None:
        return
    if table.find(entity, TextBox):
        read_text_box(table, entity, resources, _style(table, entity, resources))
    else:
        work_choices(table, entity, resources, _style(table, entity, resources))


def paint_boxes(table: Table, resources: Resources, game: GameLike) -> None:
    """Paint the foremost."""
    if (entity := _foremost(table)) is not None:
        style = _style(table, entity, resources)
        painter = BoxPainter(resources[Canvas], resources[AssetStore], style, game.size)
        if box := table.find(entity, TextBox):
            painter.text_box(box, line_of(resources[Story], box)[0])
        else:
            choices = table.find(entity, Choices)
            painter.choices(choices, labels_of(resources[Story], choices))


def _foremost(table: Table) -> int | None:
    """The entity with the oldest text box, or else the newest choices."""
    if (boxes := table.select(TextBox)).count:
        return int(boxes.ids[0])
    menus = table.select(Choices)
    return int(menus.ids[-1]) if menus.count else None


def _style(table: Table, entity: int, resources: Resources) -> BoxStyle:
    """An entity's own style, or else the game's."""
    return table.find(entity, BoxStyle) or resources.get(BoxStyle) or BoxStyle()
