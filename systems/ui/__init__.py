"""Widgets: layout, focus and input, with the drawing of what they look like."""

from functools import partial

from tickwork.components import Preferences
from tickwork.components.element import Element
from tickwork.ecs.resources import Resources
from tickwork.plugin.hooks import Hooks
from tickwork.plugin.protocols import GameLike, RoomLike, RoomsLike
from tickwork.plugin.rules import Rules
from tickwork.render.scene import Scene, Source, having
from tickwork.state.parts import Part
from tickwork.systems.ui.focus import Focus
from tickwork.systems.ui.host import Host
from tickwork.systems.ui.translations import Translations


def widgets(game: GameLike) -> None:
    """The plugin for `tickwork.ui`."""
    rules, hooks, resources = game.resource(Rules), game.resource(Hooks), game.resource(Resources)
    game.add_resource(Translations(lambda: resources[Preferences].language))
    game.resource(RoomsLike).equip(partial(_equip, resources))
    game.resource(Scene).add_source(_source, when=having(Element))
    hooks.left.append(lambda room: room.table.caches[Host].focus.restore(None))

    @rules.on_first(Element)
    def load() -> None:
        from tickwork.systems.ui.rules import arrange, arrange_widgets, drop_presses, work_widgets
        from tickwork.systems.ui.settings import add_settings

        rules.add(work_widgets, needs=Element)
        rules.add(arrange_widgets)
        hooks.entered.append(arrange)  # a window may draw the room before its first tick
        hooks.left.append(drop_presses)
        add_settings(rules, hooks, resources)


def _equip(resources: Resources, room: RoomLike) -> None:
    focus = Focus()
    room.table.caches[Host] = Host(resources, room, focus)

    def restore(saved: Focus | None) -> None:
        focus.restore(saved)
        if saved:  # the rules have that to clear, even if the last widget has gone
            room.table.pool.first_use.note([Element])

    room.parts["Focus"] = Part(Focus | None, focus.saved, restore, optional=True)


def _source(scene: Scene) -> Source:
    from tickwork.systems.ui.source import Widgets

    return Widgets(scene)
