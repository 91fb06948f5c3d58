"""Which text box or menu has the player's attention.

What it will act on is consumed at the start of the tick, and acted on after the game's systems.
"""

from tickwork.components import Choices, TextBox
from tickwork.ecs.resources import Resources
from tickwork.ecs.table import Table
from tickwork.systems.story.choices import claim_for_choices, work_choices
from tickwork.systems.story.text_boxes import claim_for_text_box, read_text_box


def claim_for_boxes(table: Table, resources: Resources) -> None:
    """Keep from the game the input that the foremost is about to take."""
    if (entity := foremost(table)) is not None:
        claim = claim_for_text_box if table.find(entity, TextBox) else claim_for_choices
        claim(table, entity, resources)


def work_boxes(table: Table, resources: Resources) -> None:
    """Give this tick's input to the foremost."""
    if (entity := foremost(table)) is not None:
        work = read_text_box if table.find(entity, TextBox) else work_choices
        work(table, entity, resources)


def foremost(table: Table) -> int | None:
    """The entity with the oldest text box, or else the newest choices."""
    if (boxes := table.select(TextBox)).count:
        return int(boxes.ids[0])
    menus = table.select(Choices)
    return int(menus.ids[-1]) if menus.count else None
