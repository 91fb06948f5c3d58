"""The rule for Offscreen."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.clock.time import Step
from tickwork.components import (
    Attached,
    AxisLock,
    Body,
    Group,
    Offscreen,
    Overlay,
    Position,
    Sprite,
    Swept,
    Velocity,
    Viewport,
)
from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.components.graphics.groups import group_scales, groups, in_layer
from tickwork.components.graphics.viewpoint import enclosing, pose
from tickwork.components.graphics.viewport import players_views
from tickwork.components.sprite import scales
from tickwork.content.frame_table import DISC, POLYGON, FrameTable
from tickwork.content.primitive import Primitive
from tickwork.core.arrays import Floats, any_of, runs
from tickwork.core.checks import Area
from tickwork.ecs.interning import code_of, text_of
from tickwork.ecs.pool import Records, Rows
from tickwork.ecs.selection import Selection
from tickwork.ecs.table import Table
from tickwork.kernels import Kernels
from tickwork.physics.solve.solver import Solver
from tickwork.render.camera import Camera
from tickwork.systems.attachments.following import follow_parents
from tickwork.systems.edges.few import FEW, hold_few
from tickwork.systems.motion.velocity import Locks, locked_axes
from tickwork.systems.timers.expiry import expire

_KILL, _WRAP, _BOUNCE, _STOP = map(code_of, ("kill", "wrap", "bounce", "stop"))
_PLAIN, _ODD = (Offscreen, Position, Velocity, Sprite), (Attached, AxisLock, Group, Overlay)
_NO_ROWS: Rows = np.zeros(0, np.intp)


def meet_edges(
    table: Table,
    camera: Camera,
    frame_table: FrameTable,
    solver: Solver,
    kernels: Kernels,
    step: Step,
) -> None:
    """Kill, wrap, bounce or stop whatever has reached its edge."""
    if plain := table.derived(_few_and_plain):
        frame_table.refresh()
        rest, gone = hold_few(table, plain, camera.view, frame_table, free=True)
        if rest or (gone and _shows_more(table, camera)):
            _finish(table, np.array(rest or gone), camera, frame_table, solver.locks, step)
        elif gone:
            _kill(table, np.array(gone), step)
        return
    if children := table.select(Attached, Offscreen).count:
        follow_parents(table)  # or a child would be judged where it was a step ago
        children = table.select(Attached, Offscreen).count
    left, locks = table.select(Offscreen, Position).count, solver.locks
    if not left:
        return
    frame_table.refresh()
    # The quick ways know only a sprite's own flips and size.
    found = groups(table) if children or table.select(Group, Offscreen).count else None
    for overlay, drawn in (False, True), (False, False), (True, True), (True, False):
        need, without = ((Sprite,), ()) if drawn else ((), (Sprite,))
        selection = in_layer(table, found, overlay, Offscreen, *need, without=without)
        if selection.count:
            view = (0, 0, *camera._size) if overlay else camera.view
            if found:
                rows = selection.rows
            elif drawn and (kernels.compiled or selection.count <= FEW) and not children:
                usual = in_layer(
                    table, None, overlay, Offscreen, Velocity, Sprite, without=(AxisLock,)
                )
                simple = usual.count == selection.count
                rows = _hold(table, selection, view, frame_table, kernels, simple)
            else:
                rows = _near(table, selection, view, frame_table) if drawn else selection.rows
            if len(rows):
                within = view if overlay else camera
                _finish(table, rows, within, frame_table if drawn else None, locks, step)
            if not (left := left - selection.count):
                return


def _few_and_plain(table: Table) -> Selection | None:
    """All that have the rule, if they are a few moving sprites with nothing else to allow for."""
    plain = table.select(*_PLAIN, without=_ODD)
    return plain if FEW >= plain.count == table.select(Offscreen, Position).count else None


def _kill(table: Table, rows: Rows, step: Step) -> None:
    """Kill those that have left. One that may have hit something on its way waits to be seen."""
    if step.parts > 1:
        rows = expire(table, rows, Body, Swept)
    elif (swept := table.select(Swept)).count:
        fast = table.within(swept, rows)
        rows = np.append(rows[~fast], expire(table, rows[fast], Swept))
    table.kill_rows(rows)


def _finish(
    table: Table,
    rows: Rows,
    within: Camera | Area,
    frame_table: FrameTable | None,
    locks: Locks,
    step: Step,
) -> None:
    view = within.view if isinstance(within, Camera) else within
    gone = _apply(table, rows, view, frame_table, locks)
    if len(gone) and isinstance(within, Camera) and _shows_more(table, within):
        gone = gone[~_in_sight(table, gone, within, frame_table)]
    if len(gone):
        _kill(table, gone, step)


def _shows_more(table: Table, camera: Camera) -> bool:
    """Whether a player may see beyond `camera.view`."""
    return bool(camera.angle) or table.present((Viewport,))


def _in_sight(
    table: Table, rows: Rows, camera: Camera, frame_table: FrameTable | None
) -> NDArray[np.bool_]:
    """Which have no `area`, and may show in the corner of a turned view or to another player."""
    p, (low, high) = table.pool.column(Position).floats[rows, :2], _extent(table, rows, frame_table)
    seen = np.zeros(len(rows), np.bool_)
    for x, y, zoom, angle, rect in map(pose, players_views(table, camera)):
        away, reach = p - (x, y), np.array(enclosing(*rect[2:], angle)) / zoom / 2
        seen |= ((away + high > -reach) & (away + low < reach)).all(axis=1)
    seen &= table.data(Offscreen)["area"][rows, 2] < 0
    return seen


def _hold(
    table: Table,
    selection: Selection,
    view: Area,
    frame_table: FrameTable,
    kernels: Kernels,
    simple: bool,
) -> Rows:
    """Let a loop settle what it can, and return the rows that it leaves."""
    if selection.count <= FEW:
        left, gone = hold_few(table, selection, view, frame_table, free=simple)
        return np.array(left + gone) if left or gone else _NO_ROWS
    columns = map(table.data, (Position, Velocity, Sprite, Offscreen))
    sizes = frame_table.width, frame_table.height, frame_table.longest
    pivots = frame_table.aside, frame_table.pivots.view(float)
    frames = frame_table.first, frame_table.count, *sizes, *pivots
    codes = (_BOUNCE, _STOP) if simple else (-1, -1)
    return kernels.filter_rows(
        kernels.compiled.hold_at_edges,
        selection.rows,
        *columns,
        *frames,
        np.array(view, float),
        *codes,
    )


def _near(table: Table, selection: Selection, view: Area, frame_table: FrameTable) -> Rows:
    """A quick choice of rows that includes every one at an edge."""
    at = selection.index
    p, s, area = table.data(Position), table.data(Sprite), table.data(Offscreen)["area"]
    reach = frame_table.longest.take(s["image"][at])
    if np.count_nonzero(reach) < len(reach):
        return selection.rows
    if frame_table.pivoted_loads:
        reach += 2 * frame_table.aside.take(s["image"][at])  # `far` is at least a half
    # A column at a time: NumPy is slow over a short last axis.
    anchors = np.concatenate([s["anchor"][at, 0], s["anchor"][at, 1]])
    far = max(anchors.max(), 1 - anchors.min()) * (1.5 if np.count_nonzero(p["angle"][at]) else 1)
    stretch = np.maximum(s["stretch"][at, 0], s["stretch"][at, 1])
    reach = np.abs(reach * s["scale"][at] * stretch) * far + 1e-6
    sides: Any = view
    if np.count_nonzero(own := area[at, 2] >= 0):
        sides = [np.where(own, area[at, side], view[side]) for side in range(4)]
    x, y = p["x"][at] - sides[0], p["y"][at] - sides[1]
    gap = np.minimum(np.minimum(x, sides[2] - x), np.minimum(y, sides[3] - y))
    return selection.rows.compress(~(gap > reach))


def _extent(table: Table, rows: Rows, frame_table: FrameTable | None) -> tuple[Floats, Floats]:
    """The least and greatest x and y of each, from its position, as (n, 2) arrays."""
    if frame_table is None:
        return np.zeros((len(rows), 2)), np.zeros((len(rows), 2))
    s = hierarchy(table, Offscreen).sprites(rows)
    if (factors := group_scales(table, rows)) is not None:
        s["scale"] *= factors
    frames = frame_table.numbers(s, table.pool.entity.take(rows))
    frame_table.apply_pivots(s)
    size = np.stack([frame_table.width.take(frames), frame_table.height.take(frames)], 1)
    size *= np.stack(scales(s), 1)
    centre, half = (0.5 - s["anchor"]) * size, size / 2
    np.negative(centre, out=centre, where=np.stack([s["flip_x"], s["flip_y"]], 1))
    angle = table.data(Position)["angle"][rows]
    if not any_of(angle):
        return centre - half, centre + half
    cos, sin = np.cos(radians := np.radians(angle)[:, None]), np.sin(radians)
    centre = centre * cos + centre[:, ::-1] * sin * (-1, 1)
    form = frame_table.form.take(s["image"])
    along, across = half * np.abs(cos), half[:, ::-1] * np.abs(sin)
    oval = np.where(half == half[:, ::-1], half, np.sqrt(along * along + across * across))
    high = np.where(form[:, None] == DISC, oval, along + across)
    low = -high
    # An upright polygon fills its frame to within a pixel, and the compiled twin goes by that.
    if len(at := ((form == POLYGON) & (angle != 0)).nonzero()[0]):
        low[at], high[at] = _round_polygons(s.take(at), cos[at], sin[at])
    return centre + low, centre + high


def _round_polygons(s: Records, cos: Floats, sin: Floats) -> tuple[Floats, Floats]:
    """The least and greatest x and y of turned polygons' corners, from their frames' centres."""
    codes, which = np.unique(s["image"], return_inverse=True)
    figures = (Primitive.named(text_of(code)) for code in codes.tolist())
    rings = [figure.corners for figure in figures if figure]
    lengths = np.array(list(map(len, rings)))
    counts = lengths[which]
    owner, at = runs((lengths.cumsum() - lengths)[which], counts)
    stretch = np.where(np.stack([s["flip_x"], s["flip_y"]], 1), -1, 1) * np.stack(scales(s), 1)
    corners = np.concatenate(rings)[at] * stretch[owner]
    corners = corners * cos[owner] + corners[:, ::-1] * sin[owner] * (-1, 1)
    starts = counts.cumsum() - counts
    return np.minimum.reduceat(corners, starts), np.maximum.reduceat(corners, starts)


def _apply(
    table: Table, rows: Rows, view: Area, frame_table: FrameTable | None, locks: Locks
) -> Rows:
    """Returns the rows that are to be killed."""
    column = table.pool.column(Position)
    positions = column.floats
    rules = table.data(Offscreen).take(rows)
    area = np.where(rules["area"][:, 2:3] < 0, view, rules["area"])
    start, end = area[:, :2], area[:, :2] + area[:, 2:]
    low, high = _extent(table, rows, frame_table)
    p = positions[rows, :2]
    before, beyond = p + low <= start, p + high >= end
    if not any_of(before | beyond):
        return rows[:0]
    velocities = table.pool.column(Velocity).floats
    moves = table.within(table.select(Velocity), rows)
    v = np.where(moves[:, None], velocities[rows, :2], 0)
    before &= v <= 0  # something outside and heading in is left alone
    beyond &= (v >= 0) & ~before
    rule = rules["rule"][:, None]
    held = (before | beyond) & ((rule == _BOUNCE) | (rule == _STOP))
    wraps = ((before & (p + high < start)) | (beyond & (p + low > end))) & (rule == _WRAP)
    gone = before & (p + high <= start) & (p + low < start)
    gone |= beyond & (p + low >= end) & (p + high > end)
    free = ~locked_axes(table, rows, locks)[:, :2]
    held &= free
    wraps &= free
    if any_of(wraps):
        lap = np.maximum(area[:, 2:] + high - low, 1e-9)
        p = np.where(wraps, start - high + (p - (start - high)) % lap, p)
        column.teleported(rows[wraps.any(axis=1)])
    positions[rows, :2] = np.where(held, np.where(before, start - low, end - high), p)
    velocities[rows[moves], :2] = np.where(held, np.where(rule == _BOUNCE, 0.0 - v, 0), v)[moves]
    return rows.compress((gone & (rule == _KILL)).any(axis=1))
