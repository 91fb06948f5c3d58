"""`Game`: what a program holds. Its resources come from `core_resources.py` and plugins."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar, Literal, TypeVar, cast

import pygame

from tickwork.app.core_resources import build
from tickwork.app.game_resources import add_to_game, add_to_rooms
from tickwork.app.loop import Loop
from tickwork.app.plugin_check import check_plugin
from tickwork.app.renderers import RendererChoice
from tickwork.app.resizing import LARGEST
from tickwork.app.rooms.rooms import Rooms
from tickwork.app.saving.save_load import SaveLoad
from tickwork.app.screenshots import asked_size
from tickwork.app.transitions import Transitions
from tickwork.components import Preferences
from tickwork.components.values.colour import ColourLike
from tickwork.content.assets import Assets
from tickwork.content.folder import PathLike
from tickwork.core import checks
from tickwork.core.errors import BadField, BadValue, Refused, near_miss
from tickwork.core.rng import Random
from tickwork.ecs.arguments import as_id, check_instance, check_type
from tickwork.ecs.keywords import suggesting
from tickwork.ecs.pool import ROW_BITS
from tickwork.ecs.resources import Resources
from tickwork.ecs.schedule import Anchor, EveryRoom, Needs, Schedule, System
from tickwork.ecs.watched import optional
from tickwork.ecs.wiring import wire
from tickwork.ecs.world import World
from tickwork.plugin.options import Options
from tickwork.plugin.protocols import GameLike
from tickwork.plugin.rules import Places
from tickwork.render.renderer import Renderer
from tickwork.state.digest import checksum
from tickwork.state.modules import types_in

if TYPE_CHECKING:
    from tickwork.platform.window import Window

T = TypeVar("T")


class Game:
    """A world, its resources and its systems. Making one opens nothing.

    - `size`: the picture in pixels, up to 8,192 a side. The window scales it.
    - `fit`: in a window of another shape, "letterbox" has black bars and "expand" grows `size`.
    - `native_resolution`: draw at the window's density. By default only the GPU does.
    - `tick_rate`: ticks a second.
    - `background`: a colour, or the name of an image to stretch over the screen.
    - `assets`: a folder of art, found by file stem; relative to the game's source file.
    - `seed`: for `Random`; None draws a fresh one.
    - `max_entities`: how many entities there can be at once. Memory is used only as they come,
      though Windows counts all of it against its commit limit.
    - `y_sort`: whether lower entities are drawn in front, among those of equal z.
    - `renderer`: "gpu", "compiled", "sdl" or "auto". By default a window uses the GPU if it can.
    - `pixel_art`: scale the window by whole numbers, and never smooth a turned or shrunk image.
    - `fullscreen`: start that way, until the player chooses. F11 switches.
    - `version`: the game's own, stored in saves. Raise it when a change needs a migration.
    - `rewind`: seconds of history to keep for `rewind`, at the cost of a snapshot each tick.
    - `inspector`: whether F2 and F3 open it. With False they are the game's own keys.
    - `icon`: the name of an image for the window and the task bar.
    """

    _defaults: ClassVar[tuple[Iterable[Callable[[GameLike], None]], Mapping[type, Places]]]
    """The built-in plugins and the order of their rules, which `defaults.py` sets."""

    @suggesting
    def __init__(
        self,
        title: str = "Tickwork",
        *,
        size: tuple[int, int] = (640, 360),
        fit: Literal["letterbox", "expand"] = "letterbox",
        native_resolution: bool | None = None,
        tick_rate: float = 60,
        background: ColourLike = "black",
        assets: PathLike | None = None,
        seed: int | None = 0,
        max_entities: int = 250_000,
        y_sort: bool = True,
        renderer: str | None = None,
        pixel_art: bool = False,
        fullscreen: bool = False,
        version: int = 1,
        rewind: float = 0,
        inspector: bool = True,
        icon: str | None = None,
    ) -> None:
        self._options = Options(
            title=checks.text("the title", title),
            size=checks.size("the game's size", size, high=LARGEST),
            fit=checks.choice("fit", fit, ("letterbox", "expand")),
            native_resolution=optional(checks.flag)("native_resolution", native_resolution),
            tick_rate=checks.number("tick_rate", tick_rate, low=1, high=10_000),
            background=background,
            assets=assets,
            seed=seed,
            max_entities=checks.whole("max_entities", max_entities, low=1, high=1 << ROW_BITS),
            y_sort=checks.flag("y_sort", y_sort),
            pixel_art=checks.flag("pixel_art", pixel_art),
            version=checks.whole("version", version, low=0),
            rewind=checks.number("rewind", rewind, low=0),
            inspector=checks.flag("inspector", inspector),
            icon=optional(checks.text)("the icon", icon),
        )
        preferences = Preferences(fullscreen=checks.flag("fullscreen", fullscreen))
        self._resources = resources = Resources({Game: self, GameLike: self})
        plugins, order = self._defaults
        build(resources, self._options, order)
        self._renderer: Renderer = resources[Renderer]
        self._schedule: Schedule = resources[Schedule]
        self._rooms: Rooms = resources[Rooms]
        self._loop: Loop = resources[Loop]
        self._transitions: Transitions = resources[Transitions]
        self._save_load: SaveLoad = resources[SaveLoad]
        self._plugins: list[object] = []
        self._built_in = frozenset[type]()
        for plugin in plugins:
            plugin(cast(GameLike, self))
        self._built_in = frozenset(resources)
        self._save_load.snapshots.exempt(resources)
        add_to_game(resources, (preferences,), persist=True)
        if renderer is None:
            resources[RendererChoice].choose_from_environment()
        else:
            self.renderer = renderer

    if not TYPE_CHECKING:  # or a type checker would accept any attribute

        def __setattr__(self, name, value):
            if name[0] != "_" and not isinstance(getattr(type(self), name, None), property):
                if name in Options._fields:
                    raise BadField(f"{name} is fixed when a game is made: Game({name}=...)")
                hint = near_miss(name, ("background", "fullscreen", "renderer"))
                advice = "; keep a game's own data in a resource, so that it is saved"
                raise BadField(f"Game has no setting {name!r}{hint or advice}")
            object.__setattr__(self, name, value)

    @property
    def title(self) -> str:
        """The window's title."""
        return self._options.title

    @property
    def size(self) -> tuple[int, int]:
        """The picture's width and height in game pixels. With `fit="expand"` it may grow."""
        return self._renderer.size

    @property
    def tick_rate(self) -> float:
        """Ticks a second."""
        return self._options.tick_rate

    @property
    def world(self) -> World:
        """The current room."""
        return self._rooms.current.world

    @property
    def assets(self) -> Assets:
        """The game's art."""
        return self.resource(Assets)

    @property
    def background(self) -> ColourLike:
        """A colour, or the name of an image."""
        return self._renderer.background.value

    @background.setter
    def background(self, background: ColourLike) -> None:
        self._renderer.background.value = background

    @property
    def renderer(self) -> str:
        """What draws: "gpu", or in software "compiled" or "sdl". A window may change it."""
        return self.resource(RendererChoice).name

    @renderer.setter
    def renderer(self, name: str) -> None:
        self.resource(RendererChoice).choose(name)

    @property
    def fullscreen(self) -> bool:
        """Whether the window fills the screen, or will when it opens. It is in `Preferences`."""
        return self.resource(Preferences).fullscreen

    @fullscreen.setter
    def fullscreen(self, fullscreen: bool) -> None:
        self.resource(Preferences).fullscreen = checks.flag("fullscreen", fullscreen)

    @property
    def systems(self) -> list[System]:
        """Every system in running order, the built-in ones too."""
        return [entry.system for entry in self._schedule.entries]

    def resource(self, cls: type[T], /, *, room: str | None = None) -> T:
        """The resource of a type: the engine's, or one that was added.

        `Camera`, `Lighting`, `Physics` and any that is `per_room` are the current room's, or those
        of an existing `room`.
        """
        check_type(cls)
        if room is None:
            return self._resources[cls]  # type: ignore[no-any-return]
        own = self._rooms.find(room).resources
        found = own[cls] if cls in own else self._resources[cls]
        return own.get(type(found), found)  # type: ignore[no-any-return]

    def add_resource(
        self, *resources: object, persist: bool = False, per_room: bool = False
    ) -> None:
        """Let systems ask for these objects by type. One of the same type is replaced.

        `persist` is for high scores and settings: `run` keeps them in the player's data folder,
        and a load, a restart or a rewind leaves them as they are.

        With `per_room`, each room has its own deep copy, which is saved with it.
        """
        for resource in resources:
            check_instance(resource)
            if type(resource) in self._built_in:
                raise BadValue(f"the game has its own {type(resource).__name__}; see game.resource")
        if checks.flag("persist", persist) and (self._loop.ticking or self._renderer.window):
            raise Refused("add a persistent resource in build(), before its file is read")
        add = add_to_rooms if checks.flag("per_room", per_room) else add_to_game
        add(self._resources, resources, persist=persist)

    def add_plugin(self, *plugins: "Callable[[Game], object]") -> None:
        """Call each function with this game, unless it has been added already.

        A plugin adds systems, resources, art and other plugins, as `build` does.
        """
        for plugin in plugins:
            check_plugin(plugin)
        if self._schedule.running:
            raise Refused("cannot add a plugin during a tick; add it in build()")
        for plugin in plugins:
            if plugin not in self._plugins:
                self._plugins.append(plugin)  # first, so that two plugins can add each other
                try:
                    plugin(self)
                except BaseException:
                    self._plugins.remove(plugin)
                    raise

    def add_system(
        self,
        *systems: System,
        before: Anchor | None = None,
        after: Anchor | None = None,
        when: Callable[..., object] | None = None,
        room: str | Iterable[str] | EveryRoom | None = None,
        needs: Needs | None = None,
    ) -> None:
        """Add functions or `esper.Processor`s to Calc, or `before` or `after` another system.

        They run only while `when` is true, which is wired as a system is, and only in `room`:
        one name, several or `EVERY_ROOM`. With `needs`, a type or several, they are not called
        while their room has no component or event of any of those.
        Beside Erase, Draw or Update they run with each frame, not each tick.
        Systems are not state, so they cannot be added or removed during a tick.
        """
        self._schedule.add(systems, before, after, when, room, needs)
        self._rooms.names.due = True

    def remove_system(self, *systems: Anchor) -> None:
        """Take systems out. A built-in one is named by its class."""
        self._schedule.remove(systems)

    def run(self, *, ticks: int | None = None) -> None:
        """Open the window and play until it closes, `quit` is called, or `ticks` have run."""
        from tickwork.app.runner import play

        ticks = None if ticks is None else checks.whole("ticks", ticks, low=0)
        play(self._resources, self._open_window, ticks)

    def _open_window(self) -> "Window":
        return self.resource(RendererChoice).open_window(fullscreen=self.fullscreen)

    def quit(self) -> None:
        """End `run` or `step` when this tick is over."""
        self._loop.quitting = True

    def on_start(self, system: Callable[..., object]) -> None:
        """Call a system as the first tick begins, when the persistent resources have been read.

        A restart begins that tick again, so it calls the system again. A load does not.
        """
        self._loop.start_hooks.append(wire(system, self._resources))

    def on_quit(self, system: Callable[..., object]) -> None:
        """Call a system once when `run` ends: by Ctrl-C too, but not by an error or in a replay."""
        self._loop.quit_hooks.append(wire(system, self._resources))

    def step(self, ticks: int = 1, draw: bool = False) -> None:
        """Run ticks without a window, as fast as they go."""
        self._loop.step(checks.whole("ticks", ticks, low=0), draw)

    @suggesting
    def screenshot(
        self, *, scale: float | None = None, size: tuple[int, int] | None = None
    ) -> pygame.Surface:
        """A picture of the game as it now is, by default of `game.size` pixels.

        With a `scale` or a `size` it is drawn at that density, as a larger or smaller window
        shows it. A `size` of another shape stretches it.
        """
        return self._loop.picture(asked_size(self.size, scale, size))

    # Rooms. What is asked for during a tick happens after Reap.

    def room(self, name: str) -> World:
        """The room of this name, which is made if it is new. The first is "main"."""
        return self._rooms.get(name).world

    def enter(self, name: str) -> None:
        """Make a room the current one, closing any that were pushed."""
        self._transitions.enter(name)

    def push(self, name: str) -> None:
        """Lay a room over the current one, which stays drawn and frozen until `pop`."""
        self._transitions.push(name)

    def pop(self) -> None:
        """Take the pushed room away. It keeps its entities."""
        self._transitions.pop()

    def move(self, entity: int, room: str) -> None:
        """Take an entity to a room, with its id, its components and what is attached to it.

        If it is the selected actor, the game goes too.
        """
        self._transitions.move(as_id(entity), room)

    def remove_room(self, name: str) -> None:
        """Free a room that is not open, with all that is in it. No hooks run."""
        self._transitions.remove(name)

    # State. Saving, loading, restarting and rewinding also wait for the end of a tick.

    def register(self, *types: type | str, namespace: str | None = None) -> None:
        """Name types that a load would not find by itself, such as one local to a function.

        A module's name stands for every such class that it defines: `game.register(__name__)`.

        With `namespace="weather"`, a class `Gust` is `weather.Gust` in saves and migrations, so
        another library may have a `Gust` too. That marks the class, but not its subclasses.
        """
        found = [c for each in types for c in (types_in(each) if isinstance(each, str) else [each])]
        self._save_load.snapshots.registry.register(found, namespace=namespace)

    def checksum(self) -> str:
        """A hash of the whole state, the same for the same build, seed and inputs."""
        return checksum(self._save_load.snapshots.capture())

    def save(self, path: PathLike) -> None:
        """Write the state to a file. If that fails, an earlier save there is left whole."""
        self._save_load.save(path)

    def load(self, path: PathLike) -> None:
        """Replace the state with a save's. A bad file raises `SaveError` and changes nothing."""
        self._save_load.load(path)

    def restart(self, *, seed: int | None = None) -> None:
        """Go back to the state before the first tick. With a `seed`, `Random` then starts anew."""
        seed = None if seed is None else checks.whole("the seed", seed, high=2**64 - 1)
        self._save_load.restart(lambda: None if seed is None else self.resource(Random).seed(seed))

    def rewind(self, ticks: int) -> int:
        """Go back to the state at `time.tick - ticks`, or the oldest kept. Returns how far.

        It counts in ticks, where `Game(rewind=...)` gives seconds.
        """
        return self._save_load.rewind(checks.whole("the ticks to rewind", ticks, low=0))
