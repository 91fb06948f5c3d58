"""The systems in order, and the running of them."""

import enum
import inspect
import time
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Final

from tickwork.core import checks
from tickwork.core.errors import BadType, BadValue, NotFound, Refused, suggest
from tickwork.ecs.bundles import Nested
from tickwork.ecs.esper_context import EsperContext, Processor
from tickwork.ecs.events import Events
from tickwork.ecs.naming import is_built_in
from tickwork.ecs.resources import Resources
from tickwork.ecs.table import Table
from tickwork.ecs.wiring import name_of, wire

System = Callable[..., object] | Processor
Anchor = System | type[Processor]
Needs = type | Iterable[type]


class EveryRoom(enum.Enum):
    """The type of `EVERY_ROOM`."""

    EVERY_ROOM = enum.auto()

    def __repr__(self) -> str:
        return self.name


EVERY_ROOM: Final = EveryRoom.EVERY_ROOM
"""For `add_system(room=...)`: run in whichever room is current, a pushed one too."""


class Stage(Processor):
    """A built-in system. Its `process` is wired by annotation, as a user's function is."""

    _draws: ClassVar[bool] = False
    """Whether it belongs to the picture rather than to the simulation."""

    @property
    def __name__(self) -> str:
        return type(self).__name__  # type: ignore[return-value]

    def __repr__(self) -> str:
        return self.__name__


@dataclass(frozen=True, eq=False)
class Entry:
    """A system and its place."""

    system: System
    call: Callable[[], object]
    stage: int
    """The index of the built-in system that it was placed by."""
    side: int
    """Before that system (-1), with it (0) or after it (1)."""
    when: Callable[[], object] | None = None
    rooms: frozenset[str] = frozenset()
    """Where it runs; with none, in any room that is not pushed."""
    predicate: object = None
    """`when` as it was given."""
    needs: tuple[type, ...] = ()
    """If any, it runs only while its room has a component or an event of one of these types."""
    everywhere: bool = False
    """Whether it runs in every room, pushed or not."""

    @property
    def name(self) -> str:
        """The system's name."""
        return name_of(self.system)

    def repeats(self, other: "Entry") -> bool:
        """Whether both run one system in the same place, which is seldom meant."""
        same = ("system", "stage", "side", "predicate", "needs")
        meet = self.everywhere or other.everywhere or self.rooms == other.rooms
        return all(getattr(self, name) == getattr(other, name) for name in same) and (
            meet or bool(self.rooms & other.rooms)
        )


