"""Which text box or menu has the player's attention. The rest loads only when one does."""

from tickwork.components import Choices, TextBox
from tickwork.content.asset_store import AssetStore
from tickwork.content.story import Story, labels_of, line_of
from tickwork.ecs.table import Table
from tickwork.render.canvas import Canvas
from tickwork.systems.story.stagehand import Stagehand


def foremost(table: Table) -> int | None:
    """The entity with the oldest text box, or else the newest choices."""
    if (boxes := table.select(TextBox)).count:
        return int(boxes.ids[0])
    menus = table.select(Choices)
    return int(menus.ids[-1]) if menus.count else None


def work_boxes(table: Table, hand: Stagehand) -> None:
    """Give this tick's input to the foremost."""
    if (entity := foremost(table)) is not None:
        from tickwork.systems.story.choices import work_choices
        from tickwork.systems.story.text_boxes import read_text_box

        (read_text_box if table.find(entity, TextBox) else work_choices)(table, entity, hand)


def paint_boxes(table: Table, hand: Stagehand) -> None:
    """Paint the foremost."""
    if (entity := foremost(table)) is not None:
        from tickwork.render.boxes import BoxPainter

        resources, style = hand.resources, hand.style(table, entity)
        painter = BoxPainter(resources[Canvas], resources[AssetStore], style, hand.page)
        if box := table.find(entity, TextBox):
            painter.text_box(box, line_of(resources[Story], box)[0])
        else:
            choices = table.find(entity, Choices)
            painter.choices(choices, labels_of(resources[Story], choices))
