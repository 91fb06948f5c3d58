"""The ground that `Swept` outlines have covered, as more pieces.

A convex piece that moves in a line covers itself at both ends, and the parallelogram between its
two sides.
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
    """The pairs that overlap anywhere on their paths, in the order that they met."""
    long_a, of_a = _with_paths(table, a)
    long_b, of_b = (long_a, of_a) if a is b else _with_paths(table, b)
    i, j = near(long_a, long_b)
    one, two = table.pool.entity[long_a.row[i]], table.pool.entity[long_b.row[j]]
    at = (one < two if a is b else one != two).nonzero()[0]
    if len(at):
        at = at[gaps(long_a, i[at], long_b, j[at]) < -HAIR]
    one, two = one[at], two[at]
    if len(at) < 2:
        return one, two
    order = np.lexsort((two, one, _moments(table, a, of_a[i[at]], b, of_b[j[at]])))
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


def _with_paths(table: Table, pieces: Pieces) -> tuple[Pieces, Rows]:
    """The same pieces, followed by those of their paths; and the piece that each is of."""
    moved, every = _travel(table, pieces.row), np.arange(len(pieces.row))
    if not len(at := ((length := np.hypot(*moved)) > _STILL).nonzero()[0]):
        return pieces, every
    moved, place = moved[:, at], np.array([pieces.x[at], pieces.y[at]])
    across = np.array([-moved[1], moved[0]]) / length[at]
    left, right = _furthest(pieces, at, -across), _furthest(pieces, at, across)
    middle = (left + right - moved) / 2
    corners = np.array([left - moved, left, right, right - moved]) - middle
    half = np.abs(corners).max(axis=0)
    quad = len(pieces.quads) + np.arange(len(at))
    rows, upright = pieces.row[at], np.zeros(len(at))
    starts = rows, *(place - moved), *(column[at] for column in pieces[3:-1])
    paths = rows, *(place + middle), *half, upright, *half, quad
    columns = map(np.concatenate, zip(pieces[:-1], starts, paths, strict=True))
    quads = np.concatenate([pieces.quads, (corners / half).transpose(2, 0, 1)])
    return Pieces._make([*columns, quads]), np.concatenate([every, at, at])


def _moments(table: Table, a: Pieces, i: Rows, b: Pieces, j: Rows) -> Floats:
    """For pairs that meet, the share of the tick at which one's front came level with the other."""
    closing = _travel(table, a.row[i]) - _travel(table, b.row[j])
    length = np.hypot(*closing)
    way = closing / np.maximum(length, _STILL)
    front = _furthest(a, i, way) + np.array([a.x[i], a.y[i]])
    face = _furthest(b, j, -way) + np.array([b.x[j], b.y[j]])
    beyond = ((front - face) * way).sum(axis=0)
    shares: Floats = np.clip(1 - beyond / np.maximum(length, _STILL), 0, 1)
    return shares.round(9)  # so that a tie goes by ids, whatever the last bits of a sine


def _furthest(pieces: Pieces, at: Rows, way: Floats) -> Floats:
    """From each one's centre, its furthest point in a direction."""
    x, y = pieces.corners(at)
    best, each = (x * way[0] + y * way[1]).argmax(axis=0), np.arange(len(at))
    corner = [x[best, each], y[best, each]]
    return np.where(pieces.quad[at] == CIRCLE, way * pieces.half_w[at], corner)
