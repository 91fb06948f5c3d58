"""The plain data that passes between a session and its workers."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tickwork.state.generators import Generators
from tickwork.testing.memory_disk import Saved

TASK_TICKS = 200
"""About how long a task plays for."""


class Source(NamedTuple):
    """Where a worker finds the game, and how to play it."""

    target: str
    """A demo, a module or a file."""
    function: str
    paths: tuple[str, ...]
    """More folders to import from."""
    seed: int
    timeout: float


class Survey(NamedTuple):
    """What a fresh game has."""

    name: str
    takes_seed: bool
    folder: Path | None
    """Where its code is imported from, unless it is a demo."""
    code: Path
    """Its package's folder, or else its file's."""
    assets: list[Path]


class Move(NamedTuple):
    """Some ticks with the same input. It says all that is held, so any other can be left out."""

    held: tuple[tuple[str, float], ...]
    ticks: int
    text: str = ""
    drawn: bool = False


Moves = tuple[Move, ...]


class Snapshot(NamedTuple):
    """A save, and all else that decides how the game goes on."""

    state: bytes
    saved: Saved
    generators: Generators
    device: str


class Task(NamedTuple):
    """Go back to a state, and play on from it a few times."""

    start: Snapshot | None
    """None is the game as it was built."""
    route: tuple[Moves, ...]
    """From there to the state. The game is saved and loaded after each part."""
    seed: int
    pace: int
    """About how many ticks a control is held for. At 1 it is tapped."""
    noisy: frozenset[str]
    busy: frozenset[str]
    """The variables that are so, as `features.py` judges."""
    controls: dict[str, frozenset[str]]
    """The names that each room has been seen to read."""
    avoided: frozenset[str]


class Failure(NamedTuple):
    """Something that went wrong."""

    kind: str
    identity: str
    """The same for every meeting with one fault."""
    message: str
    traceback: str


class Finding(NamedTuple):
    """A failure, and the way to it."""

    failure: Failure
    start: Snapshot | None
    """The last that was loaded."""
    moves: Moves
    """Those played since."""
    short: int = 0
    """How many parts of its task's route were still to come after that load."""
    before: Moves = ()
    """Those from a fresh game to the snapshot."""


class Key(NamedTuple):
    """Something about a state that may be new."""

    group: str
    value: int


@dataclass
class Outcome:
    """What came of a task."""

    snapshot: Snapshot | None = None
    """Of its state, if it had to follow a route there."""
    reached: list[tuple[Moves, list[Key]]] = field(default_factory=list)
    changes: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How each variable behaved, for `features.noisy`."""
    finding: Finding | None = None
    died: bool = False
    """Whether that ended the worker."""
    ticks: int = 0
    quits: int = 0
    controls: dict[str, frozenset[str]] = field(default_factory=dict)
    pressed: set[str] = field(default_factory=set)
    rooms: dict[str, bool] = field(default_factory=dict)
    widgets: dict[str, bool] = field(default_factory=dict)
    """Like `rooms`, whether each was reached."""
    slowest: dict[tuple[str, str], tuple[float, int]] = field(default_factory=dict)
    """By room and slowest system, the most seconds that a tick took, and which tick."""


def length(moves: Moves) -> int:
    """How many ticks they take."""
    return sum(move.ticks for move in moves)
