"""What follows when the player presses a widget, or backs out of a dialog."""

from tickwork.audio.audio import Audio
from tickwork.components import Dismissed
from tickwork.components.attachments.descendants import with_children
from tickwork.components.ui import Button, Pressed
from tickwork.components.ui.widget import Pointer
from tickwork.ecs.resources import Resources
from tickwork.systems.ui.binding import report, value_of
from tickwork.systems.ui.navigation import give_focus
from tickwork.systems.ui.node import Node
from tickwork.systems.ui.screen import Screen


def press(screen: Screen, node: Node, at: Pointer | None) -> None:
    """Activate a control: once, if a click and a key both reach it in this tick."""
    assert node.control
    if (event := Pressed(node.entity, node.name)) in screen.room.events.pending.get(Pressed, ()):
        return
    before = value_of(node.control)
    node.control.activate(at)
    report(screen, node.entity, node.control, before)
    screen.room.events.emit(event)
    screen.focus.steered = False
    play(screen.resources, node.style.theme.press_sound)
    if isinstance(node.control, Button):
        _close(screen, screen.tree(node).root)


def dismiss(screen: Screen, dialog: Node) -> None:
    """Back out of a dialog."""
    screen.room.events.emit(Dismissed(dialog.entity))
    _close(screen, dialog)


def move_focus(screen: Screen, node: Node, *, reveal: bool = True) -> None:
    """Move the focus for the player."""
    if node.entity != screen.focus.entity:
        give_focus(screen, node, reveal=reveal)
        play(screen.resources, node.style.theme.move_sound)


def play(resources: Resources, sound: str | None) -> None:
    """Play one of a theme's sounds, if it has it."""
    if sound:
        resources[Audio].play(sound, real_time=True)


def _close(screen: Screen, root: Node) -> None:
    if root.modal and not root.modal.keep:
        screen.table.kill_rows(screen.table.rows_of(with_children(screen.table, [root.entity])))
