"""The rules for `Rebind`."""

from tickwork.clock.time import Time
from tickwork.components.ui import Changed, Rebind
from tickwork.core.errors import NotFound, blame, suggest
from tickwork.ecs.table import Table
from tickwork.input.bindings import on_pad
from tickwork.input.controls import Controls
from tickwork.input.input import Input
from tickwork.input.labels import label
from tickwork.systems.ui.navigation import usable
from tickwork.systems.ui.screen import Screen, screen_of

_HIGHLIGHT = 2.0
"""Real seconds for which an action that was swapped stands out."""


def await_controls(table: Table, keys: Input, controls: Controls, time: Time) -> None:
    """Give the next press to a `Rebind` that is waiting, and to nothing else."""
    for entity, rebind in _rebinds(table):
        if rebind.moved:
            rebind.moved = max(rebind.moved - time.real_dt, 0)
        if rebind._busy:
            screen = screen_of(table)
            node, presses = screen.nodes.get(entity), keys.presses
            if not node or entity != screen.focus.entity or not usable(screen, node):
                rebind.waiting = 0
                continue
            controls.consume(controls.held | controls.released)
            keys.consume_keyboard()
            keys.consume_pointer()
            wanted = [
                c for c in presses if rebind.device in (None, "pad" if on_pad(c) else "keyboard")
            ]
            cancelled = "escape" in presses or (not wanted and keys.raw.pressed("pad_b"))
            rebind.waiting = 0 if cancelled or wanted else max(rebind.waiting - time.real_dt, 0)
            if wanted and not cancelled:
                _choose(screen, entity, rebind.action, wanted[0], keys)
    show_bindings(table, keys, controls)


def show_bindings(table: Table, keys: Input, controls: Controls) -> None:
    """Give each `Rebind` the labels of its action's controls."""
    bindings = keys.bindings
    for entity, rebind in _rebinds(table):
        if (names := bindings.get(rebind.action)) is None:
            hint = suggest(rebind.action, bindings)
            problem = (
                f"there is no action {rebind.action!r} to rebind; make it with keys.bind{hint}"
            )
            raise blame(NotFound(problem), entity)
        own = [each for each in names if on_pad(each) == ((rebind.device or keys.device) == "pad")]
        shown = own if own or rebind.device else names
        labels = tuple(label(each, controls.layout, controls.pad_family) for each in shown)
        if labels != rebind.labels:
            rebind.labels = labels


def _choose(screen: Screen, entity: int, action: str, control: str, keys: Input) -> None:
    before = keys.bindings
    swapped = keys.rebind(action, control)
    after = keys.bindings
    for each, rebind in _rebinds(screen.table):
        rebind.moved = _HIGHLIGHT * (rebind.action in swapped)
        if (each == entity or rebind.moved) and after[rebind.action] != before[rebind.action]:
            screen.room.events.emit(Changed(each, rebind.name or "", after[rebind.action]))


def _rebinds(table: Table) -> list[tuple[int, Rebind]]:
    return [(entity, table.fetch(entity, Rebind)) for entity in table.select(Rebind).ids.tolist()]
