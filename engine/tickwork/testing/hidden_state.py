"""Finding state that a save does not hold."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from tickwork.app.game import Game
from tickwork.app.loop import Loop
from tickwork.app.rooms.rooms import Rooms
from tickwork.app.saving.save_load import SaveLoad
from tickwork.components import Body
from tickwork.content.folder import PathLike, locate
from tickwork.core import checks
from tickwork.core.errors import BadType, BadValue
from tickwork.input.controls import Controls
from tickwork.state import digest, files, recording
from tickwork.state.disk import Disk
from tickwork.state.recording import Recording, Step
from tickwork.state.schema import SaveError, State, encode
from tickwork.testing.isolation import isolate_player_data
from tickwork.testing.replay.inputs import KINDS, RANDOM
from tickwork.testing.replay.player import apply_inputs, go_to_start
from tickwork.testing.script import Action, Script, ticks_of


def assert_no_hidden_state(
    build: Callable[[], Game], script: Script | PathLike, *, every: int = 10
) -> None:
    """Play a script or a recording twice, and fail at the first tick where the two differ.

    The first game runs straight through. The second is saved every `every` ticks and loaded into a
    fresh `build()`, which loses whatever hid in a closure or a generator, and it finds any global
    as the first left it. What either saves in play is kept in memory.
    """
    __tracebackhide__ = True
    every = checks.whole("every", every, low=1)
    if not callable(build):
        raise BadType(f"expected the game's build function, not {build!r}")
    source = script if isinstance(script, Script) else recording.read(locate(script))
    build = _seeded(build)
    expected = list(_hashes(build, source, every, afresh=False))
    if not expected:
        raise BadValue("there is no tick to play, so nothing would be checked")
    again = _hashes(build, source, every, afresh=True)
    for tick, hashes in enumerate(expected):
        now = next(again, None)
        labels = ["when it quits"] if now is None else digest.differences(hashes, now)
        if labels:
            raise AssertionError(
                f"after tick {tick + 1}, the game that was reloaded at tick {tick - tick % every} "
                f"differs in {', '.join(labels)}: look for state in a closure, a generator or a "
                "global, and move it to a component or a resource; take chance from `Random`"
            )


def _seeded(build: Callable[[], Game]) -> Callable[[], Game]:
    """`build`, with every game starting as the first did even if it draws a fresh seed."""
    starts: list[State] = []

    def seeded() -> Game:
        save_load = (game := build()).resource(SaveLoad)
        isolate_player_data(game)
        if isinstance(start := save_load.start(), State):
            starts[:] = starts or [start]
            if start.parts["Random"] != starts[0].parts["Random"]:
                save_load.apply(save_load.prepare(encode(starts[0])))
                save_load.start(anew=True)
        return game

    return seeded


def _hashes(
    build: Callable[[], Game], source: Script | Recording, every: int, *, afresh: bool
) -> Iterator[dict[str, bytes]]:
    """Play once, giving the state's hashes after each tick."""

    def begin() -> Game:
        game = build()
        if isinstance(source, Recording):
            go_to_start(game, source)
        return game

    def present() -> Game:
        return game

    game, memory = begin(), _memory_disk()
    for tick, step in enumerate(_steps(source, present)):
        if tick % every == 0 and afresh:
            game = _reload(game, begin() if tick else game)
        elif tick % every == 0 and _has_bodies(game):
            _reload(game, game)  # both must lose pymunk's cache, or they may drift apart
        save_load = game.resource(SaveLoad)
        if isinstance(step, list):
            save_load.disk = memory
            for action in step:
                action(game)
        elif isinstance(source, Recording):
            apply_inputs(game, source, step)
            for given in step.given:
                if given.kind != RANDOM:  # those generators are globals, which no save holds
                    KINDS[given.kind](game).give(given.value)
        game.step()
        hashes = digest.digests(save_load.snapshots.capture())
        if strangers := save_load.snapshots.undeclared():
            raise AssertionError(
                f"after tick {tick + 1} a save would name {', '.join(strangers)}, which a new run "
                "would not know: pass such types to game.register"
            )
        yield hashes
        if isinstance(source, Script) and game.resource(Loop).quitting:
            return


def _steps(source: Script | Recording, game: Callable[[], Game]) -> Iterable[Step | list[Action]]:
    if isinstance(source, Recording):
        return source.steps
    return (actions for actions, ticks in ticks_of(source, game) if ticks)


def _has_bodies(game: Game) -> bool:
    return any(room.world.count(Body) for room in game.resource(Rooms).all.values())


def _reload(source: Game, target: Game) -> Game:
    old, new = source.resource(SaveLoad), target.resource(SaveLoad)
    waiting = source.resource(Controls).queued
    new.apply(new.prepare(old.encoded()), keep_history=True)
    new.history = old.history  # no save holds it, but a game that rewinds is not at fault
    target.resource(Controls).take_over(source.resource(Controls))
    target.resource(Controls).requeue(waiting)
    return target


def _memory_disk() -> Disk:
    """Reads the real saves, but keeps every change to itself."""
    changed: dict[Path, bytes | None] = {}
    summaries: dict[Path, str] = {}

    def write(path: Path, label: files.Label, state: bytes, _: bool) -> None:
        changed[path], summaries[path] = state, label.summary

    def read(path: Path) -> bytes:
        state = changed[path] if path in changed else files.read(path)
        if state is None:
            raise SaveError("it has been deleted")
        return state

    def scan(folder: Path) -> list[files.SaveFile]:
        found = {each.name: each for each in files.scan(folder)}
        for path, state in changed.items():
            if path.parent == folder and path.suffix == files.SUFFIX:
                found.pop(path.stem, None)
                if state is not None:
                    label = files.Label(summary=summaries[path])
                    found[path.stem] = files.SaveFile(path.stem, label)
        return [found[name] for name in sorted(found)]

    def names(folder: Path) -> list[str]:
        return [found.name for found in scan(folder)]

    return Disk(
        read,
        write,
        lambda path: changed.update({path: None}),
        scan,
        lambda path: changed[path] is not None if path in changed else files.exists(path),
        names,
    )
