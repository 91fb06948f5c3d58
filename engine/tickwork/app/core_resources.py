"""Building a game's own resources: the one place that wires everything together."""

import math
from functools import partial
from typing import Annotated, NamedTuple

import msgspec

from tickwork import components
from tickwork.app.drawing import add_drawing
from tickwork.app.loop import Loop
from tickwork.app.rooms.room import Room
from tickwork.app.rooms.rooms import Rooms
from tickwork.app.saving.persistence import Persistence
from tickwork.app.saving.save_load import SaveLoad
from tickwork.app.saving.undo import Undo
from tickwork.app.transitions import Transitions
from tickwork.audio.audio import Audio, SavedAudio
from tickwork.audio.playback import Playing
from tickwork.clock.time import SavedTime, Time
from tickwork.components.values.colour import ColourLike
from tickwork.content.animation_table import AnimationTable
from tickwork.content.asset_store import AssetStore
from tickwork.content.assets import Assets
from tickwork.content.folder import PathLike
from tickwork.content.frame_table import FrameTable
from tickwork.content.sheet import Frames
from tickwork.content.story import Story
from tickwork.content.story_data import Dialogue, Item, Line
from tickwork.core.rng import Random, SavedRandom
from tickwork.ecs.pool import Pool
from tickwork.ecs.resources import Resources
from tickwork.ecs.schedule import Schedule
from tickwork.ecs.table import Table
from tickwork.input.controls import Controls, SavedControls
from tickwork.input.input import Input
from tickwork.kernels import Kernels
from tickwork.maps.maps import Level, Maps
from tickwork.physics.query.contacts import Contact, Hit
from tickwork.render.camera import Camera
from tickwork.render.renderer import Renderer
from tickwork.state.parts import attribute, part_of
from tickwork.state.registry import Registry
from tickwork.state.saves import Saves
from tickwork.state.snapshots import Snapshots
from tickwork.systems import ORDER
from tickwork.systems.actors.cast import Cast
from tickwork.systems.fades.fader import Fader
from tickwork.systems.story.boxes import paint_boxes
from tickwork.systems.story.stagehand import Stagehand

_Byte = Annotated[int, msgspec.Meta(ge=0, le=255)]
_RESULTS = Contact, Hit, Level, Item, Dialogue, Line, Frames
"""The engine's plain data, beyond its components and events, that a game may keep and save."""


class Options(NamedTuple):
    """The arguments of `Game` that its resources depend on."""

    title: str
    size: tuple[int, int]
    tick_rate: float
    background: ColourLike
    assets: PathLike | None
    seed: int | None
    max_entities: int
    y_sort: bool
    pixel_art: bool
    version: int
    rewind: float


def build(resources: Resources, options: Options) -> None:
    """Add all of the engine's resources. Each step uses those before it."""
    for step in (_basics, _display, _rooms, _rules, _state):
        step(resources, options)


def _basics(resources: Resources, options: Options) -> None:
    asset_store, controls = AssetStore(options.assets), Controls()
    resources.add(Pool(options.max_entities), Kernels())
    resources.add(Time(options.tick_rate), Random(options.seed))
    resources.add(
        asset_store, Assets(asset_store), FrameTable(asset_store), AnimationTable(asset_store)
    )
    resources.add(Story(asset_store.folder))
    keys = Input(controls, lambda x, y: resources[Camera].to_world(x, y), options.tick_rate)
    resources.add(controls, keys)


def _display(resources: Resources, options: Options) -> None:
    add_drawing(
        resources,
        options.size,
        options.background,
        y_sort=options.y_sort,
        pixel_art=options.pixel_art,
    )


def _rooms(resources: Resources, options: Options) -> None:
    pool, asset_store, size = resources[Pool], resources[AssetStore], options.size
    make = partial(
        Room,
        pool=pool,
        asset_store=asset_store,
        size=size,
        y_sort=options.y_sort,
        undo=lambda: resources[Undo],
    )
    rooms = Rooms(make, resources)
    resources[Renderer].rooms = rooms.shown
    playing = Playing(asset_store, rooms)
    resources.add(rooms, playing, Audio(playing))
    resources.add(
        Maps(
            asset_store,
            size,
            lambda name: (rooms.current if name is None else rooms.get(name)).table,
        )
    )


def _rules(resources: Resources, options: Options) -> None:
    rooms, time = resources[Rooms], resources[Time]
    resources.add(Schedule([stage() for stage in ORDER], resources, lambda: time.dt))
    loop = Loop(resources, rooms)
    travel = Transitions(loop, rooms, resources[Playing])
    hand = Stagehand(
        resources=resources,
        page=options.size,
        room_resources=tuple(rooms.current.resources),
        tables=lambda: (room.table for room in rooms.all.values()),
        enter=travel.enter,
        move=travel.move,
        at_end=loop.at_end,
        staying=lambda: rooms.planned == rooms.stack,
    )
    resources.add(loop, travel, hand)
    resources[Renderer].painters.append(lambda: paint_boxes(resources[Table], hand))
    resources.add(Cast(resources, y_sort=options.y_sort), Fader(resources, rooms))


def _state(resources: Resources, options: Options) -> None:
    loop, background = resources[Loop], resources[Renderer].background
    parts = {
        "Time": part_of(resources[Time], SavedTime),
        "Random": part_of(resources[Random], SavedRandom),
        "Audio": part_of(resources[Audio], SavedAudio),
        "Input": part_of(resources[Controls], SavedControls),
        "selected": attribute(resources[Rooms], "selected", int),
        "removed rooms": attribute(resources[Rooms], "removed", list[str]),
        "background": attribute(background, "value", str | tuple[_Byte, _Byte, _Byte]),
    }
    registry = Registry([*(getattr(components, name) for name in components.__all__), *_RESULTS])
    snapshots = Snapshots(
        resources[Pool], resources[Rooms], resources, parts, registry, options.version
    )
    history = math.ceil(options.rewind * options.tick_rate - 1e-9)
    save_load = SaveLoad(
        snapshots, loop, resources[Time], resources[AssetStore], resources[Story], history
    )
    loop.observers.append(save_load)
    saves = Saves(save_load, options.title, options.version, loop.picture)
    resources.add(save_load, saves, Persistence(save_load, loop, saves, resources[Time]))
    resources.add(Undo(save_load, resources[Rooms], resources[AssetStore]))
    snapshots.exempt(resources)
