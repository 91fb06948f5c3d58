"""Trees of widgets as batches of sprites, which are made again only when something changes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tickwork.components import Position, Sprite
from tickwork.components.ui.painter import Mark, Plate
from tickwork.components.values.colour import rgba
from tickwork.core.arrays import Floats
from tickwork.core.checks import Point
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.kernels.layout import RANK_BITS
from tickwork.render.backend import Pass
from tickwork.render.batch import Batch
from tickwork.render.scene import Layer, Scene, Shown, Source
from tickwork.systems.ui.marks import marks_of
from tickwork.systems.ui.node import Node
from tickwork.systems.ui.pictures import Key, Pictures
from tickwork.systems.ui.tree import DIMMED, EVERYWHERE, Tree
from tickwork.systems.ui.tree import Shown as ShownNode

Attention = tuple[int, int, int]
"""The entities that have the focus, are hovered and are held."""

_MARK_BITS = 8
_FAR = 1e5


class _Stamped(NamedTuple):
    """A node's marks."""

    marks: list[Mark]
    alpha: float
    keys: list[Key]
    rows: Floats


class _Made(NamedTuple):
    """A batch, and what it takes to move its rows with their entities."""

    batch: Batch
    owners: Rows | None
    """Each one's entity, if they may be in a group."""
    roots: Rows | None
    """Each one's root, or -1 where that is anchored; None if all are."""
    from_owner: Floats
    from_root: Floats


class _View:
    """What one pass last showed."""

    def __init__(self) -> None:
        self.terms: object = None
        self.scale = 0.0
        self.stamped: dict[Node, _Stamped] = {}
        self.made: list[_Made] = []
        self.used = True


