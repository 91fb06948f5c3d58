"""Go-Explore's archive: the states worth going back to, and which to try next."""

import heapq
import itertools
import random
from collections import Counter
from dataclasses import dataclass, field

from tickwork.testing.playtest import features
from tickwork.testing.playtest.messages import Key, Moves, Outcome, Snapshot, length

_MEMORY = 256 << 20
"""Bytes of snapshots to keep. One that has been dropped is made again from its route."""


@dataclass(eq=False, slots=True)
class Cell:
    """A state, as the moves that lead to it from another. It gets a snapshot when it is chosen."""

    parent: "Cell | None" = None
    moves: Moves = ()
    depth: int = 0
    """In ticks from a fresh game."""
    chosen: int = 0
    snapshot: Snapshot | None = None

    def route(self, *, whole: bool = False) -> tuple[Snapshot | None, tuple[Moves, ...]]:
        """The nearest snapshot, or else a fresh game, and the moves from there."""
        cell, parts = self, []
        while cell.parent and (whole or not cell.snapshot):
            parts.append(cell.moves)
            cell = cell.parent
        return cell.snapshot, tuple(reversed(parts))


@dataclass(slots=True)
class _Entry:
    cell: Cell
    seen: int = 1

    @property
    def score(self) -> int:
        return self.seen + self.cell.chosen


@dataclass
class _Group:
    """Each group has its own turn, so one with endless values cannot drown the others."""

    share: float
    chosen: int = 0
    heap: list[tuple[int, int, _Entry]] = field(default_factory=list)
    """The rarest first, and of those the newest. A score here may have risen since."""

    def rarest(self) -> _Entry:
        while (top := self.heap[0])[0] != top[2].score:
            heapq.heapreplace(self.heap, (top[2].score, *top[1:]))
        return top[2]


class Archive:
    """For each key, the shortest known way to a state that has it."""

    def __init__(self) -> None:
        self.noisy: frozenset[str] = frozenset()
        self.entries: dict[Key, _Entry] = {}
        self._groups: dict[str, _Group] = {}
        self._changes = Counter[tuple[str, str]]()
        self._kept: dict[Cell, int] = {}
        self._bytes, self._order = 0, itertools.count(0, -1)
        self._enter(Key("start", 0), Cell())

    def choose(self, chance: random.Random) -> Cell:
        """A rare state."""
        groups = list(self._groups.values())
        weights = [each.share / each.rarest().score / (each.chosen + 4) ** 0.5 for each in groups]
        (group,) = chance.choices(groups, weights)
        cell = group.rarest().cell
        group.chosen += 1
        cell.chosen += 1
        return cell

    def add(self, origin: Cell, outcome: Outcome) -> None:
        """Take in what was reached from a cell."""
        if outcome.snapshot:
            self._keep(origin, outcome.snapshot)
        if outcome.died or (outcome.finding and origin.parent and not origin.snapshot):
            origin.chosen += 100  # going back there is costly, or cannot be done
        self._changes.update(outcome.changes)
        names = {name for name, _ in outcome.changes}
        if turned := {n for n in names if features.noisy(n, self._changes) != (n in self.noisy)}:
            self.noisy ^= turned
        for moves, keys in outcome.reached:
            cell = Cell(origin, moves, origin.depth + length(moves))
            for key in keys:
                if (entry := self.entries.get(key)) is None:
                    self._enter(key, cell)
                    continue
                entry.seen += 1
                if cell.depth < 0.7 * entry.cell.depth:
                    entry.seen, entry.cell = entry.score, cell

    def _enter(self, key: Key, cell: Cell) -> None:
        entry = self.entries[key] = _Entry(cell)
        group = self._groups.setdefault(key.group, _Group(0.2 if key.group[0] == "~" else 1))
        heapq.heappush(group.heap, (entry.score, next(self._order), entry))

    def _keep(self, cell: Cell, snapshot: Snapshot) -> None:
        saves = sum(len(state) for _, state in snapshot.saved.values())
        self._bytes -= self._kept.pop(cell, 0)
        cell.snapshot, self._kept[cell] = snapshot, len(snapshot.state) + saves + 5000
        self._bytes += self._kept[cell]
        while self._bytes > _MEMORY and (oldest := next(iter(self._kept))) is not cell:
            oldest.snapshot = None
            self._bytes -= self._kept.pop(oldest)
