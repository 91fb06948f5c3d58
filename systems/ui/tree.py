"""`Tree`: a root widget on the screen, and the nodes below it that are in view."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from tickwork.core.checks import Area, Point
from tickwork.systems.ui.layout import anchored, arrange, wanted
from tickwork.systems.ui.node import Node

Edges = tuple[float, float, float, float]
"""Left, top, right and bottom."""
EVERYWHERE: Edges = -math.inf, -math.inf, math.inf, math.inf

DIMMED = 0.4
"""The alpha of what is disabled."""

BOXES, DIALOGS, TOOLTIPS = 1e6, 2e6, 3e6
"""The z of each."""


class Shown(NamedTuple):
    """A node in view, in pixels from its root's top left."""

    node: Node
    x: float
    y: float
    clip: Edges
    disabled: bool

    def covers(self, x: float, y: float) -> bool:
        """Whether a point is on what shows of it."""
        left, top, right, bottom = self.clip
        inside = 0 <= x - self.x < self.node.size[0] and 0 <= y - self.y < self.node.size[1]
        return inside and left <= x < right and top <= y < bottom


class Spot(NamedTuple):
    """A root's `Position`, and what it inherits from the groups that carry it."""

    x: float
    y: float
    z: float
    visible: bool
    overlay: bool


class Tree:
    """Nothing here is state."""

    def __init__(self, root: Node, owner: int, z: float = 0) -> None:
        self.root, self.z = root, z
        self.owner = owner
        """The entity that it belongs to."""
        self.nodes = list(root.below())
        self.entities = {node.entity for node in self.nodes}
        for order, node in enumerate(self.nodes):
            node.order, node.turn = order, 1
        self.corner: Point = 0, 0
        """Its top left: on the screen, or in the world."""
        self.shift: Point = 0, 0
        """If it is pinned, how far its middle is from its `Position`."""
        self.spot: Spot | None = None
        """Its root's, when it was last laid out."""
        self.shown: list[Shown] = []
        self.looks = 0
        """How many times that has been found."""
        self.turned = False
        """Whether any of its nodes is scaled or turned."""
        self.fitted = False
        """Whether its entities have been given the components that it needs."""
        self.grouped = False
        """Whether each of its widgets has a `Position`, for sprites, a `Group` or a drag."""
        self.lifted: Node | None = None
        """The widget inside it that is being dragged, which no scroll cuts."""
        self.carried = False
        """Whether it is the child of something that is no widget."""
        self.holder: Node | None = None
        """The widget that it is a child of, which only a dialog's tree can have."""
        self.pinned = False
        """Whether it is centred on its `Position`, rather than anchored."""
        self.in_world = False
        self.concealed = False
        """Whether what carries it is invisible."""
        self.placement: Any = None
        """What `placing` made of its layout."""

    def lay_out(self, screen: tuple[int, int], anchor: str | Point | None) -> None:
        """Anchor it to the screen. All but one that fills it keep off the edges."""
        root = self.root
        margin = 0 if anchor == "fill" else round(0.8 * root.style.em)
        room = max(screen[0] - 2 * margin, 0), max(screen[1] - 2 * margin, 0)
        x, y, width, height = anchored(root, room, anchor)
        arrange(root, (width, height))
        self.corner = margin + x + round(root.offset[0]), margin + y + round(root.offset[1])

    def pin(self, x: float, y: float, screen: tuple[int, int]) -> bool:
        """Centre it on a point, or a pop-up menu as near as fits. True if `shift` has changed."""
        root, old = self.root, self.shift
        (width, height, _), (dx, dy) = wanted(root), root.offset
        arrange(root, (width, height))
        if root.menu and not self.carried:
            dx += max(min(x, screen[0] - width / 2), width / 2) - x
            dy += max(min(y, screen[1] - height / 2), height / 2) - y
        self.shift, self.corner = (dx, dy), (x - width / 2 + dx, y - height / 2 + dy)
        if self.shift != old:
            self.placement = None
        return self.shift != old

    def look(self, visible: Callable[[Node], bool] | None = None) -> None:
        """Find what is in view."""
        self.shown, self.looks = [], self.looks + 1
        if not (self.root.hidden or self.concealed):
            walk(Shown(self.root, 0, 0, EVERYWHERE, self.root.disabled), self.shown, visible)
            if (node := self.lifted) and node.showing:
                self.shown = [each for each in self.shown if node not in each.node.line()]
                walk(Shown(node, *node.corner(), EVERYWHERE, not node.enabled), self.shown, visible)

    @property
    def alone(self) -> bool:
        """Whether it is one widget whose place is the game's, as a health bar's is."""
        return self.carried and self.pinned and len(self.nodes) == 1 and not any(self.root.content)

    def at(self, point: Point) -> Iterator[Node]:
        """The nodes that show at a point, from the front to the back."""
        if self.turned:
            return (each.node for each in reversed(self.shown) if self._covers(each.node, point))
        x, y = point[0] - self.corner[0], point[1] - self.corner[1]
        return (shown.node for shown in reversed(self.shown) if shown.covers(x, y))

    def _covers(self, node: Node, point: Point) -> bool:
        def within(node: Node, area: Area) -> bool:
            (x, y), (left, top, width, height) = self.to_node(node, point), area
            return 0 <= x - left < width and 0 <= y - top < height

        scrolls = (up for each, up in pairwise(node.line()) if up.scroll and each.anchor is None)
        return within(node, (0, 0, *node.size)) and all(within(up, up.inner) for up in scrolls)

    def _pose(self, node: Node) -> tuple[complex, complex]:
        """A point z of a node lies at `a * z + b`, on the screen or in the world."""
        a, b = 1 + 0j, complex(*node.corner())
        for each in node.line() if self.turned else ():
            pivot = complex(*each.corner()) + complex(*each.size) / 2
            if each is self.root and self.pinned:
                pivot -= complex(*self.shift)
            a, b = a * each.turn, (b - pivot) * each.turn + pivot
        return a, b + complex(*self.corner)

    def from_node(self, node: Node, point: Point) -> Point:
        """Where a point lies that is measured from a node's top left."""
        a, b = self._pose(node)
        z = a * complex(*point) + b
        return z.real, z.imag

    def to_node(self, node: Node, point: Point) -> Point:
        """The opposite. No point is on a node that has shrunk to nothing."""
        a, b = self._pose(node)
        z = (complex(*point) - b) / a if abs(a) > 1e-6 else -1 - 1j
        return z.real, z.imag

    def rect(self, node: Node) -> Area:
        """Where the layout has one of its nodes, before any scaling or turning."""
        x, y = node.corner()
        return self.corner[0] + x, self.corner[1] + y, *node.size


