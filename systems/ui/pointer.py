"""The mouse on widgets: hovering, clicks, drags and the wheel."""

from tickwork.components.ui.widget import Pointer
from tickwork.core.checks import Point
from tickwork.input.input import Input
from tickwork.systems.ui.actions import move_focus, press
from tickwork.systems.ui.binding import report, value_of
from tickwork.systems.ui.navigation import give_focus, in_menu, scroll_by, usable
from tickwork.systems.ui.node import Node
from tickwork.systems.ui.screen import Hit, Screen
from tickwork.systems.ui.scroll_bar import dragged_to, grip_at
from tickwork.systems.ui.sprites import yields

_BUTTON = "mouse_left"


def work_pointer(screen: Screen, keys: Input, *, idle: bool) -> Hit:
    """Act on the mouse, and keep it from whatever is under a panel. Returns what it is over.

    `idle` is whether no control is down, or was in this tick.
    """
    focus, pointer = screen.focus, keys.screen_pointer
    moved, focus.pointer = focus.pointer not in (None, pointer), pointer
    clicked = not idle and keys.pressed(_BUTTON)
    raw = keys if idle else keys.raw
    focus.keyed &= not (moved or clicked)
    hit = screen.hit(keys) if keys.pointing else Hit()
    cover = screen.covering(hit)
    passes = bool(cover and keys.pointing and yields(screen, keys, cover))
    over = _control(screen, keys, hit.solid) if hit.solid and not passes else None
    if focus.held:
        _hold(screen, keys, over, raw.released(_BUTTON), raw.held(_BUTTON) and not clicked)
    if clicked and hit.solid and not passes:
        _grab(screen, keys, hit.solid, over)
        if focus.held:
            down = raw.held(_BUTTON)
            _hold(screen, keys, over, not down, down)
    elsewhere = not idle and raw.held(_BUTTON) and not (over and over.entity == focus.held)
    focus.hovered = over.entity if over and not (elsewhere or focus.keyed) else 0
    if over and focus.hovered and in_menu(screen, over) and not _busy(screen):
        if moved:
            move_focus(screen, over, reveal=False)
        elif focus.entity != over.entity:  # the menu opened under it, and two must not be lit
            focus.hovered = 0
    if clicked and not over and _busy(screen) and not in_menu(screen, screen.nodes[focus.entity]):
        give_focus(screen, None)
    if hit.solid and not idle and (turn := keys.pressed("wheel_down") - keys.pressed("wheel_up")):
        for node in hit.solid.line():
            notch = max(min(2 * node.style.height, node.inner[2 + (not node.across)] // 2), 1)
            if node.travel and node.enabled and scroll_by(node, turn * notch):
                keys.consume("wheel_down", "wheel_up")
                break
    if (cover and not passes) or focus.held:
        keys.consume_pointer()
    return hit


def _busy(screen: Screen) -> bool:
    node = screen.nodes.get(screen.focus.entity)
    return bool(node and node.control and node.control._busy)


def _local(screen: Screen, keys: Input, node: Node) -> Point:
    tree = screen.tree(node)
    return tree.to_node(node, screen.pointer_on(tree, keys))


def _control(screen: Screen, keys: Input, solid: Node) -> Node | None:
    """The control that a point on some widget belongs to."""
    for node in solid.line():
        if node.tabs and not 0 <= _local(screen, keys, node)[1] - node.inset < node.style.height:
            continue
        if node.control:
            return node if node.enabled else None
    return None


def _grab(screen: Screen, keys: Input, solid: Node, over: Node | None) -> None:
    focus, start = screen.focus, _local(screen, keys, solid)
    if solid.enabled and (along := grip_at(solid, start)) is not None:
        focus.held, focus.start = solid.entity, (along, along)
        return
    if over and over.control:
        x, y = _local(screen, keys, over)
        focus.held, focus.start = over.entity, (float(x - over.inset), float(y - over.inset))
        on_hud = focus.entity and not (focus.trail or screen.pushed)
        if in_menu(screen, over) or over.control._holds_focus or on_hud:
            move_focus(screen, over, reveal=False)


def _hold(screen: Screen, keys: Input, over: Node | None, released: bool, down: bool) -> None:
    """Drag what is held, and press it if the button has come up inside it."""
    focus = screen.focus
    node = screen.nodes.get(focus.held)
    if node is None or not usable(screen, node):
        down = False
    elif not (down or released):
        pass  # a load or a lost window let go of the button, and the player did not
    elif node.control:
        (x, y), (left, top, width, height) = _local(screen, keys, node), node.face_area
        at = Pointer(x - left, y - top, focus.start, width, height, node.style)
        before = value_of(node.control)
        node.control.drag(at)
        report(screen, node.entity, node.control, before)
        if released and over is node:
            press(screen, node, at)
    elif node.travel and node.scroll:
        node.scroll.position = dragged_to(node, _local(screen, keys, node), focus.start[0])
    if released or not down:
        focus.held, focus.start = 0, (0.0, 0.0)
