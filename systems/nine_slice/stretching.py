"""Giving a nine-slice sprite's size to all that goes by `Sprite.stretch`."""

from tickwork.components import NineSlice, Sprite
from tickwork.content.frame_table import FrameTable
from tickwork.ecs.table import Table


def stretch_nine_slices(table: Table, frame_table: FrameTable) -> None:
    """Stretch each frame to its `NineSlice`."""
    if not (selection := table.select(NineSlice, Sprite)).count:
        return
    rows, sprites = selection.ordered, table.data(Sprite)
    frames = frame_table.numbers(sprites.take(rows), selection.ids)
    sizes, stretch = table.data(NineSlice).take(rows), sprites["stretch"]
    stretch[rows, 0] = sizes["width"] / frame_table.width.take(frames)
    stretch[rows, 1] = sizes["height"] / frame_table.height.take(frames)
