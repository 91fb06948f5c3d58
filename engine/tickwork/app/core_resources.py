"""Building the resources that every game has, whatever its plugins."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Annotated

import msgspec

from tickwork import components
from tickwork.app.drawing import add_drawing
from tickwork.app.loop import Loop
from tickwork.app.renderers import RendererChoice
from tickwork.app.resizing import Resizing
from tickwork.app.rooms.room import Room
from tickwork.app.rooms.rooms import Rooms
from tickwork.app.saving.persistence import Persistence
from tickwork.app.saving.save_load import SaveLoad
from tickwork.app.saving.undo import Undo
from tickwork.app.transitions import Transitions
from tickwork.clock.time import SavedTime, Step, Time
from tickwork.components import Preferences
from tickwork.components.graphics.viewport import view_at
from tickwork.content.animation_table import AnimationTable
from tickwork.content.asset_store import AssetStore
from tickwork.content.assets import Assets
from tickwork.content.frame_table import FrameTable
from tickwork.content.sheet import Frames
from tickwork.content.story import Story
from tickwork.content.story_data import Dialogue, Item, Line
from tickwork.core.rng import Random, SavedRandom
from tickwork.ecs.markers import Killed
from tickwork.ecs.pool import Pool
from tickwork.ecs.resources import Resources
from tickwork.ecs.schedule import Schedule
from tickwork.ecs.table import Table
from tickwork.input.bindings import Bindings
from tickwork.input.controls import Controls, SavedControls
from tickwork.input.cursor import Cursor, SavedCursor, restore_cursor, saved_cursor
from tickwork.input.input import Input
from tickwork.kernels import Kernels
from tickwork.maps.level import Level, Neighbour
from tickwork.physics.query.contacts import Contact, Hit
from tickwork.physics.query.placed_tiles import PlacedTile
from tickwork.plugin.hooks import Hooks
from tickwork.plugin.options import Options
from tickwork.plugin.protocols import RoomsLike
from tickwork.plugin.rules import Places, Rules
from tickwork.render.camera import Camera
from tickwork.render.renderer import Renderer
from tickwork.state.parts import Part, attribute, part_of
from tickwork.state.registry import Registry
from tickwork.state.saves import Saves
from tickwork.state.snapshots import Snapshots
from tickwork.systems import ORDER
from tickwork.systems.reap import remove_killed

_Byte = Annotated[int, msgspec.Meta(ge=0, le=255)]
_RESULTS = Contact, Hit, Level, Neighbour, PlacedTile, Item, Dialogue, Line, Frames
"""The engine's plain data, beyond its components and events, that a game may keep and save."""


def build(resources: Resources, options: Options, order: Mapping[type, Places]) -> None:
    """Add the resources that every plugin can count on. Each step uses those before it."""
    resources.add(resources, options, Hooks(), Step(), Rules(order, resources))
    for step in (_basics, _display, _rooms, _loop, _state):
        step(resources, options)


def _basics(resources: Resources, options: Options) -> None:
    asset_store, controls = AssetStore(options.assets), Controls()
    resources.add(pool := Pool(options.max_entities), Kernels())
    resources.add(Time(options.tick_rate, lambda: pool.ticking), Random(options.seed))
    resources.add(
        asset_store, Assets(asset_store), FrameTable(asset_store), AnimationTable(asset_store)
    )
    resources.add(Story(asset_store.folder))

    def to_world(x: float, y: float) -> tuple[float, float]:
        return view_at(resources[Table], resources[Camera], x, y).to_world(x, y)

    resources.add(Cursor(asset_store.surface))
    bindings = Bindings(lambda: resources[Preferences])
    resources.add(controls, bindings, Input(controls, to_world, options.tick_rate, bindings))


def _display(resources: Resources, options: Options) -> None:
    add_drawing(
        resources,
        options.size,
        options.background,
        y_sort=options.y_sort,
        pixel_art=options.pixel_art,
    )
    resources.add(RendererChoice(resources[Renderer], resources[Kernels], options))


def _rooms(resources: Resources, options: Options) -> None:
    pool, hooks = resources[Pool], resources[Hooks]
    rooms = Rooms(lambda name: Room(name, pool, lambda: resources[Undo], hooks), resources)
    resources[Renderer].rooms = rooms.shown
    resources[Rooms] = resources[RoomsLike] = rooms


def _loop(resources: Resources, options: Options) -> None:
    rooms, time, rules = resources[Rooms], resources[Time], resources[Rules]
    resources.add(Schedule([stage() for stage in ORDER], resources, lambda: time.dt))
    resources.add(loop := Loop(resources, rooms), Transitions(loop, rooms, resources[Hooks]))
    resources.add(resizing := Resizing(resources[Renderer], rooms, options))
    if resizing.expands:
        loop.observers.append(resizing)
    rules.on_first(Killed)(lambda: rules.add(remove_killed))


def _state(resources: Resources, options: Options) -> None:
    loop, background = resources[Loop], resources[Renderer].background
    parts, cursor = resources[Hooks].parts, resources[Cursor]
    parts |= {
        "Time": part_of(resources[Time], SavedTime),
        "Random": part_of(resources[Random], SavedRandom),
        "Input": part_of(resources[Controls], SavedControls),
        "Cursor": Part(
            SavedCursor | None,
            partial(saved_cursor, cursor),
            partial(restore_cursor, cursor),
            optional=True,
        ),
        "size": resources[Resizing].part,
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
