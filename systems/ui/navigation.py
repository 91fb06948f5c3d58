"""Who has the focus, and where it goes by direction or by Tab."""

import math
from collections.abc import Iterable, Iterator

from tickwork.components import Global
from tickwork.core.checks import Area, Point
from tickwork.systems.ui.directions import Way, middle, next_along
from tickwork.systems.ui.node import Node
from tickwork.systems.ui.screen import Screen
from tickwork.systems.ui.tree import EVERYWHERE, Edges, Shown, Tree, walk_flow


def takes_focus(node: Node) -> bool:
    """Whether it is a control, or a scroll that the keys could not otherwise move."""
    if node.control or not (node.scroll and node.travel):
        return bool(node.control)
    return not any(each.control for each in _live(node))


def usable(screen: Screen, node: Node) -> bool:
    """Whether a widget is there to be worked."""
    line = list(node.line())
    if any(each.disabled or each.left_out or not screen.visible(each) for each in line):
        return False
    return screen.forest.tree_of[line[-1]] in screen.reachable()


def in_menu(screen: Screen, node: Node) -> bool:
    """Whether a widget may have the focus unasked, as one on a HUD may not."""
    if any(each.menu for each in node.line()):
        return True
    return screen.pushed and not _is_global(screen, node)


def _is_global(screen: Screen, node: Node) -> bool:
    """Such a HUD follows the game into a pushed room, and is no part of the menu there."""
    table = screen.table
    return bool(table.present((Global,))) and any(
        Global in table.archetype_of(each.entity).types for each in node.line()
    )


def give_focus(screen: Screen, node: Node | None, *, reveal: bool = True) -> None:
    """Move the focus, and scroll to it."""
    screen.focus.entity = node.entity if node else 0
    if node and reveal:
        _reveal(node)


def settle_focus(screen: Screen) -> None:
    """Give the focus to a menu that has appeared, or back after one, or to a neighbour."""
    focus, nodes = screen.focus, screen.nodes
    menus = [shown.node for tree in screen.trees for shown in tree.shown if shown.node.menu]
    for entry in reversed(list(focus.trail)):
        if not ((menu := nodes.get(entry[0])) and menu.menu and menu.showing):
            focus.trail.remove(entry)
            if not ((node := nodes.get(focus.entity)) and usable(screen, node)):
                focus.entity = entry[1]
    for menu in menus:
        if all(menu.entity != known for known, _ in focus.trail):
            first = next(filter(takes_focus, _live(menu)), None) if usable(screen, menu) else None
            if first:
                inside = (node := nodes.get(focus.entity)) and menu in node.line()
                focus.trail.append((menu.entity, 0 if inside else focus.entity))
                focus.steered = False
                give_focus(screen, node if inside else first)
    node = nodes.get(focus.entity)
    if not (node and takes_focus(node) and usable(screen, node)):
        found = (each for each in _in_order(screen) if in_menu(screen, each))
        if not (screen.pushed or focus.trail):
            node = None
        elif focus.entity:
            node = min(
                found, key=lambda n: math.dist(_centre(screen, n), focus.place), default=None
            )
        else:
            node = next(found, None)
        give_focus(screen, node)
    focus.place = _centre(screen, node) if node else (0.0, 0.0)


def by_tab(screen: Screen, node: Node, step: int) -> Node:
    """The next widget in reading order, or the one before. It goes round."""
    ring = _ring(screen, node)
    return ring[(ring.index(node) + step) % len(ring)]


def by_direction(screen: Screen, node: Node, way: Way, *, wrap: bool) -> Node | None:
    """The nearest widget in a direction. The rest of a scrolling list comes before all else."""
    tree, origin, free = screen.tree(node), _face(screen, node), not in_menu(screen, node)

    def best(found: Iterable[tuple[Tree, Shown]]) -> Node | None:
        others = (
            (shown.node, _area(screen, owner, shown))
            for owner, shown in found
            if shown.node is not node and not shown.disabled and takes_focus(shown.node)
            if free or in_menu(screen, shown.node)
        )
        return next_along(origin, way, others)

    for scroll in node.line():
        if scroll.travel and scroll is not node:
            for window in _windows(scroll, (*node.corner(), *node.size), way):
                found: list[Shown] = []
                at = Shown(scroll, *scroll.corner(), EVERYWHERE, False)
                walk_flow(at, window, found, screen.visible if tree.grouped else None)
                if target := best((tree, shown) for shown in found):
                    return target
    if target := best((each, shown) for each in screen.reachable() for shown in each.shown):
        return target
    if wrap and way[1]:
        target = _ring(screen, node)[0 if way[1] > 0 else -1]
        (_, top, _, height), (_, y, _, tall) = _face(screen, target), origin
        if top + height <= y if way[1] > 0 else top >= y + tall:
            return target
    return None


def scroll_by(node: Node, pixels: float) -> bool:
    """Move a scroll, and say whether it could go any further."""
    assert node.scroll
    before = sum(node.scrolled)
    node.scroll.position = min(max(before + pixels, 0), node.travel)
    return sum(node.scrolled) != before


def _reveal(node: Node) -> None:
    for scroll in node.line():
        if scroll.travel and scroll is not node:
            axis, inner = not scroll.across, scroll.inner
            start = node.corner()[axis] - scroll.corner()[axis] - inner[axis]
            length, room = node.size[axis], inner[axis + 2]
            if node.tabs:
                length = node.face_area[axis + 2]
            # A little of what lies beyond shows that there is more, and brings headings in.
            peek = max(min(node.style.height, (room - length) // 2), 0)
            if start < peek:
                scroll_by(scroll, start - peek)
            elif (over := start + length + peek - room) > 0:
                scroll_by(scroll, min(over, start))


def _live(node: Node) -> Iterator[Node]:
    """A node and those below it that show and are enabled, in reading order."""
    if not node.disabled:
        yield node
        for child in node.flow + node.floating if node.floating else node.flow:
            yield from _live(child)


def _in_order(screen: Screen) -> Iterator[Node]:
    for tree in reversed(list(screen.reachable())):
        for node in filter(takes_focus, _live(tree.root)):
            if not tree.grouped or all(map(screen.visible, node.line())):
                yield node


def _ring(screen: Screen, node: Node) -> list[Node]:
    """All that the focus can reach from a widget."""
    free = not in_menu(screen, node)
    return [each for each in _in_order(screen) if free or in_menu(screen, each)]


def _windows(scroll: Node, origin: Area, way: Way) -> Iterator[Edges]:
    """Where to look in a scroll: nearby, and only then all the way to its end."""
    (left, top, _, _), (width, height) = origin, scroll.size
    yield (near := (left - width, top - height, left + origin[2] + width, top + origin[3] + height))
    if way[not scroll.across]:
        far = list(near)
        far[(not scroll.across) + 2 * (sum(way) > 0)] = sum(way) * math.inf
        yield far[0], far[1], far[2], far[3]


def _area(screen: Screen, tree: Tree, shown: Shown) -> Area:
    (width, height), node = shown.node.size, shown.node
    height = node.face_area[3] if node.tabs else height
    if tree.in_world or tree.turned:
        return screen.rect(node.entity, (0, 0, width, height))
    return tree.corner[0] + shown.x, tree.corner[1] + shown.y, width, height


def _face(screen: Screen, node: Node) -> Area:
    return _area(screen, screen.tree(node), Shown(node, *node.corner(), EVERYWHERE, False))


def _centre(screen: Screen, node: Node) -> Point:
    return middle(screen.tree(node).rect(node))
