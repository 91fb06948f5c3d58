"""When the player's hands are on something other than the world."""

from tickwork.components import Choices, Cutscene, TextBox
from tickwork.components.story.cutscene import is_aside
from tickwork.ecs.table import Table


def input_blocked(table: Table) -> bool:
    """Whether a text box, a list of choices or a cutscene has the player's input."""
    scenes, boxes = table.select(Cutscene), table.select(TextBox)
    if not (scenes.count or boxes.count):
        return bool(table.select(Choices).count)
    return (
        bool(table.select(Choices).count)
        or any(table.fetch(each, Cutscene).modal for each in scenes.ids.tolist())
        or not all(is_aside(table, each) for each in boxes.ids.tolist())
    )
