"""Go-Explore's archive: the states worth going back to, and which to try next."""

import heapq
import random
from collections import Counter
from dataclasses import dataclass, field

from tickwork.testing.playtest import features
from tickwork.testing.playtest.messages import Key, Moves, Outcome, Snapshot, Task, length

_MEMORY = 256 << 20
"""Bytes of snapshots to keep. One that has been dropped is made again from its route."""
_BROKEN = 1 << 20
"""Added to `chosen` for a cell that cannot be gone back to, or where a worker died."""
_LARGEST_GROUP = 20_000
"""Beyond this many keys, a group has shown that it has no end of them."""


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
    key: Key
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
        self.noisy = self.busy = frozenset[str]()
        self.entries: dict[Key, _Entry] = {}
        self._groups: dict[str, _Group] = {}
        self._changes = Counter[tuple[str, str]]()
        self._kept: dict[Cell, int] = {}
        self._bytes = self._order = 0
        self._since: dict[str, int] = {}
        """For each variable, `_order` when it was first met."""
        self._enter(Key("start", 0), Cell())

    def choose(self, chance: random.Random) -> Cell:
        """A rare state."""
        groups = list(self._groups.values())
        weights = [g.share / g.rarest().score / (g.chosen + len(g.heap)) ** 0.5 for g in groups]
        (group,) = chance.choices(groups, weights)
        cell = group.rarest().cell
        group.chosen += 1
        cell.chosen += 1
        return cell

    def add(self, origin: Cell, task: Task, outcome: Outcome) -> int:
        """Take in what was reached from a cell. Returns how many keys that matter were new."""
        if outcome.snapshot:
            self._keep(origin, outcome.snapshot)
        if origin.parent and (outcome.died or (outcome.finding and not origin.snapshot)):
            origin.chosen += _BROKEN
        self._judge(outcome)
        stale, new = self.noisy - task.noisy, 0
        for moves, keys in outcome.reached:
            cell = Cell(origin, moves, origin.depth + length(moves))
            for key in keys:
                if (entry := self.entries.get(key)) is None or entry.cell.chosen >= _BROKEN:
                    group = self._groups.get(key.group)
                    full = group and len(group.heap) >= _LARGEST_GROUP
                    if not (full or any(features.depends(key.group, name) for name in stale)):
                        self._enter(key, cell)
                        new += features.share(key.group) > 1
                    continue
                entry.seen += 1
                if cell.depth < 0.7 * entry.cell.depth:
                    entry.seen, entry.cell = entry.score, cell
        return new

    def _judge(self, outcome: Outcome) -> None:
        """Find more timers and counters, and forget what only they can have made new."""
        self._changes.update(outcome.changes)
        names = {name for name, _ in outcome.changes}
        self._since = dict.fromkeys(names, self._order) | self._since
        noisy = {name for name in names - self.noisy if features.noisy(name, self._changes)}
        busy = {name for name in names - self.busy if features.busy(name, self._changes)}
        if not (noisy or busy):
            return
        self.noisy, self.busy = self.noisy | noisy, self.busy | busy
        for label, group in list(self._groups.items()):
            causes = [name for name in noisy if features.depends(label, name)]
            causes += [name for name in busy if features.PROGRESS in label]
            if causes:
                since = max(self._since[name] for name in causes)
                for _, _, entry in (each for each in group.heap if each[1] < since):
                    self.entries.pop(entry.key, None)
                group.heap = sorted(each for each in group.heap if each[1] >= since)
                if not group.heap:
                    del self._groups[label]

    def _enter(self, key: Key, cell: Cell) -> None:
        entry = self.entries[key] = _Entry(key, cell)
        group = self._groups.setdefault(key.group, _Group(features.share(key.group)))
        self._order -= 1
        heapq.heappush(group.heap, (entry.score, self._order, entry))

    def _keep(self, cell: Cell, snapshot: Snapshot) -> None:
        saves = sum(len(state) for _, state in snapshot.saved.values())
        self._bytes -= self._kept.pop(cell, 0)
        cell.snapshot, self._kept[cell] = snapshot, len(snapshot.state) + saves + 5000
        self._bytes += self._kept[cell]
        while self._bytes > _MEMORY and (oldest := next(iter(self._kept))) is not cell:
            oldest.snapshot = None
            self._bytes -= self._kept.pop(oldest)
