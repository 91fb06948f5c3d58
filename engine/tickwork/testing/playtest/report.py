"""What a playtest found."""

import textwrap
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Fault:
    """One distinct thing that went wrong."""

    kind: str
    """"exception", "save", "timeout" or "crash"."""
    message: str
    traceback: str
    count: int
    """How many times it was met."""
    recording: Path | None = None
    """It has been played in a new process, and failed this way. None if none would."""
    command: str | None = None
    """What to type to watch it."""
    ticks: int | None = None
    """The recording's length."""
    fresh: bool | None = None
    """Whether the recording starts from a fresh game, rather than from a snapshot."""

    def __str__(self) -> str:
        origin = "a fresh game" if self.fresh else "a snapshot"
        if self.recording:
            ticks = _count(self.ticks or 0, "tick")
            how = f"To watch it, in {ticks} from {origin}:\n    {self.command}"
        elif self.ticks == 0:
            how = "It comes before the first tick, so there is no recording."
        else:
            how = (
                "There is no recording, as it did not come again in a new process. Look for "
                "state in a global or a closure, or for use of the clock."
            )
        return f"{self.message}\n\n{textwrap.indent(self.traceback, '    ')}\n{how}"


@dataclass(frozen=True)
class SlowTick:
    """The slowest tick of those in one room in which one system took longest."""

    ms: float
    room: str
    system: str
    tick: int


@dataclass(frozen=True, repr=False)
class Report:
    """The result of `playtest`. Printed, it is what the command shows."""

    game: str
    seed: int
    ticks: int
    seconds: float
    """Of exploring, without start-up and shrinking."""
    discoveries: int
    """The distinct rooms, places, events and values that were met."""
    quits: int
    interrupted: bool
    faults: list[Fault]
    controls: list[str]
    """The names that the game read."""
    rooms_reached: list[str]
    rooms_never_reached: list[str]
    widgets_reached: list[str]
    """Those that were pressed or changed, each as "room/name"."""
    widgets_never_reached: list[str]
    slowest_ticks: list[SlowTick]

    def __repr__(self) -> str:
        parts = [f"Fault {number}: {fault}\n" for number, fault in enumerate(self.faults, 1)]
        lists = {
            "Controls read": self.controls,
            "Rooms reached": self.rooms_reached,
            "Rooms never reached": self.rooms_never_reached,
            "Widgets reached": self.widgets_reached,
            "Widgets never reached": self.widgets_never_reached,
        }
        for title, names in lists.items():
            if names:
                parts.append(
                    textwrap.fill(f"{title}: {', '.join(names)}", 100, subsequent_indent="  ")
                )
        parts += ["Slowest ticks:"] * bool(self.slowest_ticks)
        for slow in self.slowest_ticks:
            parts.append(f"{slow.ms:9.1f} ms  {slow.system}, in {slow.room} at tick {slow.tick:,}")
        notes = (
            f", {_count(self.quits, 'quit')}" * bool(self.quits)
            + ", interrupted" * self.interrupted
        )
        parts.append(
            f"\n{self.game}: {_count(len(self.faults), 'fault')} in {self.ticks:,} ticks "
            f"({self.seconds:.0f} s, seed {self.seed}, {self.discoveries:,} discovered{notes})."
        )
        return "\n".join(parts)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
