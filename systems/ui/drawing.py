"""Trees of widgets as batches of sprites, which are made again only when something changes."""

from collections.abc import Sequence
from itertools import cycle, islice

import numpy as np

from tickwork.components.graphics.groups import FAR
from tickwork.components.ui.painter import Mark, Plate
from tickwork.components.values.colour import rgba
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.render.backend import Pass
from tickwork.render.scene import Layer, Scene, Shown, Source
from tickwork.systems.ui.batches import (
    MARK_BITS,
    Made,
    Part,
    Stamped,
    batch_of,
    followed,
    part_of,
    unclip_scrolls,
)
from tickwork.systems.ui.marks import marks_of
from tickwork.systems.ui.node import Node
from tickwork.systems.ui.pictures import Key, Pictures
from tickwork.systems.ui.tree import DIMMED, EVERYWHERE, Edges, Tree, meet
from tickwork.systems.ui.tree import Shown as ShownNode

Attention = tuple[int, int, int]
"""The entities that have the focus, are hovered and are held."""


class _View:
    """What one pass last showed."""

    def __init__(self) -> None:
        self.looks: object = None
        self.leaders: Rows = np.zeros(0, np.intp)
        """For each node in view that can be scaled or turned, the row that says how."""
        self.terms: object = None
        self.parts: dict[Tree, Part] = {}
        self.shades: list[Stamped] = []
        self.made: list[Made] = []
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
            parts = (part for view in self._views.values() for part in view.parts.values())
            stamped = [each for part in parts for each in part.stamped.values()]
            stamped += [each for view in self._views.values() for each in view.shades]
            self._pictures.keep({key for each in stamped for key in each.keys})
            self._untidy = False

    def overlays(self, room: Shown) -> bool:
        return bool(self._shown[room.table][0])

    def add(self, layer: Layer, out: Pass) -> None:
        """Add the trees that lie in this layer."""
        trees, blocking = self._shown[layer.table]
        trees = [tree for tree in trees if tree.in_world != layer.overlay and tree.shown]
        if (hidden := layer.hidden) is not None:
            trees = [tree for tree in trees if not hidden[layer.table.rows[tree.owner]]]
        if not trees:
            return
        if (view := self._views.get(layer.number)) is None:
            view = self._views[layer.number] = _View()
        view.used = True
        looks = [(t, t.looks, t.z, None if t.pinned else t.corner) for t in trees]
        if looks != view.looks:
            view.looks, view.leaders = looks, _leaders(layer, trees)
        scale, factors = self._scene.fineness(layer, out), self._factors(layer, view.leaders)
        if (terms := (looks, blocking, scale, factors)) != view.terms:
            view.terms, self._untidy = None, True
            view.made = self._make(layer, view, trees, blocking, scale, factors)
            view.terms = terms
        for made in view.made:
            batch = followed(made, layer)
            if made.owners is not None:
                batch = layer.grouped(batch, made.owners)
                if batch.inner is not None:  # behind any sprite of the widget's own entity
                    batch.inner[batch.inner > 0] -= 1 << MARK_BITS
                    unclip_scrolls(layer, batch, made.owners, made.of_scrolls)
            out.batches.append(batch)

    def _factors(self, layer: Layer, rows: Rows) -> list[float]:
        """How much more finely each is rendered, for being scaled or turned."""
        if not len(rows):
            return []
        factors = self._scene.resolution.of_rows(rows, layer.scales(rows))
        if np.count_nonzero(angles := layer.positions["angle"][rows]) and not self._scene.pixel_art:
            with np.errstate(invalid="ignore"):  # the back end names these
                factors = np.where(angles % 90, 2 * factors, factors)
        return np.nan_to_num(factors, nan=1).clip(max=64).tolist()  # type: ignore[no-any-return]

    def _make(
        self,
        layer: Layer,
        view: _View,
        trees: list[Tree],
        blocking: Attention,
        scale: float,
        factors: list[float],
    ) -> list[Made]:
        lists: dict[bool, list[tuple[Part, float]]] = {False: [], True: []}
        before, view.parts, view.shades, left = view.parts, {}, [], iter(factors)
        for tree in trees:
            if tree.root.modal:
                lists[False].append((self._shade(layer, view, tree, scale), tree.z - 2**-31))
            own = list(islice(left, len(tree.shown) if tree.grouped else int(tree.pinned)))
            inside = [each if each in tree.entities else 0 for each in blocking]
            terms = tree.looks, None if tree.pinned else tree.corner, inside, scale, own
            if (part := before.get(tree)) is None or part.terms != terms:
                scales = [scale * each for each in own or [1]]
                stamped = self._stamp_all(tree, blocking, scales, part.stamped if part else {})
                part = part_of(layer, tree, terms, stamped)
            view.parts[tree] = part
            lists[tree.grouped].append((part, tree.z))
        found = (batch_of(layer, each, grouped=grouped) for grouped, each in lists.items() if each)
        return [made for made in found if len(made.batch.rows)]

    def _stamp_all(
        self, tree: Tree, blocking: Attention, scales: list[float], before: dict[Node, Stamped]
    ) -> dict[Node, Stamped]:
        """The marks of a tree that may move are cropped, since a clip is fixed on the screen."""
        (focused, hovered, held), crop, stamped = blocking, tree.pinned or tree.grouped, {}
        for shown, scale in zip(tree.shown, cycle(scales), strict=False):
            node, entity = shown.node, shown.node.entity or -1
            lit = node.lit or entity == focused
            if marks := marks_of(node, (lit, entity == hovered, entity == held, shown.disabled)):
                dim = shown.disabled and not any(n.widgets[0].dimmed for n in node.line())
                terms = scale, DIMMED if dim else 1, _window(shown) if crop else None
                known = before.get(node)
                if known is None or known.marks is not marks or known.terms != terms:
                    known = self._stamp(marks, *terms)
                stamped[node] = known
        return stamped

    def _shade(self, layer: Layer, view: _View, tree: Tree, scale: float) -> Part:
        """What dims all that is behind a dialog."""
        assert tree.root.modal
        colour, size = rgba("shade", tree.root.modal.shade), (layer.view.width, layer.view.height)
        backdrop = Tree(Node(tree.root.widgets, tree.root.style), tree.owner)
        backdrop.shown = [ShownNode(backdrop.root, 0, 0, EVERYWHERE, False)]
        marks = [Mark(Plate(*size, colour, colour, 0, 0, 0, 0), 0, 0)] if colour[3] else []
        view.shades.append(stamped := self._stamp(marks, scale, 1, None))
        return part_of(layer, backdrop, (), {backdrop.root: stamped})

    def _stamp(self, marks: list[Mark], scale: float, dim: float, crop: Edges | None) -> Stamped:
        keys, rows = list[Key](), []
        for order, (what, x, y, clip) in enumerate(marks):
            left, top, width, height = clip or (-FAR, -FAR, 2 * FAR, 2 * FAR)
            box, part = (left, top, left + width, top + height), None
            if crop and (clip or crop is not EVERYWHERE):
                left, top, right, bottom = meet(box, crop)
                box, part = (-FAR, -FAR, FAR, FAR), (left - x, top - y, right - x, bottom - y)
            keys += (what, scale, None), self._pictures.within(what, scale, part)
            if stamp := self._pictures.stamp(keys[-1]):
                look = stamp.number, *stamp.anchor, stamp.scale, *stamp.stretch, *stamp.tint[:3]
                alpha = stamp.tint[3] / 255 * dim
                rows.append((*look, alpha, x, y, *box, min(order, (1 << MARK_BITS) - 1)))
        terms = scale, dim, crop
        return Stamped(marks, terms, keys, np.array(rows, np.float64).reshape(-1, 17))


def _leaders(layer: Layer, trees: list[Tree]) -> Rows:
    found: list[int] = []
    for tree in trees:
        if tree.grouped:
            found += [shown.node.entity for shown in tree.shown]
        elif tree.pinned:
            found.append(tree.owner)
    return layer.table.rows_of(found)


def _window(shown: ShownNode) -> Edges:
    """What a scroll leaves of a node, from its top left; `EVERYWHERE` if it is well inside."""
    node, x, y, (left, top, right, bottom), _ = shown
    (width, height), margin = node.size, 2 * node.style.em
    if max(left - x, top - y, x + width - right, y + height - bottom) < -margin:
        return EVERYWHERE
    near = max(left - x, -margin), max(top - y, -margin)
    return *near, min(right - x, width + margin), min(bottom - y, height + margin)