class Trees(Source):
    """Draws the trees that a subclass finds."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._pictures = scene, Pictures(scene.frame_table, pixel_art=scene.pixel_art)
        self._revision = scene.frame_table.asset_store.revision
        self._shown: dict[Table, tuple[Sequence[Tree], Attention]] = {}
        self._views: dict[int, _View] = {}
        self._untidy = False

    def trees(self, room: Shown, *, current: bool) -> tuple[Sequence[Tree], Attention]:
        """What a room shows."""
        raise NotImplementedError

    def begin(self, rooms: Sequence[Shown]) -> None:
        """Find the trees, and let go of the pictures that no pass needs."""
        self._shown = {room.table: self.trees(room, current=room is rooms[-1]) for room in rooms}
        if self._revision != (revision := self._scene.frame_table.asset_store.revision):
            self._revision, self._views = revision, {}
            self._pictures.keep(set(), spares=False)
        for number, view in list(self._views.items()):
            if not view.used:
                del self._views[number]
                self._untidy = True
            view.used = False
        if self._untidy:
            stamped = (each for view in self._views.values() for each in view.stamped.values())
            self._pictures.keep({key for each in stamped for key in each.keys})
            self._untidy = False

    def overlays(self, room: Shown) -> bool:
        return bool(self._shown[room.table][0])

    def add(self, layer: Layer, out: Pass) -> None:
        """Add the trees that lie in this layer."""
        trees, attention = self._shown[layer.table]
        if not (trees := [t for t in trees if t.in_world != layer.overlay and t.shown]):
            return
        if (view := self._views.get(layer.number)) is None:
            view = self._views[layer.number] = _View()
        view.used, scale = True, out.view.zoom * self._scene.density
        looks = [(t, t.looks, t.z, None if t.pinned and not t.clips else t.corner) for t in trees]
        if (terms := (looks, attention, scale)) != view.terms:
            before = view.stamped if scale == view.scale else {}
            view.terms, view.scale, view.stamped, self._untidy = None, scale, {}, True
            view.made = self._make(layer, view, before, trees, attention)
            view.terms = terms
        for made in view.made:
            batch = _followed(made, layer)
            if made.owners is not None:
                batch = layer.grouped(batch, made.owners)
                if batch.inner is not None:  # behind any sprite of the widget's own entity
                    batch.inner[batch.inner > 0] -= 1 << _MARK_BITS
            out.batches.append(batch)

    def _make(
        self,
        layer: Layer,
        view: _View,
        before: dict[Node, _Stamped],
        trees: list[Tree],
        attention: Attention,
    ) -> list[_Made]:
        focused, hovered, held = attention
        lists: dict[bool, list[tuple[Tree, ShownNode, Floats]]] = {False: [], True: []}
        for tree in trees:
            if tree.root.modal:
                lists[False].append(self._shade(layer, view, tree))
            for shown in tree.shown:
                node, entity = shown.node, shown.node.entity or -1
                lit = node.lit or entity == focused
                marks = marks_of(node, (lit, entity == hovered, entity == held, shown.disabled))
                if marks:
                    known = before.get(node)
                    dim = shown.disabled and not any(n.widgets[0].dimmed for n in node.line())
                    alpha = DIMMED if dim else 1
                    if known is None or known.marks is not marks or known.alpha != alpha:
                        known = self._stamp(marks, view.scale, alpha)
                    view.stamped[node] = known
                    lists[tree.grouped].append((tree, shown, known.rows))
        found = (_batch(layer, each, grouped=grouped) for grouped, each in lists.items() if each)
        return [made for made in found if len(made.batch.rows)]

    def _shade(self, layer: Layer, view: _View, tree: Tree) -> tuple[Tree, ShownNode, Floats]:
        """What dims all that is behind a dialog."""
        assert tree.root.modal
        colour, size = rgba("shade", tree.root.modal.shade), (layer.view.width, layer.view.height)
        backdrop = Tree(Node(tree.root.widgets, tree.root.style), tree.owner, tree.z - 2**-31)
        marks = [Mark(Plate(*size, colour, colour, 0, 0, 0, 0), 0, 0)] if colour[3] else []
        stamped = view.stamped[backdrop.root] = self._stamp(marks, view.scale, 1)
        return backdrop, ShownNode(backdrop.root, 0, 0, EVERYWHERE, False), stamped.rows

    def _stamp(self, marks: list[Mark], scale: float, dim: float) -> _Stamped:
        keys, rows = [(mark.what, scale) for mark in marks], []
        for order, (key, (_, x, y, clip)) in enumerate(zip(keys, marks, strict=True)):
            if stamp := self._pictures.stamp(key):
                left, top, width, height = clip or (-_FAR, -_FAR, 2 * _FAR, 2 * _FAR)
                look = stamp.number, *stamp.anchor, stamp.scale, *stamp.stretch, *stamp.tint[:3]
                alpha, box = stamp.tint[3] / 255 * dim, (left, top, left + width, top + height)
                rows.append((*look, alpha, x, y, *box, min(order, (1 << _MARK_BITS) - 1)))
        return _Stamped(marks, dim, keys, np.array(rows, np.float64).reshape(-1, 17))


def _batch(layer: Layer, parts: list[tuple[Tree, ShownNode, Floats]], *, grouped: bool) -> _Made:
    rows, pool_rows = np.concatenate([part[2] for part in parts]), layer.table.rows
    each = [
        (
            *(tree.corner[0] + x, tree.corner[1] + y, *clip, *tree.corner, tree.z),
            *(tree.owner, node.order, node.entity or tree.owner, *node.size, *_pivot(tree)),
            pool_rows[node.entity] if grouped else -1,
            pool_rows[tree.owner] if tree.pinned else -1,
        )
        for tree, (node, x, y, clip, _), _ in parts
    ]
    nodes = np.repeat(np.array(each), [len(part[2]) for part in parts], axis=0)
    corner, local = nodes[:, :2], rows[:, 10:12]
    positions, sprites = np.zeros(len(rows), Position._dtype), np.zeros(len(rows), Sprite._dtype)
    (positions["x"], positions["y"]), positions["z"] = (places := corner + local).T, nodes[:, 8]
    sprites["frame"], sprites["anchor"], sprites["scale"] = rows[:, 0], rows[:, 1:3], rows[:, 3]
    sprites["stretch"], sprites["tint"], sprites["alpha"] = rows[:, 4:6], rows[:, 6:9], rows[:, 9]
    sprites["visible"] = True
    owner, order, entity, own_row, root_row = nodes[:, [9, 10, 11, 16, 17]].astype(np.int64).T
    ranks = rows[:, 16].astype(np.int64)
    # A group orders its entities itself.
    ranks |= entity << RANK_BITS if grouped else owner << RANK_BITS | (order & 0xFFFF) << _MARK_BITS
    batch = Batch(positions, sprites, entity, np.arange(len(rows)), slice(None), numbered=True)
    batch.ranks, batch.crisp = ranks, True
    if layer.overlay and not grouped:  # by row, or the GPU would let nothing come between them
        batch.sort_y, batch.static = np.zeros(len(rows), np.int32), True
    own, outer = rows[:, 12:16] + np.tile(corner, 2), nodes[:, 2:6] + np.tile(nodes[:, 6:8], 2)
    if layer.overlay and (np.isfinite(outer).any() or (np.abs(rows[:, 12]) < _FAR).any()):
        near = np.maximum(own[:, :2], outer[:, :2])
        far = np.maximum(np.minimum(own[:, 2:], outer[:, 2:]), near)
        batch.clip = np.floor(np.hstack([near, far]).T + 0.5)
    roots = root_row if root_row.max(initial=-1) >= 0 else None
    from_owner, from_root = local - nodes[:, 12:14] / 2, places - nodes[:, 14:16]
    return _Made(batch, own_row if grouped else None, roots, from_owner, from_root)


def _pivot(tree: Tree) -> Point:
    """Where the `Position` of a pinned tree's root is."""
    (x, y), (width, height), (dx, dy) = tree.corner, tree.root.size, tree.root.offset
    return x + width / 2 - dx, y + height / 2 - dy


def _followed(made: _Made, layer: Layer) -> Batch:
    """The batch, with what follows a moving, turned or scaled entity put where that now is."""
    batch, leaders, offsets = made.batch, made.roots, made.from_root
    if made.owners is not None and (scaled := layer.scales(made.owners) != 1).any():
        leaders = np.where(scaled, made.owners, -1 if leaders is None else leaders)
        offsets = np.where(scaled[:, None], made.from_owner, offsets)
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
