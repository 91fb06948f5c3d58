"""Adding the rules for fields, rebinding and the options screen."""

from tickwork.components.ui import Field, OptionsScreen, Rebind
from tickwork.ecs.resources import Resources
from tickwork.ecs.wiring import wire
from tickwork.plugin.hooks import Hooks
from tickwork.plugin.protocols import RoomLike
from tickwork.plugin.rules import Rules
from tickwork.systems.ui.fields import place_carets, type_in_fields
from tickwork.systems.ui.options import answer_options, fill_options
from tickwork.systems.ui.rebinding import await_controls, show_bindings


def add_settings(rules: Rules, hooks: Hooks, resources: Resources) -> None:
    """A window may draw a room before its first tick, so two also run as it is entered."""
    rules.add(type_in_fields, place_carets, needs=Field)
    rules.add(fill_options, answer_options, needs=OptionsScreen)
    rules.add(await_controls, needs=Rebind)
    fill, show = wire(fill_options, resources), wire(show_bindings, resources)

    def prepare(room: RoomLike) -> None:
        if room.table.present((OptionsScreen, Rebind)):
            fill()
            show()

    hooks.entered.insert(0, prepare)  # before it is laid out
