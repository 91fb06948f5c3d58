"""`Game`: the one place that wires everything together."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import pygame

from tickwork import kernels
from tickwork.chance import Random
from tickwork.clock.time import Time
from tickwork.components.colour import ColourLike
from tickwork.content.assets import Assets
from tickwork.content.catalogue import Catalogue
from tickwork.content.folder import PathLike
from tickwork.content.library import Library
from tickwork.content.runs import Runs
from tickwork.display.backdrop import Backdrop
from tickwork.display.cache import ImageCache
from tickwork.display.camera import Camera
from tickwork.display.canvas import Canvas
from tickwork.display.interpolation import Interpolation
from tickwork.display.particle_sprites import place_particles
from tickwork.display.placing import Placer
from tickwork.display.renderer import Renderer
from tickwork.display.scene import Scene
from tickwork.display.window import Window
from tickwork.ecs import checks
from tickwork.ecs.errors import BadType, BadValue, Refused
from tickwork.ecs.pool import ROW_BITS, Pool
from tickwork.ecs.resources import Resources
from tickwork.ecs.schedule import Anchor, Schedule, System
from tickwork.ecs.table import check_type
from tickwork.ecs.world import World
from tickwork.input.controls import Controls
from tickwork.input.input import Input
from tickwork.loop import Loop
from tickwork.room import Room
from tickwork.systems import ORDER

T = TypeVar("T")


class Game:
    """A world, its resources and its systems. Making one opens nothing.

    - `size`: the page in pixels. The window scales it, with black borders where it must.
    - `tick_rate`: ticks a second.
    - `background`: a colour, or the name of an image to stretch over the page.
    - `assets`: a folder of art, found by file stem; relative to the game's source file.
    - `seed`: for `Random`; None draws a fresh one.
    - `max_entities`: how many entities there can be at once. Memory is used only as they come.
    - `y_sort`: whether lower entities are drawn in front, among those of equal z.
    - `renderer`: "sdl" or "compiled"; by default compiled, if the `fast` extra is installed.
    - `pixel_art`: scale the window by whole numbers, and never smooth a turned or shrunk image.
    - `fullscreen`: start that way. F11 switches.
    """

    def __init__(
        self,
        title: str = "Tickwork",
        *,
        size: tuple[int, int] = (640, 360),
        tick_rate: float = 60,
        background: ColourLike = "black",
        assets: PathLike | None = None,
        seed: int | None = 0,
        max_entities: int = 250_000,
        y_sort: bool = True,
        renderer: str | None = None,
        pixel_art: bool = False,
        fullscreen: bool = False,
    ) -> None:
        self._title = checks.text("the title", title)
        self._size = size = checks.size("the game's size", size, high=8192)
        self._tick_rate = checks.number("tick_rate", tick_rate, low=1, high=10_000)
        self._pixel_art = checks.flag("pixel_art", pixel_art)
        self._fullscreen = checks.flag("fullscreen", fullscreen)
        pool = Pool(checks.whole("max_entities", max_entities, low=1, high=1 << ROW_BITS))
        library, time, controls = Library(assets), Time(self._tick_rate), Controls()
        catalogue, compiled = Catalogue(library), kernels.Kernels()
        cache = ImageCache(catalogue, pixel_art=pixel_art)
        scene = Scene(Placer(cache, compiled, y_sort=checks.flag("y_sort", y_sort)), pool.capacity)
        backdrop = Backdrop(library, background, pixel_art=pixel_art)
        self._renderer = Renderer(size, scene, backdrop, Interpolation(pool))
        scene.sources.append(partial(place_particles, self._renderer))
        self._resources = resources = Resources({Game: self})
        self._schedule = Schedule([stage() for stage in ORDER], resources, lambda: time.dt)
        for resource in (
            *(time, Random(seed), Assets(library), Canvas(self._renderer, library, pool)),
            Input(controls, lambda x, y: self.resource(Camera).to_world(x, y)),
            *(pool, library, controls, catalogue, Runs(library), compiled),
            *(self._renderer, self._schedule),
        ):
            resources[type(resource)] = resource
        room = Room("main", pool, library, size, y_sort=y_sort)
        resources.update(room.resources)
        self._renderer.rooms = [room]
        self._loop = resources[Loop] = Loop(resources, room)
        self._built_in = frozenset(resources)
        if renderer is not None:
            self.renderer = renderer

    @property
    def title(self) -> str:
        """The window's title."""
        return self._title

    @property
    def size(self) -> tuple[int, int]:
        """The page's width and height in pixels."""
        return self._size

    @property
    def tick_rate(self) -> float:
        """Ticks a second."""
        return self._tick_rate

    @property
    def world(self) -> World:
        """The current room."""
        return self._loop.room.world

    @property
    def assets(self) -> Assets:
        """The game's art."""
        return self.resource(Assets)

    @property
    def background(self) -> ColourLike:
        """A colour, or the name of an image."""
        return self._renderer.backdrop.wish

    @background.setter
    def background(self, background: ColourLike) -> None:
        self._renderer.backdrop.wish = background

    @property
    def renderer(self) -> str:
        """The blitter in use: "sdl" or "compiled"."""
        return self._loop.blitter or ("compiled" if kernels.available() else "sdl")

    @renderer.setter
    def renderer(self, name: str) -> None:
        if checks.choice("the renderer", name, ("sdl", "compiled")) != "sdl":
            if not kernels.available():
                raise Refused("the compiled renderer needs Numba: install the `fast` extra")
        else:
            self.resource(kernels.Kernels).compiled = None
        self._loop.blitter = name

    @property
    def fullscreen(self) -> bool:
        """Whether the window fills the screen, or will when it opens."""
        window = self._renderer.window
        return window.fullscreen if window else self._fullscreen

    @fullscreen.setter
    def fullscreen(self, fullscreen: bool) -> None:
        self._fullscreen = checks.flag("fullscreen", fullscreen)
        if window := self._renderer.window:
            window.fullscreen = self._fullscreen

    @property
    def systems(self) -> list[System]:
        """Every system in running order, the built-in ones too."""
        return [entry.system for entry in self._schedule.entries]

    def resource(self, cls: type[T]) -> T:
        """The resource of a type: the engine's, or one that was added."""
        check_type(cls)
        return self._resources[cls]  # type: ignore[no-any-return]

    def add_resource(self, *resources: object) -> None:
        """Let systems ask for these objects by type. One of the same type is replaced."""
        for resource in resources:
            if isinstance(resource, type):
                name = resource.__name__
                raise BadType(f"{name} is a class, where an instance belongs: write {name}(...)")
            if type(resource) in self._built_in:
                raise BadValue(f"the game has its own {type(resource).__name__}; see game.resource")
        self._resources.update({type(resource): resource for resource in resources})

    def add_system(
        self,
        *systems: System,
        before: Anchor | None = None,
        after: Anchor | None = None,
        when: Callable[..., object] | None = None,
        room: str | None = None,
    ) -> None:
        """Add functions or `esper.Processor`s to Calc, or `before` or `after` another system.

        They run only while `when` is true, which is wired as a system is, and only in `room`.
        Beside Erase, Draw or Update they run with each frame rather than each tick.
        """
        room = None if room is None else checks.text("a room's name", room)
        self._schedule.add(systems, before, after, when, room)

    def remove_system(self, *systems: Anchor) -> None:
        """Take systems out. A built-in one is named by its class."""
        self._schedule.remove(systems)

    def run(self, *, ticks: int | None = None) -> None:
        """Open the window and play until it closes, `quit` is called, or `ticks` have run."""
        ticks = None if ticks is None else checks.whole("ticks", ticks, low=0)
        options = {"pixel_art": self._pixel_art, "fullscreen": self._fullscreen}
        self._loop.play(lambda: Window(self._title, self._size, **options), ticks)

    def quit(self) -> None:
        """End `run` or `step` when this tick is over."""
        self._loop.quitting = True

    def step(self, ticks: int = 1, draw: bool = False) -> None:
        """Run ticks without a window, as fast as they go."""
        self._loop.step(checks.whole("ticks", ticks, low=0), draw)

    def screenshot(self) -> pygame.Surface:
        """A picture of the game as it now is."""
        return self._loop.picture()
