"""Which text box or menu has the player's attention.

What it will act on is consumed at the start of the tick, and acted on after the game's systems.
"""

from tickwork.components import Choices, TextBox
from tickwork.ecs.resources import Resources
from tickwork.ecs.table import Table
from tickwork.systems.story.choices import claim_for_choices, work_choices
from tickwork.systems.story.text_boxes import Covered, claim_for_text_box, read_text_box
from tickwork.systems.ui.screen import has_dialog


def claim_for_boxes(table: Table, resources: Resources) -> None:
    """Keep from the game the input that the foremost is about to take."""
    if (entity := foremost(table)) is None:
        return
    # The press that closes a dialog must not go on to the box.
    table.cache(Covered).at_start = covered = has_dialog(table)
    if table.find(entity, TextBox):
        if not covered:
            claim_for_text_box(table, entity, resources)
    elif covered:
        table.fetch(entity, Choices).pointer = None
    else:
        claim_for_choices(table, entity, resources)


def work_boxes(table: Table, resources: Resources) -> None:
    """Give this tick's input to the foremost, unless it is waiting behind a dialog."""
    if (entity := foremost(table)) is not None and not has_dialog(table):
        work = read_text_box if table.find(entity, TextBox) else work_choices
        work(table, entity, resources)


def foremost(table: Table) -> int | None:
    """The entity with the oldest text box, or else the newest choices."""
    if (boxes := table.select(TextBox)).count:
        return int(boxes.ids[0])
    menus = table.select(Choices)
    return int(menus.ids[-1]) if menus.count else None