def walk(at: Shown, out: list[Shown], visible: Callable[[Node], bool] | None = None) -> None:
    """Add a node and what is in view below it. What has scrolled away costs nothing."""
    node, x, y, clip, _ = at
    if visible and not visible(node):
        return
    out.append(at)
    if node.flow:
        if node.scroll:
            left, top, width, height = node.inner
            clip = meet(clip, (x + left, y + top, x + left + width, y + top + height))
        walk_flow(at, clip, out, visible)
    for child in node.floating:
        below = Shown(child, x + child.x, y + child.y, at.clip, at.disabled or child.disabled)
        walk(below, out, visible)


def walk_flow(
    at: Shown, clip: Edges, out: list[Shown], visible: Callable[[Node], bool] | None = None
) -> None:
    """Add the children in a node's flow that meet a clip, and what is below them."""
    node, (dx, dy) = at.node, at.node.scrolled
    x, y, flow, axis = at.x - dx, at.y - dy, node.flow, not node.across
    origin = y if axis else x
    first, last = bisect_right(node.ends, clip[axis] - origin), clip[axis + 2] - origin
    beyond = 0
    for index in range(first, len(flow)):
        child = flow[index]
        if (child.y if axis else child.x) < last:
            below = Shown(child, x + child.x, y + child.y, clip, at.disabled or child.disabled)
            walk(below, out, visible)
        elif (beyond := beyond + (not child.offset[axis])) >= getattr(node.layout, "columns", 1):
            break


def meet(one: Edges, other: Edges) -> Edges:
    """What two boxes share."""
    left, top = max(one[0], other[0]), max(one[1], other[1])
    return left, top, max(min(one[2], other[2]), left), max(min(one[3], other[3]), top)
