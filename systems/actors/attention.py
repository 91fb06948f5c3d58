"""When the player's hands are on something other than the world."""

from tickwork.components import Choices, Cutscene, TextBox
from tickwork.ecs.table import Table


def hands_busy(table: Table) -> bool:
    """Whether a text box, a list of choices or a cutscene has the player's input."""
    return any(table.select(kind).count for kind in (TextBox, Choices, Cutscene))
