"""Keys and pads on widgets. Only what is acted on is consumed."""

from tickwork.input.input import Input
from tickwork.systems.ui.actions import dismiss, move_focus, play, press
from tickwork.systems.ui.binding import report, value_of
from tickwork.systems.ui.directions import Way
from tickwork.systems.ui.keys import ACCEPT, BACK, DOWN, LEFT, NEXT, PREVIOUS, RIGHT, UP, step
from tickwork.systems.ui.navigation import (
    by_direction,
    by_tab,
    give_focus,
    in_menu,
    scroll_by,
    usable,
)
from tickwork.systems.ui.node import Node
from tickwork.systems.ui.screen import Screen


def work_keys(screen: Screen, keys: Input, back: bool) -> None:
    """Act on this tick's presses. `back` is whether the player wants to back out."""
    focus, modal = screen.focus, screen.modal
    if keys.presses and _shortcut(screen, keys):
        return
    node = screen.nodes.get(focus.entity)
    if back and modal and modal.root.modal and modal.root.modal.cancel:
        keys.consume(*BACK)
        dismiss(screen, modal.root)
    elif node is None or (node.control and node.control._busy):
        return
    elif back and not in_menu(screen, node):
        keys.consume(*BACK)
        give_focus(screen, None)
    elif keys.pressed("tab"):
        keys.consume("tab")
        focus.keyed = True
        move_focus(screen, by_tab(screen, node, -1 if keys.raw.held("shift") else 1))
    elif turn := keys.pressed(*NEXT) - keys.pressed(*PREVIOUS):
        if _turn_page(screen, node, turn):
            keys.consume(*NEXT, *PREVIOUS)
    elif node.control and keys.pressed(*ACCEPT):
        keys.consume(*ACCEPT)
        focus.keyed = True
        press(screen, node, None)
    else:
        for minus, plus, axis in (UP, DOWN, (0, 1)), (LEFT, RIGHT, (1, 0)):
            sign, fresh = step(keys, minus, plus, steered=focus.steered)
            way = sign * axis[0], sign * axis[1]
            if sign and (_steer(screen, node, way, wrap=fresh) or modal):
                keys.consume(*(plus if sign > 0 else minus))
                focus.keyed = focus.steered = True
                return


def _shortcut(screen: Screen, keys: Input) -> bool:
    for node in reversed(screen.forest.shortcuts):
        if (name := node.shortcut) and keys.pressed(name) and usable(screen, node):
            keys.consume(name)
            press(screen, node, None)
            return True
    return False


def _steer(screen: Screen, node: Node, way: Way, *, wrap: bool) -> bool:
    if node.control and way[0] and _adjust(screen, node, way[0]):
        return True
    along = way[not node.across]
    if node.travel and along and scroll_by(node, along * node.style.height):
        return True
    if target := by_direction(screen, node, way, wrap=False):
        inside = next((each for each in node.line() if each.travel and each is not node), None)
        # Read what follows the last control before leaving the list.
        if not (inside and inside not in target.line() and _scroll_on(inside, way)):
            move_focus(screen, target)
        return True
    if any(each.travel and _scroll_on(each, way) for each in node.line()):
        return True
    if wrap and (target := by_direction(screen, node, way, wrap=True)):
        move_focus(screen, target)
        return True
    return False


def _scroll_on(scroll: Node, way: Way) -> bool:
    along = way[not scroll.across]
    return bool(along) and scroll_by(scroll, 2 * along * scroll.style.height)


def _adjust(screen: Screen, node: Node, sign: int) -> bool:
    assert node.control
    before = value_of(node.control)
    acted = node.control.adjust(sign)
    report(screen, node.entity, node.control, before)
    if value_of(node.control) != before:
        play(screen.resources, node.style.theme.move_sound)
    return acted


def _turn_page(screen: Screen, node: Node, sign: int) -> bool:
    """Switch the tabs that the focus is in or beside, or else scroll by a page."""
    nearby = (shown.node for shown in screen.tree(node).shown if not shown.disabled)
    if tabs := next((each for each in (*node.line(), *nearby) if each.tabs), None):
        _adjust(screen, tabs, sign)
        if tabs in node.line():
            give_focus(screen, tabs)
        return True
    if not (scroll := next((each for each in node.line() if each.travel), None)):
        return False
    axis = not scroll.across
    page, start = scroll.inner[axis + 2], node.corner()[axis]
    way, before = (0, sign) if axis else (sign, 0), sum(scroll.scrolled)
    while scroll is not node and abs(node.corner()[axis] - start) < page - node.size[axis]:
        target = by_direction(screen, node, way, wrap=False)
        if not target or scroll not in target.line():
            break
        node = target
    scroll_by(scroll, sign * page if scroll is node else node.corner()[axis] - start)
    move_focus(screen, node)
    return scroll is not node or before != sum(scroll.scrolled)
