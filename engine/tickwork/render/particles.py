"""A room's particles. Each is a record of its birth, from which its whole life follows."""

from functools import cached_property

import numpy as np

from tickwork.components import Position
from tickwork.components.gameplay.timing import SLACK
from tickwork.core.arrays import any_of, words
from tickwork.ecs.interning import SPARE, Holder
from tickwork.ecs.pool import Ids, Records
from tickwork.kernels.particle_layout import PARTICLE
from tickwork.render.teleports import Teleports

MOST = 100_000
"""Particles in a room. Beyond this the oldest make way."""


class Particles:
    """Particles in order of birth, with their own clock and random numbers. None of it is state."""

    def __init__(self, teleports: Teleports) -> None:
        self.teleports = teleports
        self.clear()

    def clear(self) -> None:
        """Remove every particle, and start the clock and the random numbers again."""
        self.now = 0.0
        """Game seconds."""
        self.dt = 0.0
        """The length of the last tick, in game seconds."""
        self.count = 0
        """How many records are held, some of which may be of the dead."""
        self.emitters: Ids = np.zeros(0, np.int64)
        self.places: Records = np.zeros(0, Position._dtype)
        """Where each of the `emitters` was in the last tick."""
        self._records: Records = np.zeros(0, PARTICLE)
        self._texts = Holder()  # a particle may outlive its emitter
        self.placed = False
        """Whether any may have a `drift` or a `clip`."""
        self._births = 0
        self._last_death = self._last_overlay_death = 0.0
        vars(self).pop("random", None)

    @cached_property
    def random(self) -> "np.random.Generator":
        """Seeded, so that a screenshot repeats."""
        return np.random.default_rng(0)

    @property
    def overlaid(self) -> bool:
        """Whether any are alive on the overlay, where they may have outlived its last entity."""
        return self.now < self._last_overlay_death

    def advance(self, dt: float) -> None:
        """Age every particle."""
        self.now, self.dt = self.now + dt, dt
        if self.count and self.now >= self._last_death:
            self.count, self.placed = 0, False

    def living(self) -> Records:
        """The particles that have time left, oldest first. Only for reading."""
        held = self._records[: self.count]
        alive = held["born"] + held["life"] > self.now + SLACK
        if not alive.all():
            self.count = int(np.count_nonzero(alive))
            words(held)[: self.count] = words(held).compress(alive, axis=0)
        return self._records[: self.count]

    def add(self, newborn: Records) -> None:
        """Take in from 1 to `MOST` particles, and number them."""
        count = len(newborn)
        if len(self._texts) > SPARE:
            self._texts.keep_only([self.living()[name] for name in ("image", "views")])
        self._texts.add(newborn["image"])
        self._texts.add(newborn["views"])
        newborn["serial"] = np.arange(self._births, self._births + count)
        self._births += count
        self.placed |= any_of(newborn["drift"]) or any_of(newborn["clipped"])
        deaths = newborn["born"] + newborn["life"]
        self._last_death = max(self._last_death, deaths.max())
        self._last_overlay_death = deaths[newborn["overlay"]].max(initial=self._last_overlay_death)
        if self.count + count > len(self._records):
            kept = self.living()[max(0, self.count + count - MOST) :]
            self.count = len(kept)
            if 2 * (self.count + count) > len(self._records) and len(self._records) < MOST:
                self._records = np.zeros(min(4 * (self.count + count), MOST), PARTICLE)
            words(self._records)[: self.count] = words(kept)
        words(self._records)[self.count : self.count + count] = words(newborn)
        self.count += count
