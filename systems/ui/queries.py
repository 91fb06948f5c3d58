"""Asking about widgets by name, and a ready-made dialog."""

from tickwork.components import Children
from tickwork.components.ui import Button, Column, Label, Modal, Panel, Row
from tickwork.core import checks
from tickwork.core.checks import Area
from tickwork.core.errors import BadType, BadValue, NotFound, Refused, suggest
from tickwork.ecs.arguments import as_id
from tickwork.ecs.bundles import Bundle
from tickwork.ecs.world import World
from tickwork.input.input import Input
from tickwork.systems.ui.navigation import give_focus, settle_focus, takes_focus, usable
from tickwork.systems.ui.node import Node
from tickwork.systems.ui.screen import Screen, screen_of


def find(world: World, name: str) -> int:
    """The entity of the widget with this name.

    Of several, one that shows comes first, then one in front, then a control, then the oldest.
    """
    return _node(_screen(world), checks.text("a widget's name", name)).entity


def rect(world: World, name: str | int) -> Area:
    """The (left, top, width, height) on the screen of a widget, given by name or by entity.

    For one that is turned, it is the upright box round it.
    """
    screen = _screen(world)
    return screen.rect(_showing(screen, name).entity)


def focus(world: World, name: str | int | None) -> None:
    """Give a widget the keyboard and the pad, and scroll to it. None takes them from a HUD."""
    screen = _screen(world)
    screen.table.allow("move the focus", in_block=True)
    node = None if name is None else _node(screen, name)
    if node and not (takes_focus(node) and usable(screen, node)):
        why = "is hidden, disabled or behind a dialog" if takes_focus(node) else "takes no input"
        raise Refused(f"the widget {name!r} cannot have the focus: it {why}")
    settle_focus(screen)
    give_focus(screen, node)
    screen.focus.keyed = bool(node)


def focused(world: World) -> int | None:
    """The entity of the widget that has the keyboard and the pad, or None."""
    screen = _screen(world)
    return screen.focus.entity if screen.focus.entity in screen.nodes else None


def dialog(text: str, *buttons: str, title: str = "", cancel: bool = True) -> Bundle:
    """A modal dialog to spawn: `ui.dialog("Quit?", "Yes", "No")`. It goes at the first `Pressed`.

    With no buttons named, it has "OK".
    """
    heading = [Label(title, scale=1.3, align="centre")] if title else []
    row = Row(justify="centre"), Children(*(Button(each, grow=1) for each in buttons or ["OK"]))
    words = (
        Column(padding=0),
        Children(*heading, Label(text, align="centre"), Label(" ", scale=0.3)),
    )
    return Modal(cancel=cancel, name=title or text), Column(), Panel(), Children(words, row)


def aim(world: World, keys: Input, name: str) -> bool:
    """Point at the middle of a widget; or else turn the wheel towards it, and return False."""
    node, (left, top, width, height) = _target(screen := _screen(world), name)
    middle = left + width / 2, top + height / 2
    for scroll in reversed([each for each in node.line() if each.travel and each is not node]):
        inner, axis = scroll.inner, not scroll.across
        along = node.corner()[axis] + middle[axis] - scroll.corner()[axis] - inner[axis]
        if not 0 <= along < inner[axis + 2]:
            if not usable(screen, scroll):
                raise Refused(f"the widget {name!r} is out of view, in a list that cannot be used")
            on_its_bar = inner[0] + inner[2] - 1, inner[1] + inner[3] - 1
            keys.point(*screen.point(scroll, on_its_bar))
            keys.press(wheel := "wheel_up" if along < 0 else "wheel_down")
            keys.release(wheel)
            return False
    keys.point(*screen.point(node, middle))
    return True


def _target(screen: Screen, name: str) -> tuple[Node, Area]:
    """The part of a widget to click, or else one of the titles of some tabs."""
    for node in () if screen.forest.named(name) else screen.nodes.values():
        if node.tabs and name in node.tabs.titles and node.showing:
            inset, _, whole, height = node.face_area
            left, _, width, _ = node.tabs._areas(node.style, whole)[node.tabs.titles.index(name)]
            return node, (inset + left, inset, width, height)
    node = _showing(screen, name)
    return node, node.face_area if node.tabs else (0, 0, *node.size)


def _showing(screen: Screen, name: str | int) -> Node:
    if not (node := _node(screen, name)).showing:
        raise NotFound(f"the widget {name!r} is hidden, so it has no place on the screen")
    return node


def _screen(world: World) -> Screen:
    if not isinstance(world, World):
        raise BadType(f"give a World first, such as game.world, not {world!r}")
    return screen_of(world._table)


def _node(screen: Screen, name: str | int) -> Node:
    if not isinstance(name, str):
        if (node := screen.nodes.get(as_id(name))) is None:
            raise NotFound(f"entity {name} is not a widget in this room")
        return node
    if not name:
        raise BadValue("a widget's name cannot be empty")
    if not (found := screen.forest.named(name)):
        hint = suggest(name, {node.name for node in screen.nodes.values()} - {""})
        raise NotFound(f"room {screen.room.name!r} has no widget called {name!r}{hint}")
    return max(found, key=lambda n: (n.showing, screen.tree(n) is screen.modal, bool(n.control)))