class Schedule:
    """An ordered list of systems around the built-in stages."""

    def __init__(self, stages: Sequence[Stage], resources: Resources, dt: Callable[[], float]):
        self._resources = resources
        self._dt = dt
        self._draws = [stage._draws for stage in stages]
        self.entries = [
            Entry(stage, wire(stage.process, resources), index, 0, everywhere=True)
            for index, stage in enumerate(stages)
        ]
        self.timings: dict[Entry, float] | None = None
        """When a dict, the seconds of each system that is called are added to it."""
        self.running: Entry | None = None
        """The system that is running now."""
        self._sort_out()

    def add(
        self,
        systems: Iterable[System],
        before: Anchor | None,
        after: Anchor | None,
        when: Callable[..., object] | None,
        room: str | Iterable[str] | EveryRoom | None,
        needs: Needs | None,
    ) -> None:
        """Add systems beside another, or else at the end of the first stage."""
        if before is not None and after is not None:
            raise BadValue("give before= or after=, not both")
        self._allow("add")
        index, stage, side = self._place(before, after)
        if when is not None and not callable(when):
            raise BadType(f"when= takes a function that says whether to run, not {when!r}")
        condition = None if when is None else wire(when, self._resources)
        rooms = frozenset[str]() if room is None or room is EVERY_ROOM else _names(room)
        types = () if needs is None else self._types(needs)
        new = [
            Entry(
                *(each, self._wire(each), stage, side, condition, rooms, when, types),
                everywhere=room is EVERY_ROOM or isinstance(each, Stage),
            )
            for each in systems
        ]
        for count, entry in enumerate(new):
            if any(entry.repeats(other) for other in (*self.entries, *new[:count])):
                warnings.warn(f"{entry.name} has been added twice, so it runs twice", stacklevel=3)
        self.entries[index:index] = new
        self._sort_out()

    def remove(self, anchors: Iterable[Anchor]) -> None:
        """Take systems out."""
        self._allow("remove")
        gone = [entry for anchor in anchors for entry in self._find(anchor)]
        self.entries = [entry for entry in self.entries if entry not in gone]
        self._sort_out()

    def run(self, entries: Sequence[Entry], tick: int, room: str, pushed: bool) -> None:
        """Run some of the entries in a room. A pushed room runs only what names it."""
        timings, outer = self.timings, self.running  # a system may take a screenshot
        culprit: object = None
        try:
            for entry in entries:
                self.running = entry
                if (pushed or entry.rooms or entry.needs) and not self._belongs(
                    entry, room, pushed
                ):
                    continue
                start = timings is not None and time.perf_counter()
                if entry.when is not None:
                    culprit = entry.predicate
                    if not entry.when():
                        continue
                culprit = entry.system
                entry.call()
                if timings is not None:
                    timings[entry] = timings.get(entry, 0.0) + time.perf_counter() - start
        except Exception as error:
            from tickwork.ecs.advice import advise

            error.add_note(f"in system {entry.name}, at tick {tick}")
            advise(error, culprit, self._resources.values())
            raise
        finally:
            self.running = outer

    def _belongs(self, entry: Entry, room: str, pushed: bool) -> bool:
        """Whether this is one of its rooms, and has what it needs."""
        if room not in entry.rooms if entry.rooms else pushed and not entry.everywhere:
            return False
        needs, find = entry.needs, self._resources
        return not needs or bool(find[Table].present(needs) or find[Events].present(needs))

    def _types(self, needs: Needs) -> tuple[type, ...]:
        several = isinstance(needs, Iterable) and not isinstance(needs, type | str)
        types: tuple[Any, ...] = tuple(needs) if several else (needs,)  # type: ignore[arg-type]
        if not types:
            raise BadValue("needs= names no type, so the systems would never run")
        for cls in types:
            if not isinstance(cls, type):
                raise BadType(f"needs= takes a component's or an event's class, not {cls!r}")
            if cls in self._resources and is_built_in(cls) and getattr(cls, "_provided", False):
                raise BadType(f"{cls.__name__} is a resource, which needs= would never find")
            if issubclass(cls, Nested):
                raise BadType(f"no entity keeps its {cls.__name__}, so needs= would never find it")
        return types

    def _allow(self, verb: str) -> None:
        if self.running:
            raise Refused(
                f"cannot {verb} a system during a tick, because no save or restart would know of "
                "it: add it in build() with when=, and keep what decides that in a resource"
            )

    def _sort_out(self) -> None:
        first = self._draws.index(True)
        self.simulation = [entry for entry in self.entries if entry.stage < first]
        self.picture = [entry for entry in self.entries if self._draws[entry.stage]]
        self.ending = [e for e in self.entries if e.stage > first and not self._draws[e.stage]]
        self.undrawn = self.simulation + self.ending
        self.paints = any(not isinstance(entry.system, Stage) for entry in self.picture)
        """Whether the game has systems of its own in the picture."""
        self._processors = [
            entry.system
            for entry in self.entries
            if isinstance(entry.system, Processor) and not isinstance(entry.system, Stage)
        ]

    def _place(self, before: Anchor | None, after: Anchor | None) -> tuple[int, int, int]:
        stage, side = 0, 0
        if (anchor := before if after is None else after) is not None:
            beside = self._find(anchor)[0 if after is None else -1]
            if not isinstance(beside.system, Stage):
                index = self.entries.index(beside) + (after is not None)
                return index, beside.stage, beside.side
            stage, side = beside.stage, -1 if after is None else 1
        return sum((e.stage, e.side) <= (stage, side) for e in self.entries), stage, side

    def _find(self, anchor: Anchor) -> list[Entry]:
        found = [e for e in self.entries if e.system == anchor or type(e.system) is anchor]
        if not found:
            name = anchor if isinstance(anchor, str) else name_of(anchor)
            hint = suggest(name, (entry.name for entry in self.entries))
            if isinstance(anchor, str):
                raise BadType(f"name a system by the function or class itself, not by {anchor!r}")
            raise NotFound(f"{name} is not one of this game's systems{hint}")
        return found

    def _wire(self, system: System) -> Callable[[], Any]:
        if isinstance(system, Stage):
            return wire(system.process, self._resources)
        if not isinstance(system, Processor):
            return wire(system, self._resources)
        signature = inspect.signature(system.process)
        for arguments in (1, 0):
            try:
                signature.bind(*[0.0] * arguments)
            except TypeError:
                continue
            call = (lambda: system.process(self._dt())) if arguments else system.process
            return lambda: self._resources[EsperContext].run(call, self._processors)
        raise BadType(f"{name_of(system)}.process must take (self, dt) or (self), not {signature}")


def _names(room: str | Iterable[str]) -> frozenset[str]:
    given = room if isinstance(room, Iterable) and not isinstance(room, str) else (room,)
    if not (names := frozenset(checks.text("a room's name", name) for name in given)):
        raise BadValue("room= names no room, so the systems would never run")
    return names
