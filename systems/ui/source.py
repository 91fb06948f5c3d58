"""The source that draws widgets and tooltips."""

from collections.abc import Sequence

from tickwork.components.element import Element
from tickwork.components.ui import Tooltip
from tickwork.render.scene import Shown
from tickwork.systems.ui.drawing import Attention, Trees
from tickwork.systems.ui.screen import screen_of
from tickwork.systems.ui.tooltips import Tooltips
from tickwork.systems.ui.tree import Tree


class Widgets(Trees):
    """A room under another shows no focus and no tooltip."""

    def trees(self, room: Shown, *, current: bool) -> tuple[Sequence[Tree], Attention]:
        if not room.table.present((Element,)):
            return (), (0, 0, 0)
        screen = screen_of(room.table)
        if not current:
            return screen.trees, (0, 0, 0)
        focus, tips = screen.focus, list[Tree]()
        if room.table.present((Tooltip,)):
            if "tooltips" not in screen.memo:
                screen.memo["tooltips"] = Tooltips()
            tips = screen.memo["tooltips"].trees(screen)
        return screen.trees + tips, (focus.entity, focus.hovered, focus.held)
