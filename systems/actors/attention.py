"""When the player's hands are on something other than the world."""

from tickwork import components
from tickwork.ecs.table import Table


def hands_busy(table: Table) -> bool:
    """Whether a text box, a list of choices or a cutscene has the player's input."""
    kinds = (getattr(components, name, None) for name in ("TextBox", "Choices", "Cutscene"))
    return any(table.select(kind).count for kind in kinds if kind)
