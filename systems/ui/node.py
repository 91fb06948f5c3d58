"""`Node`: an entity's widgets, with its place in a tree and what the layout has worked out."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from tickwork.components.ui import Button, Control, Modal, Panel, Scroll, Tabs, Widget
from tickwork.components.ui.containers import Layout
from tickwork.components.ui.style import Style
from tickwork.core.checks import Area, Point
from tickwork.core.errors import BadValue


class Node:
    """Nothing here is state. The engine's own boxes and tooltips are nodes of entity 0."""

    def __init__(
        self, widgets: Sequence[Widget], style: Style, children: Sequence["Node"] = ()
    ) -> None:
        self.entity, self.widgets, self.style = 0, widgets, style
        self.layout: Layout | None = _only(widgets, Layout)
        self.panel: Panel | None = _only(widgets, Panel)
        self.modal: Modal | None = _only(widgets, Modal)
        faces = [each for each in widgets if not isinstance(each, Layout | Panel | Modal)]
        self.face: Widget | None = _only(faces, Widget)
        self.control = self.face if isinstance(self.face, Control) else None
        self.tabs = self.face if isinstance(self.face, Tabs) else None
        self.scroll = self.layout if isinstance(self.layout, Scroll) else None
        self.solid = bool(self.control or self.panel or self.scroll)
        """Whether the pointer stops at it."""
        self.parent: Node | None = None
        self.children = list(children)
        for child in children:
            child.parent = self
        self.order = 0
        """Its place in its tree, parents first."""
        self.lit = False
        """Whether it is drawn with the focus, though it is no entity."""
        self.content: Point = 0, 0
        """The size of its children that are no widgets."""
        self.holds = False
        """Whether it has any such, or a sprite of its own."""
        self.turn: complex = 1
        """How it is scaled and turned about its middle, with all that it holds."""

        self.x: float = 0
        self.y: float = 0
        """From its parent's top left, before that scrolls."""
        self.size: Point = 0, 0
        self.flow: list[Node] = []
        """The children that show and are not anchored, in order along it."""
        self.floating: list[Node] = []
        self.ends: list[float] = []
        """How far along it the flow has reached, by each child."""
        self.across = False
        """Whether that is from left to right."""
        self.travel: float = 0
        """How far it can scroll."""
        self.stale = True
        self.layouts = 0
        """How many times it has been laid out."""
        self.measured: dict[float | None, Point] = {}
        """What its face asked for, by the width offered."""
        self.wanted: dict[float | None, tuple[float, float, float]] = {}
        self.painted: Any = None
        self.terms: tuple[object, ...] = ()
        self.read()

    def read(self) -> bool:
        """Take in its widgets' fields, and say whether the layout must be worked out again."""
        widgets, layout, style = self.widgets, self.layout, self.style
        self.painted = None
        self.hidden = any(each.hidden for each in widgets)
        self.disabled = any(each.disabled for each in widgets)
        self.width: float | None = _first(widgets, "width")
        self.height: float | None = _first(widgets, "height")
        self.anchor: str | Point | None = _first(widgets, "anchor")
        self.grow = max(each.grow for each in widgets)
        self.offset = next((each.offset for each in widgets if any(each.offset)), (0.0, 0.0))
        self.binds = tuple(each.bind for each in widgets if each.bind)
        self.shortcut = self.face.shortcut if isinstance(self.face, Button) else None
        self.menu = bool(self.modal or (layout and layout.focus))
        button = isinstance(self.face, Button)
        usual = style.padding if self.panel else round(style.em / 2) * button
        self.padding = usual if layout is None or layout.padding is None else round(layout.padding)
        self.inset = self.padding if self.panel and not button else 0
        """The space round its face."""
        own = [getattr(layout, name, None) for name in _LAYOUT]
        page = self.tabs and self.tabs.value
        place = self.hidden, self.width, self.height, self.anchor, self.grow, self.offset
        before, self.terms = self.terms, (*place, *own, page, self.disabled)
        if any(self._measure(width) != size for width, size in self.measured.items()):
            self.measured.clear()
            return True
        return before != self.terms

    def measure(self, width: float | None) -> Point:
        """What its face needs."""
        if (size := self.measured.get(width)) is None:
            size = self.measured[width] = self._measure(width)
        return size

    def _measure(self, width: float | None) -> Point:
        w, h = self.face.measure(self.style, width) if self.face else (0, 0)
        return math.ceil(w), math.ceil(h)

    def invalidate(self) -> None:
        """Have it, and all that holds it, laid out again."""
        for node in self.line():
            node.stale = True
            node.wanted.clear()

    def line(self) -> Iterator["Node"]:
        """Itself, then its parent, and so on up."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def below(self) -> Iterator["Node"]:
        """Itself, then all that it holds, parents first."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    @property
    def name(self) -> str:
        """What events call it."""
        return next((each.name for each in (self.face, *self.widgets) if each and each.name), "")

    @property
    def left_out(self) -> bool:
        """Whether it is hidden, or is a page that its tabs are not showing."""
        above = self.parent
        if self.hidden or not (above and above.tabs):
            return self.hidden
        return above.children[above.tabs.value : above.tabs.value + 1] != [self]

    @property
    def showing(self) -> bool:
        """Whether it has a place in the layout."""
        return not any(node.left_out for node in self.line())

    @property
    def enabled(self) -> bool:
        """Whether neither it nor anything above it is disabled."""
        return not any(node.disabled for node in self.line())

    @property
    def bar(self) -> int:
        """The room that its scroll bar takes."""
        return round(0.7 * self.style.em) if self.scroll else 0

    @property
    def scrolled(self) -> Point:
        """How far left and up its children are moved."""
        if not self.scroll:
            return 0, 0
        far = round(min(max(self.scroll.position, 0), self.travel))
        return (far, 0) if self.scroll.horizontal else (0, far)

    @property
    def inner(self) -> Area:
        """Its area inside the padding."""
        pad, (width, height) = self.padding, self.size
        return pad, pad, max(width - 2 * pad, 0), max(height - 2 * pad, 0)

    @property
    def face_area(self) -> Area:
        """The area of its face, which for tabs is their titles."""
        inset, (width, height) = self.inset, self.size
        height = self.style.height if self.tabs else max(height - 2 * inset, 0)
        return inset, inset, max(width - 2 * inset, 0), height

    def corner(self) -> Point:
        """Its top left, from that of its tree's root."""
        x = y = 0.0
        node = self
        while above := node.parent:
            dx, dy = above.scrolled if node.anchor is None else (0, 0)
            x, y, node = x + node.x - dx, y + node.y - dy, above
        return x, y


_LAYOUT = "padding", "gap", "align", "justify", "focus", "columns", "horizontal"


def _first(widgets: Sequence[Widget], field: str) -> Any:
    for each in widgets:
        if (value := getattr(each, field)) is not None:
            return value
    return None


def _only(widgets: Sequence[Widget], kind: type) -> Any:
    found = [each for each in widgets if isinstance(each, kind)]
    if len(found) > 1:
        one, other = sorted(type(each).__name__ for each in found)[:2]
        raise BadValue(f"an entity cannot be both a {one} and a {other}: put them in Children(...)")
    return found[0] if found else None
