"""A room's widgets as trees of nodes, kept up to date with the entities."""

import functools
from collections.abc import Iterator

import numpy as np

from tickwork.components import Attached, Draggable, Dragged, DropTarget, Group, Immortal
from tickwork.components.ui import Theme, Widget
from tickwork.components.ui.style import Style
from tickwork.core.errors import BadValue, TickworkError, blame
from tickwork.ecs.pool import Ids
from tickwork.ecs.table import Table
from tickwork.systems.ui.contents import content_size, shows_something
from tickwork.systems.ui.node import Node
from tickwork.systems.ui.styles import Styles
from tickwork.systems.ui.tree import Tree

_DEEPEST = 64
_PLACED = Group, Draggable, DropTarget
"""What needs a widget to have a `Position`."""


class Forest:
    """Nothing here is state, and keeping it up to date changes none."""

    def __init__(self, table: Table, styles: Styles) -> None:
        self._table, self._styles = table, styles
        self.nodes: dict[int, Node] = {}
        """By entity, in order."""
        self.trees: list[Tree] = []
        self.tree_of: dict[Node, Tree] = {}
        """By root."""
        self.contents: dict[int, list[int]] = {}
        """For each widget that has any, its children that are no widgets."""
        self.bound: list[tuple[int, Widget]] = []
        self.shortcuts: list[Node] = []
        """The buttons that have one."""
        self.changed: set[Tree] = set()
        """The trees in which something may look different. Its reader empties it."""
        self._widgets: dict[int, list[Widget]] = {}
        self._kinds: dict[int, frozenset[type]] = {}
        self._families: dict[int, list[Tree]] = {}
        """For each widget, its tree and those of the dialogs that hang from the same top."""
        self._style: Style | None = None
        self._themed: dict[int, Style] = {}
        self._survivors: dict[int, int] = {}
        """The roots that would outlive what carries them, each with that."""
        self._marked: set[int] = set()
        self._attached: tuple[int, bytes] = -1, b""
        self._links: dict[int, int] = {}
        """The parent of each widget, and of each child of one."""
        self._ids = np.zeros(0, np.int64)
        self._ours = np.zeros((2, 0), np.int64)
        """The same as two rows: children, in order, and parents."""
        self._parents: Ids | None = None
        self._named: dict[str | None, list[Node]] | None = None
        self._whole = False

    def named(self, name: str) -> list[Node]:
        """The nodes with a widget of some name, oldest first."""
        if self._named is None:
            self._named = {}
            for node in self.nodes.values():
                for widget in node.widgets:
                    self._named.setdefault(widget.name, []).append(node)
        return self._named.get(name, [])

    def update(self) -> None:
        """Take in what has changed. After an error, the next call starts again."""
        table, styles, marked = self._table, self._styles, self._marked
        for cls, marks in table.changed.items():
            if marks and issubclass(cls, Widget):
                marked |= marks
                marks.clear()
        style, whole, self._whole = styles.current(), self._whole, False
        whole &= style is self._style and 0 not in marked
        self._style, stale = style, self._reread() if whole and marked else set()
        if not whole:
            self.contents, self._themed, self._survivors, self._families = {}, {}, {}, {}
            self.trees, self.changed, self._kinds = [], set(), {}
            stale = {*self._widgets, *self._every_widget()}
        for entity, own in self._themed.items():
            if not ((theme := table.find(entity, Theme)) and styles.of(theme) is own):
                stale.add(entity)
        for entity, carrier in self._survivors.items():
            if not table.alive(carrier):
                stale.add(entity)
        if marked or stale:
            self._named = None
        if stale:
            self._find_widgets(stale)
        if (stale := stale | self._relinked()) or not whole:
            self._named = None
            self._regrow(stale, style)
        marked.clear()
        self._whole = True

    def _reread(self) -> set[int]:
        """Read the marked entities again, and return those that need more than new values."""
        table, rebinds, stale = self._table, False, set[int]()
        for entity in self._marked:
            node, record = self.nodes.get(entity), table.records.get(entity, {})
            if (
                node is None
                or table.archetype_of(entity).types != self._kinds[entity]
                or any(record.get(type(each)) is not each for each in node.widgets)
            ):
                stale.add(entity)
                continue
            before = node.binds, node.shortcut
            self._read(node)
            rebinds |= before != (node.binds, node.shortcut)
            *_, root = node.line()
            self.changed.add(self.tree_of[root])
        if rebinds:
            self._list_bound()
        return stale

    def _read(self, node: Node) -> None:
        try:
            if node.read():
                node.invalidate()
        except TickworkError as error:
            raise blame(error, node.entity) from None

    def _every_widget(self) -> Iterator[int]:
        used = (each.types for each in self._table.archetypes.values() if each.count)
        for cls in {cls for types in used for cls in _widget_types(types)}:
            yield from self._table.select(cls).ids.tolist()

    def _find_widgets(self, entities: set[int]) -> None:
        table = self._table
        for entity in entities:
            self._widgets.pop(entity, None)
            if table.alive(entity) and (kinds := _widget_types(table.archetype_of(entity).types)):
                self._widgets[entity] = [table.fetch(entity, cls) for cls in kinds]
        self._ids, self._attached = np.fromiter(self._widgets, np.int64), (-1, b"")

    def _relinked(self) -> set[int]:
        """The children of widgets, and the parents of widgets, that have been joined or parted."""
        attached, ours = self._table.select(Attached), self._ours[:, :0]
        if attached.count:
            if self._parents is None:
                self._parents = self._table.data(Attached)["parent"]  # a column never moves
            parents = self._parents[attached.ordered_index]
            if (now := (attached.version, parents.tobytes())) == self._attached:
                return set()
            self._attached, ours = now, np.stack([attached.ids, parents])
            ours = ours[:, np.isin(ours, self._ids).any(axis=0)]
        elif not self._links:
            return set()
        before, self._ours = self._ours, ours
        if before.tobytes() == ours.tobytes():
            return set()
        known, self._links = self._links, dict(zip(*ours.tolist(), strict=True))
        return {entity for link in known.items() ^ self._links.items() for entity in link}

    def _regrow(self, stale: set[int], style: Style) -> None:
        """Link the trees of some entities again. Nodes that are as they were keep their layout."""
        table, widgets, old = self._table, self._widgets, self.nodes
        beside = self._ours[:, np.isin(self._ours, [*stale]).any(axis=0)]
        stale = stale.union(beside.ravel().tolist())
        felled = {tree for entity in stale for tree in self._families.get(entity, ())}
        nodes = dict(old) if self.trees else {}
        for entity in (node.entity for tree in felled for node in tree.nodes):
            stale.add(entity)
            for each in nodes, self._families, self._themed, self._survivors, self.contents:
                each.pop(entity, None)
            self._kinds.pop(entity, None)
        below: dict[int, list[int]] = {}
        for child, parent in self._ours[:, np.isin(self._ours[1], [*stale])].T.tolist():
            below.setdefault(parent, []).append(child)

        def grow(entity: int, style: Style, depth: int, roots: list[Node]) -> Node:
            if depth > _DEEPEST:
                raise BadValue(f"entity {entity} is a widget inside more than {_DEEPEST} others")
            types = self._kinds[entity] = table.archetype_of(entity).types
            if Theme in types:
                style = self._themed[entity] = self._styles.of(table.fetch(entity, Theme))
            held = below.get(entity, []) if entity in stale else self._children(entity)
            if contents := [each for each in held if each not in widgets]:
                self.contents[entity] = contents
            node = nodes[entity] = self._node(entity, widgets[entity], style, old.get(entity))
            children = [grow(each, style, depth + 1, roots) for each in held if each in widgets]
            roots.extend(each for each in children if each.modal)
            children = [each for each in children if not each.modal]
            if children != node.children or any(each.stale for each in children):
                node.children = children
                node.invalidate()
            for child in children:
                child.parent = node
            return node

        families: list[list[Node]] = []
        for entity in sorted(stale & widgets.keys()):
            above = self._links.get(entity)
            orphan = above is not None and not table.alive(above)  # it goes later in this tick
            if above not in widgets and not (orphan and not table.find(entity, Immortal)):
                families.append(roots := list[Node]())
                roots.append(grow(entity, style, 0, roots))
        self.nodes = dict(sorted(nodes.items()))
        trees = [tree for tree in self.trees if tree not in felled]
        for roots in families:
            trees += (family := [self._plant(root) for root in roots])
            self._families.update((node.entity, family) for tree in family for node in tree.nodes)
            self.changed.update(family)
        self.trees, self.changed = sorted(trees, key=lambda tree: tree.owner), self.changed - felled
        self.tree_of = {tree.root: tree for tree in self.trees}
        self._list_bound()

    def _children(self, entity: int) -> list[int]:
        children: list[int] = self._ours[0, self._ours[1] == entity].tolist()
        return children

    def _node(self, entity: int, widgets: list[Widget], style: Style, node: Node | None) -> Node:
        same = node and node.style is style and [*map(id, node.widgets)] == [*map(id, widgets)]
        if node and same:
            node.parent = None
            if entity in self._marked:
                self._read(node)
        else:
            try:
                node = Node(widgets, style)
            except TickworkError as error:
                raise blame(error, entity) from None
            node.entity = entity
        content = content_size(self._table, node, self.contents.get(entity, []))
        if content != node.content:
            node.content = content
            node.invalidate()
        return node

    def _plant(self, root: Node) -> Tree:
        tree, parent = Tree(root, root.entity), self._links.get(root.entity, 0)
        tree.holder = self.nodes.get(parent)
        tree.carried = bool(parent and not tree.holder and self._table.alive(parent))
        if tree.carried and Immortal in self._kinds[root.entity]:
            self._survivors[root.entity] = parent
        for node in tree.nodes:
            node.holds = node.entity in self.contents or shows_something(self._kinds[node.entity])
        tree.grouped = tree.carried or any(
            node.holds or not self._kinds[node.entity].isdisjoint(_PLACED) for node in tree.nodes
        )
        tree.lifted = next((n for n in tree.nodes[1:] if Dragged in self._kinds[n.entity]), None)
        return tree

    def _list_bound(self) -> None:
        nodes = self.nodes.items()
        self.bound = [(e, w) for e, node in nodes if node.binds for w in node.widgets if w.bind]
        self.shortcuts = [node for _, node in nodes if node.shortcut]


@functools.lru_cache(maxsize=256)
def _widget_types(types: frozenset[type]) -> list[type]:
    return sorted((c for c in types if issubclass(c, Widget)), key=lambda c: c.__qualname__)
