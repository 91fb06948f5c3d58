"""Drag and drop."""

from functools import partial

from tickwork.components import Draggable, Dragged, DragJoint
from tickwork.content.frame_table import FrameTable
from tickwork.plugin.options import Options
from tickwork.plugin.protocols import GameLike
from tickwork.plugin.rules import Rules


def dragging(game: GameLike) -> None:
    """The plugin for `Draggable`."""
    rules, kinds = game.resource(Rules), (Draggable, Dragged, DragJoint)

    @rules.on_first(*kinds)
    def load() -> None:
        from tickwork.systems.actors.picking import Picker
        from tickwork.systems.dragging.gestures import drag_entities

        picker = Picker(game.resource(FrameTable), y_sort=game.resource(Options).y_sort)
        rules.add(partial(drag_entities, picker), needs=kinds)
