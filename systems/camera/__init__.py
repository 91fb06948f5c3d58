"""Each room's camera."""

from collections.abc import Sequence
from functools import partial

from tickwork.clock.time import Step, Time
from tickwork.components import Position
from tickwork.ecs.pool import Pool
from tickwork.plugin.hooks import Hooks, Move
from tickwork.plugin.protocols import GameLike, RoomLike, RoomsLike
from tickwork.plugin.rules import Rules
from tickwork.render.camera import Camera, SavedCamera, Shake, cut, followed, settle
from tickwork.state.parts import attribute, part_of
from tickwork.systems.camera.tracking import awaited, cut_if_teleported, track


def camera(game: GameLike) -> None:
    """The plugin for `Camera`."""
    rooms, hooks = game.resource(RoomsLike), game.resource(Hooks)
    step, time = game.resource(Step), game.resource(Time)

    def equip(room: RoomLike) -> None:
        own = room.resources[Camera] = Camera(game.size)
        own._awaited = partial(awaited, room.table, own)
        room.parts["Camera"] = part_of(own, SavedCamera)
        room.hints["shake"] = attribute(own, "_shake", Shake | None)

    def teleported(rows: Sequence[int]) -> None:
        for room in rooms.shown:
            cut_if_teleported(room.table, room.resources[Camera], rows)

    def move_camera() -> None:
        own = rooms.current.resources[Camera]
        if own._following or own.bounds:
            track(rooms.current.table, own, step.dt)
        if own._shake:
            settle(own, time.real_dt)

    rooms.equip(equip)
    game.resource(Pool).column(Position).on_teleport.append(teleported)
    hooks.moving.append(_cut_to_arrival)
    hooks.entered.append(lambda room: cut(room.resources[Camera]))
    game.resource(Rules).add(move_camera)


def _cut_to_arrival(move: Move) -> None:
    """A camera whose entity comes back does not glide from where that last left."""
    if followed(own := move.target.resources[Camera]) in move.party:
        cut(own)
