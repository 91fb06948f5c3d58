"""From the stamped marks of trees to a batch, and that batch moved with its entities."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tickwork.components import Attached, Position, Sprite
from tickwork.components.graphics.groups import FAR
from tickwork.components.ui.painter import Mark
from tickwork.core.arrays import Floats
from tickwork.core.checks import Point
from tickwork.ecs.pool import Rows
from tickwork.kernels.layout import RANK_BITS
from tickwork.render.batch import Batch
from tickwork.render.scene import Layer
from tickwork.systems.ui.node import Node
from tickwork.systems.ui.pictures import Key
from tickwork.systems.ui.tree import EVERYWHERE, Tree

MARK_BITS = 8
"""Of a rank, for the order of one node's marks."""


class Stamped(NamedTuple):
    """A node's marks."""

    marks: list[Mark]
    terms: tuple[object, ...]
    keys: list[Key]
    rows: Floats


class Part(NamedTuple):
    """A tree's marks, and a row about the node of each."""

    terms: tuple[object, ...]
    stamped: dict[Node, Stamped]
    rows: Floats
    nodes: Floats


class Made(NamedTuple):
    """A batch, and what it takes to move its rows with their entities."""

    batch: Batch
    owners: Rows | None
    """Each one's entity, if they may be in a group."""
    roots: Rows | None
    """Each one's root, or -1 where that is anchored; None if all are."""
    from_owner: Floats
    from_root: Floats
    of_scrolls: Rows
    """The marks of the scrolls themselves."""


def part_of(
    layer: Layer, tree: Tree, terms: tuple[object, ...], stamped: dict[Node, Stamped]
) -> Part:
    """The arrays of a tree, which last until it changes."""
    pool_rows, pivot, cropped = layer.table.rows, _pivot(tree), tree.pinned or tree.grouped
    each = [
        (
            *(tree.corner[0] + x, tree.corner[1] + y, *(EVERYWHERE if cropped else clip)),
            *(*tree.corner, bool(node.scroll), tree.owner, node.order, node.entity or tree.owner),
            *(*node.size, *pivot),
            pool_rows[node.entity] if tree.grouped else -1,
            pool_rows[tree.owner] if tree.pinned else -1,
        )
        for node, x, y, clip, _ in tree.shown
        if node in stamped
    ]
    marks = [one.rows for one in stamped.values()]
    nodes = np.array(each).reshape(-1, 18).repeat([len(one) for one in marks], axis=0)
    return Part(terms, stamped, np.concatenate(marks or [np.zeros((0, 17))]), nodes)


def batch_of(layer: Layer, parts: list[tuple[Part, float]], *, grouped: bool) -> Made:
    """One batch for some trees, each at a z."""
    rows = np.concatenate([part.rows for part, _ in parts])
    nodes = np.concatenate([part.nodes for part, _ in parts])
    corner, local = nodes[:, :2], rows[:, 10:12]
    positions, sprites = np.zeros(len(rows), Position._dtype), np.zeros(len(rows), Sprite._dtype)
    positions["x"], positions["y"] = (places := corner + local).T
    positions["z"] = np.repeat([z for _, z in parts], [len(part.rows) for part, _ in parts])
    sprites["frame"], sprites["anchor"], sprites["scale"] = rows[:, 0], rows[:, 1:3], rows[:, 3]
    sprites["stretch"], sprites["tint"], sprites["alpha"] = rows[:, 4:6], rows[:, 6:9], rows[:, 9]
    sprites["visible"] = True
    owner, order, entity, own_row, root_row = nodes[:, [9, 10, 11, 16, 17]].astype(np.int64).T
    ranks = rows[:, 16].astype(np.int64)
    # A group orders its entities itself.
    ranks |= entity << RANK_BITS if grouped else owner << RANK_BITS | (order & 0xFFFF) << MARK_BITS
    batch = Batch(positions, sprites, entity, np.arange(len(rows)), slice(None), numbered=True)
    batch.ranks, batch.crisp = ranks, True
    if layer.overlay and not grouped:  # by row, or the GPU would let nothing come between them
        batch.sort_y, batch.static = np.zeros(len(rows), np.int32), True
    own, outer = rows[:, 12:16] + np.tile(corner, 2), nodes[:, 2:6] + np.tile(nodes[:, 6:8], 2)
    if np.isfinite(outer).any() or (np.abs(rows[:, 12]) < FAR).any():
        near = np.maximum(own[:, :2], outer[:, :2])
        far = np.maximum(np.minimum(own[:, 2:], outer[:, 2:]), near)
        batch.clip = np.floor(np.hstack([near, far]).T + 0.5)
    roots = root_row if root_row.max(initial=-1) >= 0 else None
    from_root = places - nodes[:, 14:16]
    from_owner = np.where((own_row == root_row)[:, None], from_root, local - nodes[:, 12:14] / 2)
    owners = own_row if grouped else None
    return Made(batch, owners, roots, from_owner, from_root, nodes[:, 8].nonzero()[0])


def unclip_scrolls(layer: Layer, batch: Batch, owners: Rows, at: Rows) -> None:
    """A scroll's `ClipRect` is for what it holds. Its own panel has only the clips above it."""
    if len(at) and isinstance(batch.clip, np.ndarray):
        table, rows = layer.table, owners[at]
        links = (table.find(entity, Attached) for entity in table.pool.entity[rows].tolist())
        above = table.rows_of([link.parent if link else 0 for link in links])
        styles = layer.styles(np.where(above < 0, table.pool.top, above))
        batch.clip[:, at] = [[-FAR], [-FAR], [FAR], [FAR]] if styles is None else styles["clip"].T


def _pivot(tree: Tree) -> Point:
    """Where the `Position` of a pinned tree's root is."""
    (x, y), (width, height), (dx, dy) = tree.corner, tree.root.size, tree.shift
    return x + width / 2 - dx, y + height / 2 - dy


def followed(made: Made, layer: Layer) -> Batch:
    """The batch, with what follows a moving, turned or scaled entity put where that now is."""
    batch, leaders, offsets = made.batch, made.roots, made.from_root
    if (owners := made.owners) is not None:
        angles = layer.positions["angle"]
        shared = 0 if leaders is None else np.where(leaders < 0, 0, angles[leaders])
        if (apart := (layer.scales(owners) != 1) | (angles[owners] != shared)).any():
            leaders = np.where(apart, owners, -1 if leaders is None else leaders)
            offsets = np.where(apart[:, None], made.from_owner, offsets)
    if leaders is None:
        return batch
    at = (leaders >= 0).nonzero()[0]
    positions, above, (x, y) = batch.positions.copy(), layer.places(leaders[at]), offsets[at].T
    with np.errstate(invalid="ignore"):  # the back end names these
        cos, sin = np.cos(turn := np.radians(above["angle"])), np.sin(turn)
        positions["x"][at] = above["x"] + x * cos - y * sin
        positions["y"][at] = above["y"] + x * sin + y * cos
    positions["angle"][at] = above["angle"]
    batch = replace(batch, positions=positions, static=False)
    if batch.sort_y is None:  # by the root's y, so that a widget's parts stay in order
        batch.sort_y = np.zeros(len(positions), np.int32)
        batch.sort_y[at] = np.nan_to_num(above["y"]).clip(-2e9, 2e9)
    return batch
