"""Actors: pointing at them, selecting one, walking and facing."""

from functools import partial

from tickwork.components import Actor, Arrived, Facing, Route, Selected, Walk
from tickwork.content.frame_table import FrameTable
from tickwork.plugin.hooks import Hooks
from tickwork.plugin.options import Options
from tickwork.plugin.protocols import GameLike, RoomsLike
from tickwork.plugin.rules import Rules
from tickwork.systems.actors.leaving import end_walk, forget_pointer
from tickwork.systems.actors.selection import Selection, leads


def actors(game: GameLike) -> None:
    """The plugin for `Actor`, `Selected`, `Walk` and `Facing`."""
    rules, hooks, rooms = game.resource(Rules), game.resource(Hooks), game.resource(RoomsLike)
    selection = Selection(rooms)
    hooks.parts["selected"] = selection.part()
    hooks.forwarded.append(Arrived)
    hooks.leads.append(leads)
    hooks.moving += end_walk, lambda move: forget_pointer(rooms, move.source, move.party)
    hooks.left.append(partial(forget_pointer, rooms))

    @rules.on_first(Actor)
    def load_pointing() -> None:
        from tickwork.systems.actors.picking import Picker
        from tickwork.systems.actors.pointing import point_at_actors

        picker = Picker(game.resource(FrameTable), y_sort=game.resource(Options).y_sort)
        rules.add(partial(point_at_actors, picker), needs=Actor)

    @rules.on_first(Facing)
    def load_facing() -> None:
        from tickwork.systems.actors.facing import face_velocities, show_directions

        rules.add(face_velocities, show_directions, needs=Facing)

    @rules.on_first(Selected, Walk, Route)
    def load_walking() -> None:
        from tickwork.systems.actors import selected
        from tickwork.systems.actors.walking import walk

        rules.add(walk, needs=(Walk, Route))
        rules.add(
            selected.walk_to_click,
            selected.drive_selected,
            selected.steer_selected,
            selected.aim_camera,
            needs=Selected,
        )

    @rules.on_first(Selected)
    def load_selection() -> None:
        hooks.between_ticks.append(selection.settle)
