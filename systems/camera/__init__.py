"""Each room's camera and viewports."""

from collections.abc import Sequence
from functools import partial

from tickwork.clock.time import Step, Time
from tickwork.components import Position, Viewport
from tickwork.components.graphics.viewpoint import Shake, Viewpoint, cut, followed, settle
from tickwork.components.graphics.viewport import viewports
from tickwork.ecs.pool import Pool
from tickwork.ecs.table import Table
from tickwork.plugin.hooks import Hooks, Move
from tickwork.plugin.protocols import GameLike, RoomLike, RoomsLike
from tickwork.plugin.rules import Rules
from tickwork.render.camera import Camera, SavedCamera
from tickwork.state.parts import Part, attribute, part_of
from tickwork.systems.camera.tracking import awaited, awaited_by_camera, cut_if_teleported, track


def camera(game: GameLike) -> None:
    """The plugin for `Camera` and `Viewport`."""
    rooms, hooks = game.resource(RoomsLike), game.resource(Hooks)
    step, time = game.resource(Step), game.resource(Time)

    def equip(room: RoomLike) -> None:
        own = room.resources[Camera] = Camera(lambda: game.size)
        own._locate, locate = partial(awaited_by_camera, room.table), partial(awaited, room.table)
        room.table.binders[Viewport] = lambda viewport: viewport._bind(locate)
        room.parts["Camera"] = part_of(own, SavedCamera)
        room.hints["shake"] = attribute(own, "_shake", Shake | None)
        room.hints["viewport shakes"] = _shakes(room.table)

    def teleported(rows: Sequence[int]) -> None:
        for room in rooms.shown:
            for view in _views(room):
                cut_if_teleported(room.table, view, rows)

    def move_camera() -> None:
        for view in _views(room := rooms.current):
            if view._following or view.bounds:
                track(room.table, view, step.dt)
            if isinstance(view, Viewport) and view.follow is None:
                view.reached = None  # so that following the same entity again starts with a cut
            if view._shake:
                settle(view, time.real_dt)

    rooms.equip(equip)
    game.resource(Pool).column(Position).on_teleport.append(teleported)
    hooks.moving.append(_cut_to_arrival)
    hooks.entered.append(_cut_all)
    game.resource(Rules).add(move_camera)


def _views(room: RoomLike) -> list[Viewpoint]:
    if Viewport not in room.table.classes_seen:
        return [room.resources[Camera]]
    return [room.resources[Camera], *viewports(room.table).values()]


def _cut_all(room: RoomLike) -> None:
    for view in _views(room):
        cut(view)


def _cut_to_arrival(move: Move) -> None:
    """A view does not glide from where its entity last left, or from its place in another room."""
    for view in _views(move.target):
        if followed(view) in move.party:
            cut(view)
    for entity, viewport in viewports(move.source.table).items():
        if entity in move.party:
            cut(viewport)


def _shakes(table: Table) -> Part:
    """Saved apart from the components, to stay out of the checksum."""

    def read() -> list[tuple[int, Shake]]:
        return [(entity, each._shake) for entity, each in viewports(table).items() if each._shake]

    def write(shakes: list[tuple[int, Shake]]) -> None:
        for entity, shake in shakes:
            if viewport := table.find(entity, Viewport):
                viewport._shake = shake

    return Part(list[tuple[int, Shake]], read, write)
