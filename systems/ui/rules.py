"""The rules for widgets: input at the start of a tick, and layout before it is drawn."""

from tickwork.clock.time import Time
from tickwork.components import Choices
from tickwork.components.attachments.hierarchy import place_children
from tickwork.components.element import Element
from tickwork.components.ui import Pressed, Tooltip
from tickwork.ecs.table import Table
from tickwork.input.controls import Controls
from tickwork.input.input import Input
from tickwork.plugin.protocols import RoomLike, RoomsLike
from tickwork.systems.ui.binding import pull
from tickwork.systems.ui.host import Host
from tickwork.systems.ui.keyboard import work_keys
from tickwork.systems.ui.keys import BACK
from tickwork.systems.ui.navigation import give_focus, in_menu, settle_focus
from tickwork.systems.ui.placing import add_tree_components, place
from tickwork.systems.ui.pointer import work_pointer
from tickwork.systems.ui.screen import Screen, screen_of
from tickwork.systems.ui.tooltips import pointed_at, rest_on

_ELEMENTS, _TIPS = (Element,), (Tooltip,)


def work_widgets(table: Table, keys: Input, controls: Controls, time: Time) -> None:
    """Give this tick's input to the widgets, before the game's systems see what is left."""
    screen, hit, pointing = screen_of(table), None, keys.pointing
    focus, active = screen.focus, bool(controls.held or controls.edges)
    if active:
        _follow(screen)
    back = active and keys.pressed(*BACK)  # before a panel consumes the right button
    if controls.pointed:
        hit = work_pointer(screen, keys, idle=not active)
    owner = pointed_at(screen, keys, hit if pointing else None) if table.present(_TIPS) else 0
    if active and (screen.modal or not table.present((Choices,))):
        screen.refresh()
        work_keys(screen, keys, back and (bool(screen.modal) or keys.pressed(*BACK)))
        focus.hovered *= not focus.keyed
    if focus.resting or table.present(_TIPS):
        node = screen.nodes.get(focus.entity) if focus.keyed else None
        owner = screen.tooltip_owner(node) if node else owner
        rest_on(screen, 0 if "mouse_left" in controls.held else owner, time.real_dt)


def arrange_widgets(rooms: RoomsLike) -> None:
    """Bring the widgets of each room that shows up to date with the game."""
    for room in rooms.shown:
        arrange(room)
    for room in rooms.shown[:-1]:
        drop_presses(room)


def arrange(room: RoomLike) -> None:
    """Do so for one room."""
    table = room.table
    if not table.present(_ELEMENTS):
        table.caches[Host].focus.restore(None)
        return
    screen = screen_of(table)
    if screen.memo.get("fitted") is not screen.nodes:
        add_tree_components(screen)
        screen.refresh()
        screen.memo["fitted"] = screen.nodes
        screen.memo["scrolls"] = [node for node in screen.nodes.values() if node.scroll]
    _follow(screen)
    for node in screen.memo["scrolls"]:
        if not 0 <= node.scroll.position <= node.travel and node.showing:
            node.scroll.position = sum(node.scrolled)
    if grouped := [tree for tree in screen.trees if tree.grouped and not tree.alone]:
        for tree in grouped:
            place(screen, tree)
        place_children(table)


def drop_presses(room: RoomLike) -> None:
    """Forget presses that came too late for a room, or they would act when it is next entered."""
    room.events.pending.pop(Pressed, None)


def _follow(screen: Screen) -> None:
    """Have the widgets follow their bound fields, and the focus follow the widgets."""
    focus = screen.focus
    if screen.forest.bound:
        pull(screen)
        screen.refresh()
    node = screen.nodes.get(focus.entity)
    done = node and node.control and node.control._holds_focus and not node.control._busy
    if node and done and not (in_menu(screen, node) or focus.held or focus.keyed):
        give_focus(screen, None)  # a field on a HUD gives the keyboard back
    if screen.memo.get("focus") != (screen.version, screen.pushed, focus.entity, focus.trail):
        settle_focus(screen)
        screen.refresh()
        settle_focus(screen)  # where it now is, if that has scrolled
        screen.memo["focus"] = screen.version, screen.pushed, focus.entity, list(focus.trail)
