"""A room's widgets as trees of nodes, kept up to date with the entities."""

import numpy as np

from tickwork.components import Attached, Group, Immortal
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
        self._kinds: dict[int, frozenset[type]] = {}
        self._style: Style | None = None
        self._themed: list[tuple[int, Style]] = []
        self._marked: set[int] = set()
        self._attached: tuple[int, bytes] = -1, b""
        self._links: dict[int, int] = {}
        """The parent of each widget, and of each child of one."""
        self._ids = np.zeros(0, np.int64)
        self._ours = b""
        self._parents: Ids | None = None
        self._whole = False

    def update(self) -> None:
        """Take in what has changed. After an error, the next call starts again."""
        table, styles, marked = self._table, self._styles, self._marked
        for cls, marks in table.changed.items():
            if marks and issubclass(cls, Widget):
                marked |= marks
                marks.clear()
        style, whole, self._whole = styles.current(), self._whole, False
        whole &= style is self._style
        for entity, own in self._themed if whole else ():
            whole &= bool(theme := table.find(entity, Theme)) and styles.of(theme) is own
        if not (whole and (not marked or self._reread()) and not self._relinked()):
            self._style = style
            self._rebuild(style)
        marked.clear()
        self._whole = True

    def _reread(self) -> bool:
        """Read the marked entities again. False if that takes more than new values."""
        table, rebinds = self._table, False
        for entity in self._marked:
            node = self.nodes.get(entity)
            if node is None or table.archetype_of(entity).types != self._kinds[entity]:
                return False
            record = table.records[entity]
            if any(record.get(type(each)) is not each for each in node.widgets):
                return False
            before = node.binds, node.shortcut
            self._read(node)
            rebinds |= before != (node.binds, node.shortcut)
            *_, root = node.line()
            self.changed.add(self.tree_of[root])
        if rebinds:
            self._list_bound()
        return True

    def _read(self, node: Node) -> None:
        try:
            if node.read():
                node.invalidate()
        except TickworkError as error:
            raise blame(error, node.entity) from None

    def _relinked(self) -> bool:
        """Whether a widget has a new parent, or has gained or lost a child."""
        attached = self._table.select(Attached)
        if not attached.count:
            self._attached, before, self._ours, self._links = (-1, b""), self._ours, b"", {}
            return bool(before)
        if self._parents is None:
            self._parents = self._table.data(Attached)["parent"]  # a column never moves
        parents = self._parents[attached.ordered_index]
        if (now := (attached.version, parents.tobytes())) == self._attached:
            return False
        self._attached, ids = now, attached.ids
        ours = np.isin(ids, self._ids) | np.isin(parents, self._ids)
        ids, parents = ids[ours], parents[ours]
        before, self._ours = self._ours, ids.tobytes() + parents.tobytes()
        if before != self._ours:
            self._links = dict(zip(ids.tolist(), parents.tolist(), strict=True))
        return before != self._ours

    def _rebuild(self, style: Style) -> None:
        """Link every node again. Those that are as they were keep their layout."""
        table, old = self._table, self.nodes
        used = {cls for each in table.archetypes.values() if each.count for cls in each.types}
        kinds = sorted((c for c in used if issubclass(c, Widget)), key=lambda c: c.__qualname__)
        widgets: dict[int, list[Widget]] = {}
        for cls in kinds:
            for entity in table.select(cls).ids.tolist():
                widgets.setdefault(entity, []).append(table.fetch(entity, cls))
        self._ids, self._attached = np.array(sorted(widgets), np.int64), (-1, b"")
        self._relinked()
        below: dict[int, list[int]] = {}
        self.contents, self._themed, self._kinds = {}, [], {}
        for child, parent in self._links.items():
            if parent in widgets:
                (below if child in widgets else self.contents).setdefault(parent, []).append(child)
        nodes: dict[int, Node] = {}
        roots: list[Node] = []

        def grow(entity: int, style: Style, depth: int) -> Node:
            if depth > _DEEPEST:
                raise BadValue(f"entity {entity} is a widget inside more than {_DEEPEST} others")
            types = self._kinds[entity] = table.archetype_of(entity).types
            if Theme in types:
                self._themed.append((entity, style := self._styles.of(table.fetch(entity, Theme))))
            node = nodes[entity] = self._node(entity, widgets[entity], style, old.get(entity))
            children = [grow(each, style, depth + 1) for each in below.get(entity, ())]
            roots.extend(each for each in children if each.modal)
            children = [each for each in children if not each.modal]
            if children != node.children or any(each.stale for each in children):
                node.children = children
                node.invalidate()
            for child in children:
                child.parent = node
            return node

        for entity in self._ids.tolist():
            above = self._links.get(entity)
            orphan = above is not None and not table.alive(above)  # it goes later in this tick
            if above not in widgets and not (orphan and not table.find(entity, Immortal)):
                roots.append(grow(entity, style, 0))
        self.nodes = dict(sorted(nodes.items()))
        self._plant(sorted(roots, key=lambda node: node.entity))
        self._list_bound()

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

    def _plant(self, roots: list[Node]) -> None:
        self.trees = [Tree(root, root.entity) for root in roots]
        self.tree_of = dict(zip(roots, self.trees, strict=True))
        for tree in self.trees:
            parent = self._links.get(tree.owner)
            tree.holder = self.nodes.get(parent or 0)
            tree.carried = bool(parent and not tree.holder and self._table.alive(parent))
            kinds = {self._kinds[node.entity] for node in tree.nodes}
            tree.grouped = (
                tree.carried
                or any(Group in types or shows_something(types) for types in kinds)
                or any(node.entity in self.contents for node in tree.nodes)
            )
        self.changed = set(self.trees)

    def _list_bound(self) -> None:
        nodes = self.nodes.items()
        self.bound = [(e, w) for e, node in nodes if node.binds for w in node.widgets if w.bind]
        self.shortcuts = [node for _, node in nodes if node.shortcut]
