"""What can be worked out once for a room's set of bodies, rather than at every tick."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Force, Position, Velocity
from tickwork.core.arrays import Floats
from tickwork.ecs.pool import Ids, Pool
from tickwork.physics.solve.batch import Handles, X, Y

FEW = 16
"""Up to this many bodies, a Python loop is quicker than NumPy's fixed price for each pass."""
_SPAN = 128
_SPEED = Velocity._dtype.itemsize
_PASSES = 3000
"""The most that locks may raise the solver's work to, in bodies times iterations."""
_CRUSHING = 10
"""How many times heavier a body must be to press another into what is immovable."""


def turned(points: Floats, angles: Floats) -> Floats:
    """Each point, turned about the origin by its angle in radians."""
    cos, sin, (x, y) = np.cos(angles), np.sin(angles), points.T
    return np.stack([x * cos - y * sin, x * sin + y * cos], axis=1)


def _iterations_for_locks(state: NDArray[Any]) -> int:
    """The solver's passes that keep a light locked body from springing under a heavy one."""
    masses = state["mass"]
    jointed = masses[(masses > 0) & (state["free"][:, X : Y + 1] == 0).any(axis=1)]
    if not len(jointed):
        return 0
    # A pass hands the joint only light / heavy of the load that is left.
    return int(min(4 * masses.max() / jointed.min(), _PASSES / np.count_nonzero(masses)))


def _index(places: NDArray[np.intp]) -> NDArray[np.intp] | slice:
    """A slice where the places are one run, because it indexes without copying."""
    if len(places) and places[-1] - places[0] + 1 == len(places):
        run = slice(int(places[0]), int(places[-1]) + 1)
        if places.tobytes() == np.arange(run.start, run.stop).tobytes():
            return run
    return places


class Plan:
    """Lookups between pymunk's order and ours, kept until either changes."""

    def __init__(self, state: NDArray[Any], pool: Pool) -> None:
        handles, mass, sensor = state["handle"], state["mass"].copy(), state["sensor"]
        self._by_handle = handles.argsort()
        self.handles: Handles = handles[self._by_handle]
        self.entities: Ids = state["entity"][self._by_handle]
        self.rows = state["row"].copy()
        self.slot_at: list[int] = []
        """If one run of rows holds a few rigid bodies and few strangers: each row's slot, or -1."""
        watched = _index(self.rows)
        if (
            0 < len(state) <= _SPAN
            and max(rows := self.rows.tolist()) - min(rows) < len(rows) + FEW
        ):
            watched = slice(min(rows), max(rows) + 1)
            slots = {row: slot for slot, row in enumerate(rows)}
            self.slot_at = [slots.get(row, -1) for row in range(watched.start, watched.stop)]
        self.read_places = pool.column(Position).reader(watched)
        self.read_speeds = pool.column(Velocity).reader(watched)
        """The bytes of that run, or else of each slot's row."""
        movers = self._moving = state["moves"].nonzero()[0]
        self.few_moving: list[int] = movers.tolist() if len(movers) <= FEW else []
        """The slots of the bodies that move, if they are few."""
        places = {slot: at for at, slot in enumerate(self.slot_at)}
        starts = [(slot, _SPEED * places.get(slot, slot)) for slot in self.few_moving]
        self.few_speeds = [(slot, slice(start, start + _SPEED)) for slot, start in starts]
        """Each of those, and where it is in what `read_speeds` gives."""
        self.movers, self.mover_rows = _index(movers), _index(self.rows[movers])
        self.offset = bool(np.count_nonzero(state["origin"]))
        self.locked = np.count_nonzero(state["free"][:, :3]) < 3 * len(state)
        self.movable: NDArray[np.bool_] = mass > 0
        self.driven = self.movable.nonzero()[0]
        self.driven_entities: Ids = state["entity"][self.driven]
        self.driven_rows = _index(self.rows[self.driven])
        self.read_forces = pool.column(Force).reader(self.driven_rows)
        self.tuned = bool(np.count_nonzero(state["tuned"]))
        self.stoppable = bool(np.count_nonzero(state["stop_speed"]))
        self.bullets: list[int] = sorted(state["entity"][state["bullet"]].tolist())
        self.sensors: Handles = handles[sensor]
        solid = ~sensor
        self.lifts = (solid & state["moves"] & ~self.movable).nonzero()[0]
        """The slots of the solid immovable bodies that move."""
        self.lift_halves: Floats = state["halves"][self.lifts]
        self.lift_reaches: Floats = state["reach"][self.lifts]
        self.lift_entities: set[int] = set(state["entity"][self.lifts].tolist())
        kept_out = solid & self.movable
        self.inner: Floats = np.where(kept_out, state["core"][:, 2], np.inf)
        """The inner radius of each body that is kept out of what is immovable."""
        self.cores: Floats = np.where(state["bullet"], np.inf, self.inner)
        """The inner radius of each body that is swept against what is immovable."""
        self.least_inner = self.least_core = float(self.inner.min(initial=np.inf))
        if self.bullets:
            self.least_core = float(self.cores.min())
        self.sweeps = self.least_core < np.inf
        self.swings: Floats = state["swing"] * solid
        """How far from its centre of mass each body has a core, which its spin moves."""
        self.lopsided = bool(np.count_nonzero(self.swings))
        swept = (self.cores < np.inf).nonzero()[0]
        self.crushes = self.sweeps and bool(mass[swept].min() * _CRUSHING < mass.max())
        """Whether one body could press another into what is immovable."""
        self.few_swept: list[tuple[int, float, float]] | None = None
        """The slot, core and swing of each swept body, if they and the lifts are few."""
        if len(swept) + len(self.lifts) <= FEW:
            facts = swept.tolist(), self.cores[swept].tolist(), self.swings[swept].tolist()
            self.few_swept = list(zip(*facts, strict=True))
        self.order = b""
        self.iterations = _iterations_for_locks(state) if self.locked else 0

    @cached_property
    def movers_by_id(self) -> NDArray[np.intp]:
        """The slots of the bodies that move, in the order of their entities."""
        by_slot = np.empty_like(self.entities)
        by_slot[self._by_handle] = self.entities
        return self._moving[by_slot[self._moving].argsort()]

    def find(self, handles: Handles) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Which of pymunk's bodies are rigid bodies, and the slot of each."""
        if not len(self.handles):
            return np.zeros(0, np.intp), np.zeros(0, np.intp)
        at = self.handles.searchsorted(handles)
        ours = (self.handles.take(at, mode="clip") == handles).nonzero()[0]
        return ours, self._by_handle[at[ours]]

    def learn(self, order: bytes, handles: Handles, ground: int) -> None:
        """Take in pymunk's present order."""
        self.order = order
        ours, slots = self.find(handles)
        places = np.empty_like(ours)
        places[slots] = ours
        self.places = places
        self.sources = places[self.movers]
        self.few_sources = [(s, self.rows.item(s), places.item(s)) for s in self.few_moving]
        """The slot, the row and pymunk's place of each body that moves, if they are few."""
        # The ground is among the static bodies, which come between the awake and the asleep.
        asleep = handles[self.sources[self.sources > (handles == ground).argmax()]]
        self.sleepers: Ids = self.entities[self.handles.searchsorted(asleep)]
