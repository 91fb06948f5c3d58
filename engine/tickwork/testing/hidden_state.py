"""Finding state that a save does not hold."""

from collections.abc import Callable, Iterable, Iterator

from tickwork.app.game import Game
from tickwork.app.loop import Loop
from tickwork.app.rooms.rooms import Rooms
from tickwork.app.saving.save_load import SaveLoad
from tickwork.components import Body
from tickwork.content.folder import PathLike, locate
from tickwork.core import checks
from tickwork.core.errors import BadType, BadValue
from tickwork.input.controls import Controls
from tickwork.state import digest, recording
from tickwork.state.recording import Recording, Step
from tickwork.state.schema import State, encode
from tickwork.testing import hashing
from tickwork.testing.isolation import isolate_player_data
from tickwork.testing.memory_disk import overlay_disk
from tickwork.testing.replay.inputs import KINDS, RANDOM
from tickwork.testing.replay.player import apply_inputs, go_to_start
from tickwork.testing.script import Action, Script, ticks_of

Hashes = dict[str, bytes]


def assert_no_hidden_state(
    build: Callable[[], Game], script: Script | PathLike, *, every: int = 10
) -> None:
    """Play a script or a recording twice, and fail at the first tick where the two differ.

    The first game runs straight through. The second is saved every `every` ticks and loaded into a
    fresh `build()`, which loses whatever hid in a closure or a generator, and it finds any global
    as the first left it. Its sets of text are given another order, as in another run. What either
    saves in play is kept in memory.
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
    found = _difference(expected, _hashes(build, source, every, afresh=True, reorder=True))
    if found is None:
        return
    tick, labels = found
    if _difference(expected[: tick + 1], _hashes(build, source, every, afresh=True)):
        advice = (
            "look for state in a closure, a generator or a global, and move it to a component or a "
            f"resource; take chance from `Random`; and {hashing.ADVICE}"
        )
    else:
        advice = f"a set of text has another order in each run, so {hashing.ADVICE}"
    raise AssertionError(
        f"after tick {tick + 1}, the game that was reloaded at tick {tick - tick % every} "
        f"differs in {', '.join(labels)}: {advice}"
    )


def _difference(expected: list[Hashes], again: Iterator[Hashes]) -> tuple[int, list[str]] | None:
    for tick, hashes in enumerate(expected):
        now = next(again, None)
        if labels := ["when it quits"] if now is None else digest.differences(hashes, now):
            return tick, labels
    return None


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
    build: Callable[[], Game],
    source: Script | Recording,
    every: int,
    *,
    afresh: bool,
    reorder: bool = False,
) -> Iterator[Hashes]:
    """Play once, giving the state's hashes after each tick."""

    def begin() -> Game:
        game = build()
        if isinstance(source, Recording):
            go_to_start(game, source)
        return game

    def present() -> Game:
        return game

    game, memory = begin(), overlay_disk()
    for tick, step in enumerate(_steps(source, present)):
        if tick % every == 0 and afresh:
            game = _reload(game, begin() if tick else game, reorder=reorder)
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


def _reload(source: Game, target: Game, *, reorder: bool = False) -> Game:
    old, new = source.resource(SaveLoad), target.resource(SaveLoad)
    waiting = source.resource(Controls).queued
    loaded = new.prepare(old.encoded())
    for members in hashing.text_sets(loaded) if reorder else ():
        if isinstance(members, set):
            hashing.reorder(members)
    new.apply(loaded, keep_history=True)
    new.history = old.history  # no save holds it, but a game that rewinds is not at fault
    target.resource(Controls).take_over(source.resource(Controls))
    target.resource(Controls).requeue(waiting)
    return target
