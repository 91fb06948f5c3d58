"""Which pairs touched during a tick, worked out from pymunk's arbiters only if someone asks."""

import math
import struct
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.ecs.pool import Ids
from tickwork.physics.solve.pairing import Pairing, among, keys_of

TOUCH = np.dtype(
    [("a", "i8"), ("b", "i8"), ("point", "f8", 2), ("normal", "f8", 2), ("impulse", "f8")]
)
"""One pair, with `a` below `b`. The point is NaN for a sensor, of which pymunk gives none."""

Pairs = NDArray[Any]
Arbiters = tuple[bytes, bytes] | None
"""As `Batch.arbiters` gives them."""
Substep = tuple[Pairing, bytes]
"""Who touched, and the floats of their arbiters."""
Surface = tuple[int, float, float, float, float, float]
NONE: Pairs = np.zeros(0, TOUCH)
_TOUCH, _FLOATS = struct.Struct("2q5d"), struct.Struct("8d")


class Touches:
    """A tick's pairs. Each array has one record for a pair, in the order of their keys."""

    def __init__(
        self,
        before: "Touches | None" = None,
        substeps: list[Substep] | None = None,
        last: Substep | None = None,
        dormant: Ids | None = None,
    ) -> None:
        """`substeps` are those before the `last`. `dormant` are the still entities, rising."""
        self._before, self._substeps, self._last = before, substeps or [], last
        self._pairing, self._dormant = last[0] if last else None, dormant
        self.crowded = bool(last and not last[0].few)
        """Whether `began` has yet to be worked out, and from many arbiters."""
        self._kept = NONE
        """pymunk hides a sleeper's arbiters, but its touches go on."""
        if not (last or substeps):
            self.began = NONE
        if before:
            before._before = None  # its `touching` does not need the tick before it
            if dormant is not None:
                self._kept = before._among(dormant)

    @staticmethod
    def known(began: Pairs, touching: Pairs, parted: Pairs) -> "Touches":
        """Touches that are already worked out."""
        touches = Touches()
        vars(touches).update(began=began, touching=touching, parted=parted, _kept=touching)
        return touches

    @cached_property
    def empty(self) -> bool:
        """Whether nothing touched or parted."""
        return not (len(self.began) or len(self.touching) or len(self.parted))

    def lasting(self) -> tuple["Touches", int]:
        """A copy that later ticks leave alone, and about how many bytes it keeps."""
        twin, size = Touches.__new__(Touches), 0
        vars(twin).update(vars(self))
        for pairing, floats in filter(None, (*self._substeps, self._last)):
            size += len(floats) + 3 * len(pairing.integers) + 1000
        known = self._before._pairing if self._before else None
        if self._pairing and not (known and known.owners is self._pairing.owners):
            size += 150 * len(self._pairing.owners.plan.rows)
        return twin, size + self._kept.nbytes

    def then_none(self) -> "Touches":
        """The touches of a next tick in which there were none."""
        return Touches(self) if self._last or len(self._kept) else _NOTHING

    def held(self) -> "Touches":
        """The touches of a next tick in which no time passed."""
        return Touches.known(NONE, self.touching, NONE)

    def after(self, earlier: "Touches", start: Pairs) -> "Touches":
        """These and the earlier steps of a long tick as one. `start` was touching before them."""
        began = _except(_first_of_each([earlier.began, self.began]), start)
        parted = _except(_first_of_each([self.parted, earlier.parted]), self.touching)
        return Touches.known(began, self.touching, parted)

    @cached_property
    def touching(self) -> Pairs:
        """The pairs in touch at the end of the tick."""
        return _first_of_each([_pairs(self._last), self._kept])

    @cached_property
    def began(self) -> Pairs:
        """The pairs that came into touch, as they were at that moment."""
        found, before, self.crowded = [], self._before, False
        known = before._pairing if before else None
        for substep in (*self._substeps, self._last):
            if substep and substep[0] is not known:
                found.append(before._lacks(substep) if before else _pairs(substep))
        return _first_of_each(found)

    @cached_property
    def parted(self) -> Pairs:
        """The pairs that stopped touching."""
        found, before = [], self._before
        for substep in self._substeps:
            if substep[0] is not self._pairing:
                found.append(self._lacks(substep))
        if before and before._last and before._pairing is not self._pairing:
            found.append(self._lacks(before._last))
        if before and before._kept is not self._kept:
            found.append(before._kept.compress(~self._holds(_keys(before._kept))))
        return _first_of_each(found)

    def may_involve(self, entities: Ids) -> bool:
        """False if it is quick to see that no pair in `began` has one of some rising ids."""
        substeps = filter(None, (*self._substeps, self._last))
        return any(pairing.involves(entities) for pairing, _ in substeps)

    def may_touch(self, test: Callable[[int, int], object]) -> bool:
        """False if it is quick to see that no pair in `touching` passes a test of its two ids."""
        few = self._few_touching()
        return few is None or any(test(a, b) for a, b in few)

    def surfaces(self) -> tuple[Pairs, Pairs]:
        """The solid touches of the earlier substeps and of the last, in no fixed order.

        There is a record for each two shapes, so a tilemap's floor and wall are told apart.
        """
        earlier = [_records(each, each[0].points > 0) for each in self._substeps]
        last = _records(self._last, self._last[0].points > 0) if self._last else NONE
        return earlier[0] if len(earlier) == 1 else np.concatenate([NONE, *earlier]), last

    def surfaces_of(self, entity: int) -> tuple[list[Surface], list[Surface]]:
        """The same for one entity: the other, the point, the normal out of that, the impulse."""
        earlier = [each for substep in self._substeps for each in _surfaces(substep, entity)]
        return earlier, _surfaces(self._last, entity) if self._last else []

    def _few_touching(self) -> list[tuple[int, ...]] | None:
        """The two ids of each pair in `touching`, some more than once. None if they are many."""
        pairing = self._pairing
        if len(self._kept) > 16 or (pairing and not pairing.few):
            return None
        kept = rows_of(self._kept) if len(self._kept) else []
        return [row[:2] for row in (pairing.rows + kept if pairing else kept)]

    def _lacks(self, substep: Substep) -> Pairs:
        """The pairs of a substep that are not in `touching`."""
        pairing, floats = substep
        if pairing.few and (known := self._few_touching()) is not None:
            new = [row for row in pairing.rows if row[:2] not in known]
            if not new:
                return NONE
            if len(new) == 1 and new[0][4]:  # the usual case: one solid touch
                a, b, at, swapped, points = new[0]
                record = _TOUCH.pack(a, b, *_measured(floats, at, swapped, points))
                return np.frombuffer(record, TOUCH)
        return _pairs(substep, ~self._holds(pairing.keys))

    def _holds(self, keys: Ids) -> NDArray[np.bool_]:
        """Which of some pairs are in `touching`."""
        found = among(keys, self._pairing.sorted_keys if self._pairing else keys[:0])
        return found | among(keys, _keys(self._kept)) if len(self._kept) else found

    def _among(self, entities: Ids) -> Pairs:
        """The pairs in `touching` that are between some entities."""
        if entities is self._dormant and not (self._pairing and self._pairing.joins(entities)):
            return self._kept
        old = self.touching
        return old[among(old["a"], entities) & among(old["b"], entities)]


