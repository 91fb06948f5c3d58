"""Lines on the GPU: each cell is one more quad, so they share the sprites' draw calls."""

import numpy as np

from tickwork.components.sprite import ADD, MULTIPLY
from tickwork.ecs.pool import Ids
from tickwork.kernels.instance import ADDS, CELL, CLIPPED, LINE, MULTIPLIES, SHAPED
from tickwork.render.camera import View
from tickwork.render.gpu.instances import Instances
from tickwork.render.line_cells import cells_of
from tickwork.render.lines import Lines


def pack_lines(lines: Lines, view: View, instances: Instances, smooth: bool) -> tuple[slice, Ids]:
    """Add an instance for each cell in view. Returns their place, and the rank of each."""
    cells = cells_of(lines, view, CELL, smooth=smooth)
    records, count = lines.lines.take(cells.line), len(cells.line)
    core, shape, extra, depths, levels, _ = instances.room(count)
    core.view(np.float32)[:, :2] = np.column_stack([cells.left, cells.top]) + CELL / 2
    flags, blend = LINE | SHAPED, records["blend"]
    if lines.clip is not None:
        flags |= CLIPPED
        extra.view(np.uint16)[:, 4:] = lines.clip.take(cells.line, axis=1).T.clip(0, 0xFFFF)
    core[:, 2] = flags | (blend == ADD) * ADDS | (blend == MULTIPLY) * MULTIPLIES
    core.view(np.uint8)[:, 12:15], core.view(np.uint8)[:, 15] = records["colour"], 255
    first = instances.add_segments(cells.segments, cells.members)
    shape[:, 0], shape[:, 1] = cells.starts[:-1] + first, cells.starts[1:] + first
    depths[:], levels[:] = records["z"], records["y"]
    return instances.added(count, int(np.bitwise_or.reduce(core[:, 2]))), records["rank"]
