"""Which pairs touched during a tick, worked out from pymunk's arbiters only if someone asks."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import Floats
from tickwork.ecs.pool import Ids

if TYPE_CHECKING:
    from tickwork.physics.solve.batch import Handles

TOUCH = np.dtype(
    [("a", "i8"), ("b", "i8"), ("point", "f8", 2), ("normal", "f8", 2), ("impulse", "f8")]
)
"""One pair, with `a` below `b`. The point is NaN for a sensor, of which pymunk gives none."""

Pairs = NDArray[Any]
Arbiters = tuple["Handles", Floats] | None
NONE: Pairs = np.zeros(0, TOUCH)


class Touches:
    """A tick's pairs. Each array has one record for a pair, in the order of their keys."""

    def __init__(
        self,
        before: "Touches | None" = None,
        substeps: list[Arbiters] | None = None,
        owners: Callable[["Handles"], Ids] | None = None,
        dormant: Callable[[Ids], NDArray[np.bool_]] | None = None,
    ) -> None:
        self._before, self._substeps, self._owners = before, substeps or [None], owners
        self._dormant = dormant
        if before:
            before._before = None  # its `touching` no longer needs the tick before it
        if dormant:
            self.touching  # noqa: B018 (so it is settled now, while that tick is still known)

    @staticmethod
    def known(began: Pairs, touching: Pairs, parted: Pairs) -> "Touches":
        """Touches that are already worked out."""
        touches = Touches()
        vars(touches).update(began=began, touching=touching, parted=parted)
        return touches

    @cached_property
    def empty(self) -> bool:
        """Whether nothing touched or parted."""
        return not (len(self.began) or len(self.touching) or len(self.parted))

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
        now = self._pairs(self._substeps[-1])
        if self._dormant and len(old := self._earlier):
            # pymunk hides a sleeper's arbiters, but its touches go on.
            now = _first_of_each([now, old[self._dormant(old["a"]) & self._dormant(old["b"])]])
        return now

    @cached_property
    def began(self) -> Pairs:
        """The pairs that came into touch, as they were at that moment."""
        return _except(self._during, self._earlier)

    @cached_property
    def parted(self) -> Pairs:
        """The pairs that stopped touching."""
        return _except(_first_of_each([self._during, self._earlier]), self.touching)

    def surfaces(self) -> tuple[Pairs, Pairs]:
        """The solid touches of the earlier substeps and of the last, in no fixed order.

        There is a record for each two shapes, so a tilemap's floor and wall are told apart.
        """
        found = [each for each in self._substeps[:-1] if each is not None]
        earlier = (
            (np.concatenate([each[0] for each in found]), np.concatenate([e[1] for e in found]))
            if found
            else None
        )
        before, last = self._records(earlier), self._records(self._substeps[-1])
        return before[~np.isnan(before["point"][:, 0])], last[~np.isnan(last["point"][:, 0])]

    @property
    def _earlier(self) -> Pairs:
        return self._before.touching if self._before else NONE

    @cached_property
    def _during(self) -> Pairs:
        return _first_of_each([*map(self._pairs, self._substeps[:-1]), self.touching])

    def _records(self, arbiters: Arbiters) -> Pairs:
        if arbiters is None or self._owners is None:
            return NONE
        integers, floats = arbiters
        ids, points = self._owners(integers[:, :2]), integers[:, 2:]
        pairs = np.empty(len(ids), TOUCH)
        pairs["a"], pairs["b"] = np.minimum(ids[:, 0], ids[:, 1]), np.maximum(ids[:, 0], ids[:, 1])
        pairs["normal"] = np.where(ids[:, :1] > ids[:, 1:], -floats[:, 2:4], floats[:, 2:4]) + 0.0
        middle = np.where(points == 2, (floats[:, 4:6] + floats[:, 6:8]) / 2, floats[:, 4:6])
        pairs["point"] = np.where(points, middle, np.nan)
        pairs["impulse"] = np.sqrt(floats[:, 0] ** 2 + floats[:, 1] ** 2)
        return pairs.compress((ids != 0).all(axis=1) & (ids[:, 0] != ids[:, 1]))

    def _pairs(self, arbiters: Arbiters) -> Pairs:
        if not len(pairs := self._records(arbiters)):
            return NONE
        keys = _keys(pairs)
        order = keys.argsort()
        starts = np.diff(keys[order], prepend=keys[order[:1]] - 1).nonzero()[0]
        if len(starts) == len(pairs):
            return pairs.take(order)
        # Several shapes of one pair: the hardest speaks for all. pymunk's order is not repeatable.
        ties = (*pairs["normal"].T, *pairs["point"].T, -pairs["impulse"], keys)
        pairs = pairs.take(np.lexsort(ties))
        total = np.add.reduceat(pairs["impulse"], starts)
        pairs = pairs.take(starts)
        pairs["impulse"] = total
        return pairs


def _keys(pairs: Pairs) -> Ids:
    return (pairs["a"] << 32) + pairs["b"]  # type: ignore[no-any-return]


def _first_of_each(groups: list[Pairs]) -> Pairs:
    groups = [group for group in groups if len(group)]
    if len(groups) < 2:
        return groups[0] if groups else NONE
    pairs = np.concatenate(groups, dtype=TOUCH)
    return pairs.take(np.unique(_keys(pairs), return_index=True)[1])


def _except(pairs: Pairs, others: Pairs) -> Pairs:
    if not len(pairs) or not len(others):
        return pairs
    keys, known = _keys(pairs), _keys(others)
    return pairs.compress(known.take(known.searchsorted(keys), mode="clip") != keys)
