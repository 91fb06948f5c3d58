"""Which `Swept` outlines have met in the last tick, and in what order.

Each pair is seen from its second piece, which then stands where it is now while the first makes the
difference of their moves. A convex piece that moves in a line covers itself at both ends, and the
parallelogram between its two sides.
"""

import numpy as np

from tickwork.components import Body, Hitbox, Swept
from tickwork.components.attachments.hierarchy import having, hierarchy
from tickwork.core.arrays import Floats
from tickwork.ecs.pool import Ids, Rows
from tickwork.ecs.table import Table
from tickwork.physics.broad_phase import HAIR, near
from tickwork.physics.pieces import CIRCLE, Pieces, gaps

_STILL = 1e-6
"""Pixels of movement that are not worth a path."""


def swept_pairs(table: Table, a: Pieces, b: Pieces) -> tuple[Ids, Ids]:
    """The pairs that overlapped at some moment of their moves, in the order that they met."""
    moved_a = _travel(table, a.row)
    moved_b = moved_a if a is b else _travel(table, b.row)
    i, j = near(_covering(a, moved_a), _covering(b, moved_b))
    one, two = table.pool.entity[a.row[i]], table.pool.entity[b.row[j]]
    if not len(at := (one < two if a is b else one != two).nonzero()[0]):
        return one[at], two[at]
    i, j, one, two = i[at], j[at], one[at], two[at]
    closing = moved_a[:, i] - moved_b[:, j]
    paths, pair = _paths(a.take(i), closing)
    overlap = gaps(paths, np.arange(len(pair)), b, j[pair]) < -HAIR
    if len(at := np.unique(pair[overlap])) < 2:
        return one[at], two[at]
    moments = _moments(paths, at, b, j[at], closing[:, at]) * ~overlap[at]
    order = at[np.lexsort((two[at], one[at], moments))]
    pairs = np.stack([one[order], two[order]], axis=1)
    order = order[np.sort(np.unique(pairs.view("V16").ravel(), return_index=True)[1])]
    return one[order], two[order]


def _travel(table: Table, rows: Rows) -> Floats:
    """How far each has come, as a row of x and one of y. That is 0 unless it is swept."""
    moved = np.zeros((2, len(rows)))
    if len(at := having(table, Swept, rows).nonzero()[0]):
        swept = table.data(Swept).take(rows[at])
        p = hierarchy(table, Hitbox, Body).positions(rows[at])
        known = swept["owner"] == table.pool.entity[rows[at]]
        moved[:, at] = np.where(known, [p["x"], p["y"]] - swept["origin"].T, 0)
    return moved


def _covering(pieces: Pieces, moved: Floats) -> Pieces:
    """For the broad phase: each with the upright box round the whole of its path."""
    x, y = moved / 2
    reach_x, reach_y = pieces.reach_x + np.abs(x), pieces.reach_y + np.abs(y)
    return pieces._replace(x=pieces.x - x, y=pieces.y - y, reach_x=reach_x, reach_y=reach_y)


def _paths(pieces: Pieces, moved: Floats) -> tuple[Pieces, Rows]:
    """Every piece where it started, then the rest of the paths; and the piece that each is of."""
    starts = pieces._replace(x=pieces.x - moved[0], y=pieces.y - moved[1])
    every = np.arange(len(pieces.row))
    if not len(at := ((length := np.hypot(*moved)) > _STILL).nonzero()[0]):
        return pieces, every
    moved, ends = moved[:, at], pieces.take(at)
    across = np.array([-moved[1], moved[0]]) / length[at]
    left, right = _furthest(pieces, at, -across), _furthest(pieces, at, across)
    middle = (left + right - moved) / 2
    corners = np.array([left - moved, left, right, right - moved]) - middle
    half = np.abs(corners).max(axis=0)
    quad, upright = len(pieces.quads) + np.arange(len(at)), np.zeros(len(at))
    between = ends.row, ends.x + middle[0], ends.y + middle[1], *half, upright, *half, quad
    columns = map(np.concatenate, zip(starts[:-1], ends[:-1], between, strict=True))
    quads = np.concatenate([pieces.quads, (corners / half).transpose(2, 0, 1)])
    return Pieces._make([*columns, quads]), np.concatenate([every, at, at])


@np.errstate(divide="ignore", invalid="ignore")
def _moments(a: Pieces, i: Rows, b: Pieces, j: Rows, move: Floats) -> Floats:
    """For pairs that start apart, the share of its move at which the first touches the second."""
    (one, radius), (two, other) = _skeletons(a, i), _skeletons(b, j)
    shares: Floats = np.minimum(
        _landing(one, move, two, radius + other), _landing(two, -move, one, radius + other)
    )
    return shares.clip(0, 1).round(9)  # so that a tie goes by ids, whatever the last bits of a sine


def _skeletons(pieces: Pieces, at: Rows) -> tuple[Floats, Floats]:
    """Corners in the world, as (2, 4, n), and radii. A circle's corners are all at its centre."""
    round_ = pieces.quad[at] == CIRCLE
    centres = np.array([pieces.x[at], pieces.y[at]])[:, None]
    return np.array(pieces.corners(at)) * ~round_ + centres, pieces.half_w[at] * round_


def _landing(points: Floats, move: Floats, ring: Floats, radius: Floats) -> Floats:
    """The share of a move at which any of four points first comes within a radius of a ring."""
    (x, y), (dx, dy) = points[:, :, None] - ring[:, None], move
    square, towards = dx * dx + dy * dy, -(x * dx + y * dy)
    on_corner = (towards - np.sqrt(square * radius * radius - (x * dy - y * dx) ** 2)) / square
    side_x, side_y = sides = np.roll(ring, -1, axis=1) - ring
    length = np.hypot(*sides)
    sinking = dy * side_x - dx * side_y
    on_side = (x * side_y - y * side_x - radius * length) / sinking
    along = ((x + dx * on_side) * side_x + (y + dy * on_side) * side_y) / length
    on_side[~((sinking > 0) & (along > -_STILL) & (along < length + _STILL))] = np.inf
    shares = np.concatenate([on_corner, on_side])
    first: Floats = np.where(shares > -_STILL, shares, np.inf).min(axis=(0, 1))
    return first


def _furthest(pieces: Pieces, at: Rows, way: Floats) -> Floats:
    """From each one's centre, its furthest point in a direction."""
    x, y = pieces.corners(at)
    best, each = (x * way[0] + y * way[1]).argmax(axis=0), np.arange(len(at))
    corner = [x[best, each], y[best, each]]
    return np.where(pieces.quad[at] == CIRCLE, way * pieces.half_w[at], corner)