_NOTHING = Touches()


def rows_of(pairs: Pairs) -> list[tuple[Any, ...]]:
    """Records as plain numbers."""
    return list(_TOUCH.iter_unpack(pairs.tobytes()))


def _surfaces(substep: Substep, entity: int) -> list[Surface]:
    pairing, floats = substep
    return [
        (other, *_measured(floats, at, not swapped, points))
        for other, at, swapped, points in pairing.solid(entity)
    ]


def _measured(
    floats: bytes, at: int, swapped: int, points: int
) -> tuple[float, float, float, float, float]:
    """One solid arbiter's point, normal and impulse, as `_records` gives them."""
    ix, iy, nx, ny, x, y, x2, y2 = _FLOATS.unpack_from(floats, 64 * at)
    if points == 2:
        x, y = (x + x2) / 2, (y + y2) / 2
    if swapped:
        nx, ny = -nx, -ny
    return x, y, nx + 0.0, ny + 0.0, math.sqrt(ix * ix + iy * iy)


def _records(substep: Substep, only: NDArray[np.bool_] | None) -> Pairs:
    pairing, data = substep
    chosen: Any = slice(None) if only is None else only.nonzero()[0]
    if not len(at := pairing.at[chosen]):
        return NONE
    floats = np.frombuffer(data).reshape(-1, 8).take(at, axis=0)
    pairs, points = np.empty(len(at), TOUCH), pairing.points[chosen, None]
    pairs["a"], pairs["b"] = pairing.a[chosen], pairing.b[chosen]
    pairs["normal"] = np.where(pairing.swapped[chosen, None], -floats[:, 2:4], floats[:, 2:4]) + 0.0
    middle = np.where(points == 2, (floats[:, 4:6] + floats[:, 6:8]) / 2, floats[:, 4:6])
    pairs["point"] = np.where(points, middle, np.nan)
    pairs["impulse"] = np.sqrt(floats[:, 0] ** 2 + floats[:, 1] ** 2)
    return pairs


def _pairs(substep: Substep | None, only: NDArray[np.bool_] | None = None) -> Pairs:
    """A record for each pair of entities, of all in a substep or of some."""
    pairs = _records(substep, only) if substep else NONE
    if len(pairs) < 2:
        return pairs
    keys = _keys(pairs)
    order = keys.argsort()
    ordered = keys[order]
    if not np.count_nonzero(repeats := ordered[1:] == ordered[:-1]):
        return pairs.take(order)
    # Several shapes of one pair: the hardest speaks for all. pymunk's order is not repeatable.
    starts = np.append(True, ~repeats).nonzero()[0]
    constraints = (*pairs["normal"].T, *pairs["point"].T, -pairs["impulse"], keys)
    pairs = pairs.take(np.lexsort(constraints))
    total = np.add.reduceat(pairs["impulse"], starts)
    pairs = pairs.take(starts)
    pairs["impulse"] = total
    return pairs


def _keys(pairs: Pairs) -> Ids:
    return keys_of(pairs["a"], pairs["b"])


def _first_of_each(groups: list[Pairs]) -> Pairs:
    groups = [group for group in groups if len(group)]
    if len(groups) < 2:
        return groups[0] if groups else NONE
    pairs = np.frombuffer(b"".join([group.tobytes() for group in groups]), TOUCH)
    order = (keys := _keys(pairs)).argsort(kind="stable")
    first, keys = np.ones(len(keys), np.bool_), keys.take(order)
    first[1:] = keys[1:] != keys[:-1]
    return pairs.take(order.compress(first))


def _except(pairs: Pairs, others: Pairs) -> Pairs:
    if not len(pairs) or not len(others):
        return pairs
    return pairs.compress(~among(_keys(pairs), _keys(others)))
