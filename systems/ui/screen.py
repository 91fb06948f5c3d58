"""`Screen`: a room's widgets, laid out, and what is where."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Attached, Group, Parallax, Position, ShownIn
from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.components.graphics.groups import groups, styles
from tickwork.components.graphics.viewpoint import Viewpoint, covers
from tickwork.components.graphics.viewport import shows, view_at
from tickwork.components.ui import Modal, Tooltip
from tickwork.content.frame_table import FrameTable
from tickwork.core.arrays import Floats
from tickwork.core.checks import Area, Point
from tickwork.core.errors import TickworkError, blame
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.input.input import Input
from tickwork.plugin.options import Options
from tickwork.plugin.protocols import RoomsLike
from tickwork.render.camera import Camera
from tickwork.systems.actors.picking import Picker, parallax
from tickwork.systems.ui.forest import Forest
from tickwork.systems.ui.host import Host
from tickwork.systems.ui.node import Node
from tickwork.systems.ui.styles import styles_of
from tickwork.systems.ui.tree import DIALOGS, Spot, Tree

_LAYERS = 1 << 10
"""A root's z is kept to this many steps a unit. What lies between them orders the roots."""


class Hit(NamedTuple):
    """What is under the pointer."""

    solid: Node | None = None
    """The topmost panel, scroll or control."""
    tooltip_owner: int = 0
    """The entity whose tooltip belongs there."""


def screen_of(table: Table) -> "Screen":
    """A room's widgets as they now are. Asking changes no state."""
    screen = table.cache(Screen, table.caches[Host])
    screen.refresh()
    return screen


def has_dialog(table: Table) -> bool:
    """Whether a `Modal` is showing in a room, and so has the input."""
    return table.present((Modal,)) and screen_of(table).modal is not None


