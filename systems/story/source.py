"""The source that draws the foremost text box or menu."""

from collections.abc import Sequence

from tickwork.components import TextBox
from tickwork.render.scene import Shown
from tickwork.systems.story.boxes import foremost
from tickwork.systems.story.menu_view import menu_view
from tickwork.systems.story.text_box_view import text_box_view
from tickwork.systems.ui.drawing import Attention, Trees
from tickwork.systems.ui.tree import Tree


class Boxes(Trees):
    """Only the current room's shows."""

    def trees(self, room: Shown, *, current: bool) -> tuple[Sequence[Tree], Attention]:
        if not current or (entity := foremost(room.table)) is None:
            return (), (0, 0, 0)
        view = text_box_view if room.table.find(entity, TextBox) else menu_view
        return [view(room.table, entity).tree], (0, 0, 0)
