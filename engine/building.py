"""Building a game's own resources: the one place that wires everything together."""

import math
from functools import partial
from typing import Annotated, NamedTuple

import msgspec

from tickwork import components
from tickwork.audio.audio import Audio, SavedAudio
from tickwork.audio.playing import Playing
from tickwork.chance import Random, SavedRandom
from tickwork.clock.time import SavedTime, Time
from tickwork.components.colour import ColourLike
from tickwork.content.assets import Assets
from tickwork.content.catalogue import Catalogue
from tickwork.content.folder import PathLike
from tickwork.content.library import Library
from tickwork.content.runs import Runs
from tickwork.content.script import Dialogue, Item, Line
from tickwork.content.sheet import Frames
from tickwork.content.story import Story
from tickwork.display.backdrop import Backdrop
from tickwork.display.cache import ImageCache
from tickwork.display.camera import Camera
from tickwork.display.canvas import Canvas
from tickwork.display.interpolation import Interpolation
from tickwork.display.particle_sprites import place_particles
from tickwork.display.placing import Placer
from tickwork.display.renderer import Renderer
from tickwork.display.scene import Scene
from tickwork.ecs.pool import Pool
from tickwork.ecs.resources import Resources
from tickwork.ecs.schedule import Schedule
from tickwork.input.controls import Controls, SavedControls
from tickwork.input.input import Input
from tickwork.keeper import Keeper
from tickwork.kernels import Kernels
from tickwork.loop import Loop
from tickwork.maps.maps import Level, Maps
from tickwork.persistence import Persistence
from tickwork.physics.contacts import Contact, Hit
from tickwork.room import Room
from tickwork.rooms import Rooms
from tickwork.state.parts import attribute, part_of
from tickwork.state.registry import Registry
from tickwork.state.saves import Saves
from tickwork.state.snapshots import Snapshots
from tickwork.systems import ORDER
from tickwork.systems.actors.cast import Cast
from tickwork.systems.fades import Fader
from tickwork.systems.stagehand import Stagehand
from tickwork.travel import Travel
from tickwork.undo import Undo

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
    library, controls = Library(options.assets), Controls()
    resources.add(Pool(options.max_entities), Kernels())
    resources.add(Time(options.tick_rate), Random(options.seed))
    resources.add(library, Assets(library), Catalogue(library), Runs(library))
    resources.add(Story(library.folder))
    keys = Input(controls, lambda x, y: resources[Camera].to_world(x, y), options.tick_rate)
    resources.add(controls, keys)


def _display(resources: Resources, options: Options) -> None:
    pool, library, time = resources[Pool], resources[Library], resources[Time]
    cache = ImageCache(resources[Catalogue], pixel_art=options.pixel_art)
    placer = Placer(cache, resources[Kernels], y_sort=options.y_sort)
    scene = Scene(placer, pool.capacity, lambda: time.elapsed)
    backdrop = Backdrop(library, options.background, pixel_art=options.pixel_art)
    renderer = Renderer(options.size, scene, backdrop, Interpolation(pool))
    scene.sources.append(partial(place_particles, renderer))
    resources.add(renderer, Canvas(renderer, library, pool))


def _rooms(resources: Resources, options: Options) -> None:
    pool, library, size = resources[Pool], resources[Library], options.size
    make = partial(
        Room,
        pool=pool,
        library=library,
        size=size,
        y_sort=options.y_sort,
        undo=lambda: resources[Undo],
    )
    rooms = Rooms(make, resources)
    resources[Renderer].rooms = rooms.shown
    playing = Playing(library, rooms)
    resources.add(rooms, playing, Audio(playing))
    resources.add(
        Maps(library, size, lambda name: (rooms.current if name is None else rooms.get(name)).table)
    )


def _rules(resources: Resources, options: Options) -> None:
    rooms, time = resources[Rooms], resources[Time]
    resources.add(Schedule([stage() for stage in ORDER], resources, lambda: time.dt))
    loop = Loop(resources, rooms)
    travel = Travel(loop, rooms, resources[Playing])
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
    resources.add(Cast(resources, y_sort=options.y_sort), Fader(resources, rooms))


def _state(resources: Resources, options: Options) -> None:
    loop, backdrop = resources[Loop], resources[Renderer].backdrop
    parts = {
        "Time": part_of(resources[Time], SavedTime),
        "Random": part_of(resources[Random], SavedRandom),
        "Audio": part_of(resources[Audio], SavedAudio),
        "Input": part_of(resources[Controls], SavedControls),
        "selected": attribute(resources[Rooms], "selected", int),
        "removed rooms": attribute(resources[Rooms], "removed", list[str]),
        "background": attribute(backdrop, "wish", str | tuple[_Byte, _Byte, _Byte]),
    }
    registry = Registry([*(getattr(components, name) for name in components.__all__), *_RESULTS])
    snapshots = Snapshots(
        resources[Pool], resources[Rooms], resources, parts, registry, options.version
    )
    history = math.ceil(options.rewind * options.tick_rate - 1e-9)
    keeper = Keeper(snapshots, loop, resources[Time], resources[Library], resources[Story], history)
    loop.observers.append(keeper)
    saves = Saves(keeper, options.title, options.version, loop.picture)
    resources.add(keeper, saves, Persistence(keeper, loop, saves, resources[Time]))
    resources.add(Undo(keeper, resources[Rooms], resources[Library]))
    snapshots.exempt(resources)