class Screen:
    """Apart from `focus`, all of it can be worked out again from the entities."""

    def __init__(self, host: Host) -> None:
        self.resources, self.room, self.focus = host
        self.table, self.styles = host.room.table, styles_of(host.room.table)
        self.forest = Forest(self.table, self.styles)
        self.nodes: dict[int, Node] = {}
        self.trees: list[Tree] = []
        """From the back to the front."""
        self.modal: Tree | None = None
        """The dialog that has the input."""
        self.version = 0
        """Rises whenever anything may have moved or changed."""
        self._rooms: RoomsLike = host.resources[RoomsLike]
        self._roots = self._heads = self._members = np.zeros(0, np.intp)
        """The rows of the roots that have a `Position`, of the widgets with a `Group`, and of
        those that the layout places by their `Attached`."""
        self._columns: tuple[bytes, ...] | None = None
        self._hidden = b""
        self._span: Rows | int = 0
        """The first as an index. One row is quicker to read alone."""
        self._carried = False
        self._sources: object = None
        """What the places and styles that carried roots inherit were last worked out from."""
        self._passed_down: list[bytes] = []
        self.memo: dict[str, Any] = {}
        """For the rules, what each last acted on."""
        self._hit: tuple[object, Hit] = None, Hit()

    @property
    def pushed(self) -> bool:
        """Whether its room is laid over another."""
        return self.room is not self._rooms.shown[0]

    @property
    def camera(self) -> Camera:
        """Its room's."""
        camera: Camera = self.room.resources[Camera]
        return camera

    @cached_property
    def picker(self) -> Picker:
        """For the sprites that have tooltips, or lie on widgets."""
        return Picker(self.resources[FrameTable], y_sort=self.resources[Options].y_sort)

    def refresh(self) -> None:
        """Lay out whatever has changed."""
        forest = self.forest
        forest.update()
        if forest.nodes is not self.nodes:
            self.nodes, table = forest.nodes, self.table
            owners = table.rows_of([tree.owner for tree in forest.trees])
            self._roots = owners[table.within(table.select(Position), owners)]
            rows = table.rows_of(list(self.nodes))
            self._heads, self._columns = rows[table.within(table.select(Group), rows)], None
            self._places = table.pool.column(Position).floats
            self._span = int(self._roots[0]) if len(self._roots) == 1 else self._roots
            self._carried = any(tree.carried or tree.holder for tree in forest.trees)
            members = [n.entity for tree in forest.trees if tree.grouped for n in tree.nodes[1:]]
            self._members, self._sources = table.rows_of(members), None
        columns = self._read_columns()
        if forest.changed or columns != self._columns:
            (hidden, turns), spots = self._read_groups(), self._spots()
            for tree in forest.trees:
                changed = tree in forest.changed or (tree.grouped and hidden != self._hidden)
                spot = spots.get(tree.owner)
                if changed or spot != tree.spot or tree.holder:
                    self._lay_out(tree, spot, changed)
                tree.z, tree.spot = spot.z if spot else 0, spot
                self._turn(tree, turns)
            forest.changed.clear()
            self._stack()
            self._columns, self._hidden = columns, hidden
            self.version += 1

    def _read_columns(self) -> tuple[bytes, ...]:
        """What the layout depends on in packed components, which tell nobody of a change."""
        table, roots, found = self.table, self._roots, []
        if len(heads := self._heads):
            found += [table.data(Group)[name][heads] for name in ("visible", "scale")]
        if len(self._members):
            found.append(table.data(Attached)["angle"][self._members])
        if len(roots):
            found.append(self._places[self._span])
        columns = tuple([each.tobytes() for each in found])
        if not (self._carried and len(roots)):
            return columns
        family, inheritance = hierarchy(table), groups(table)
        sources = columns[-1], family, inheritance, inheritance and inheritance.revision
        if sources != self._sources:
            places, inherited = self._inherited = family.positions(roots), styles(table, roots)
            found = [places, *(inherited[name] for name in ("visible", "overlay", "scale"))]
            self._sources, self._passed_down = sources, [each.tobytes() for each in found]
        return *columns, *self._passed_down

    def _spots(self) -> dict[int, Spot]:
        """For each root that has a `Position`."""
        ids = self.table.pool.entity[self._roots].tolist()
        if self._carried and ids:
            places, inherited = self._inherited
            flags = [inherited[name].tolist() for name in ("visible", "overlay")]
        else:
            places, flags = self.table.data(Position).take(self._roots), [[True] * len(ids)] * 2
        spots = map(Spot, *(places[name].tolist() for name in "xyz"), *flags)
        return dict(zip(ids, spots, strict=True))

    def _read_groups(self) -> tuple[bytes, dict[int, complex]]:
        """The entities that a `Group` hides, and how those that are scaled or turned are."""
        table, heads, ids = self.table, self._heads, self.table.pool.entity
        hidden, turns = b"", dict[int, complex]()

        def multiply(rows: Rows, factors: NDArray[Any]) -> None:
            at = factors != 1
            for entity, factor in zip(ids[rows[at]].tolist(), factors[at].tolist(), strict=True):
                turns[entity] = turns.get(entity, 1) * factor

        if len(heads):
            hidden = ids[heads[~table.data(Group)["visible"][heads]]].tobytes()
            own = heads[~np.isin(heads, self._roots)] if self._carried else heads
            multiply(own, table.data(Group)["scale"][own])
        if len(self._members):
            multiply(self._members, _turns(table.data(Attached)["angle"][self._members]))
        if len(roots := self._roots) and self._carried:
            multiply(roots, _turns(self._inherited[0]["angle"]) * self._inherited[1]["scale"])
        elif len(roots):
            multiply(roots, _turns(table.data(Position)["angle"][roots]))
        return hidden, turns

    def _turn(self, tree: Tree, turns: dict[int, complex]) -> None:
        if (turns and (tree.grouped or tree.pinned)) or tree.turned:
            for node in tree.nodes:
                node.turn = turns.get(node.entity, 1) if tree.grouped or tree.pinned else 1
            tree.turned = any(node.turn != 1 for node in tree.nodes)

    def _lay_out(self, tree: Tree, spot: Spot | None, changed: bool) -> None:
        root, (x, y) = tree.root, spot[:2] if spot else (0, 0)
        concealed = bool(tree.holder and not tree.holder.showing)
        placed = spot and (x or y or tree.carried)  # `Children` gives every parent a Position
        tree.pinned = bool(placed and root.anchor is None and not root.modal)
        tree.in_world = False
        if spot and tree.carried and tree.pinned:
            concealed, tree.in_world = not spot.visible, not spot.overlay
        try:
            if tree.pinned:
                changed |= tree.pin(x, y, self.styles.screen)
            else:
                tree.lay_out(self.styles.screen, root.anchor or ("centre" if root.modal else None))
        except TickworkError as error:
            raise blame(error, tree.owner) from None
        if changed or concealed != tree.concealed:
            tree.concealed = concealed
            tree.look(self.visible if len(self._heads) and tree.grouped else None)

    def visible(self, node: Node) -> bool:
        """Whether a widget has no `Group` that hides it."""
        group = self.table.find(node.entity, Group)
        return group is None or bool(group.visible)

    def _stack(self) -> None:
        """Of roots with one z, the newer is in front."""
        loose = (tree for tree in self.forest.trees if not tree.carried or not tree.pinned)
        for number, tree in enumerate(loose, 1):
            z = max(tree.z, DIALOGS) if tree.root.modal else tree.z
            tree.z = float(np.floor(z * _LAYERS)) / _LAYERS + number / _LAYERS**3
        self.trees = sorted(self.forest.trees, key=lambda tree: (not tree.in_world, tree.z))
        self.modal = next((t for t in reversed(self.trees) if t.root.modal and t.shown), None)

    def tree(self, node: Node) -> Tree:
        """The tree that a node is in."""
        *_, root = node.line()
        return self.forest.tree_of[root]

    def rect(self, entity: int, part: Area | None = None, view: Viewpoint | None = None) -> Area:
        """The upright box round a widget on the screen, or round a part of it."""
        tree = self.tree(node := self.nodes[entity])
        left, top, width, height = part or (0, 0, *node.size)
        if not (tree.in_world or tree.turned):
            x, y, _, _ = tree.rect(node)
            return x + left, y + top, width, height
        corners = product((left, left + width), (top, top + height))
        xs, ys = zip(*(self.point(node, each, view) for each in corners), strict=True)
        left, top, width, height = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
        return round(left, 6), round(top, 6), round(width, 6), round(height, 6)

    def point(self, node: Node, point: Point, view: Viewpoint | None = None) -> Point:
        """Where on the screen a point is that is measured from a widget's top left."""
        x, y = (tree := self.tree(node)).from_node(node, point)
        if not tree.in_world:
            return x, y
        dx, dy = self._parallax(tree, view := view or self.camera)
        return view.to_screen(x + dx, y + dy)

    def pointer_on(self, tree: Tree, keys: Input) -> Point:
        """The pointer as a tree is measured: on the screen, or in the world."""
        if not tree.in_world:
            return keys.screen_pointer
        (x, y), (dx, dy) = keys.pointer, self._parallax(tree, self._pointed_view(keys))
        return x - dx, y - dy

    def _pointed_view(self, keys: Input) -> Viewpoint:
        return view_at(self.table, self.camera, *keys.screen_pointer)

    def _parallax(self, tree: Tree, view: Viewpoint) -> Point:
        if not self.table.present((Parallax,)):
            return 0, 0
        rows = self.table.rows_of([tree.owner])
        x, y = parallax(self.table, self.camera, view, rows, styles(self.table, rows))[0].tolist()
        return x, y

    def reachable(self) -> Iterator[Tree]:
        """The trees that show and that no dialog shuts off, from the front to the back."""
        for tree in reversed(self.trees):
            if tree.shown:
                yield tree
            if tree is self.modal:
                return

    def hit(self, keys: Input) -> Hit:
        """What is under the pointer."""
        if self._carried and self._views_differ():
            return self._find(keys)
        terms = self.version, keys.screen_pointer, self._carried and keys.pointer
        if terms != self._hit[0]:
            self._hit = terms, self._find(keys)
        return self._hit[1]

    def _views_differ(self) -> bool:
        """Whether more than the pointer's place in the world decides what it is over."""
        return bool(self.camera.clip or self.table.present((Parallax, ShownIn)))

    def _find(self, keys: Input) -> Hit:
        tooltip_owner, tips = 0, self.table.select(Tooltip).count
        for _, node in self.under(keys):
            tooltip_owner = tooltip_owner or (tips and self.tooltip_owner(node))
            if node.solid:
                return Hit(node, tooltip_owner)
        return Hit(None, tooltip_owner)

    def under(self, keys: Input) -> Iterator[tuple[Tree, Node]]:
        """The widgets under the pointer, from the front to the back. Tabs count by their titles."""
        for tree in self.reachable():
            point = self.pointer_on(tree, keys)
            if tree.in_world and any(tree.at(point)) and not self._is_drawn(tree, keys):
                continue
            for node in tree.at(point):
                page = node.tabs and tree.to_node(node, point)[1] >= node.style.height
                if node.panel or not page:
                    yield tree, node

    def _is_drawn(self, tree: Tree, keys: Input) -> bool:
        """Whether a tree in the world shows in the view that is under the pointer."""
        view = self._pointed_view(keys)
        return covers(view._rect(), *keys.screen_pointer) and shows(self.table, view, tree.owner)

    def covering(self, hit: Hit) -> Tree | None:
        """The tree behind which the pointer reaches nothing."""
        return self.tree(hit.solid) if hit.solid else self.modal

    def tooltip_owner(self, node: Node) -> int:
        """The nearest entity at or above a node that has a tooltip, or 0."""
        return next((n.entity for n in node.line() if self.table.find(n.entity, Tooltip)), 0)


@np.errstate(invalid="ignore")  # drawing names a bad angle
def _turns(degrees: Floats) -> NDArray[np.complex128]:
    """Rounded, which makes quarter turns exact and hides the bits in which platforms differ."""
    turns: NDArray[np.complex128] = np.nan_to_num(np.exp(1j * np.radians(degrees)).round(12))
    return turns
