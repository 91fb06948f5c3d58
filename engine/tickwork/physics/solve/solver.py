"""The engine's side of `Physics`."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from tickwork.components import AxisLock, Body, Force
from tickwork.content.asset_store import AssetStore
from tickwork.core.arrays import Floats, grown
from tickwork.ecs.events import Events
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.physics.joints.kinds import any_joints, any_marked
from tickwork.physics.settings import Settings
from tickwork.physics.solve.saved import EXACT, SavedBodies, SavedTouches
from tickwork.physics.solve.touches import Touches

if TYPE_CHECKING:  # pymunk is imported with a room's first body
    from tickwork.physics.solve.simulation import Simulation
    from tickwork.physics.solve.sleep import Baseline

STILL = 1e-9
"""Seconds. In a tick no longer than this, time stands still."""
LONGEST = 0.25
"""Seconds. In a longer step, a body that is let go would be asleep before it had moved."""


class Led:
    """The platforms that walk, chase or are steered before this tick's steps, and not after."""

    def __init__(self) -> None:
        self.rows: Rows = np.zeros(0, np.intp)
        self.goals: Floats = np.zeros((0, 2))
        """Where each is going."""
        self.early = False
        """Whether it is their turn, or that of the rest."""

    def due(self, rows: Rows) -> NDArray[np.bool_] | slice:
        """Which of some rows are to move now."""
        return np.isin(rows, self.rows, invert=not self.early) if len(self.rows) else slice(None)


class Solver:
    """A room's settings and touches, which are state, and its space, which can be built again."""

    def __init__(
        self, table: Table, asset_store: AssetStore, events: Events, real_dt: float
    ) -> None:
        self._events = events
        self.table = table
        self.slides: Floats | None = None
        """For `riding`, while a tick's steps run."""
        self.led = Led()
        self.settings = Settings()
        self.touches = Touches()
        self.locks: NDArray[np.bool_] = np.zeros((0, 3), np.bool_)
        """Each AxisLock's x, y and rotation, by row."""
        self.usual = min(real_dt, LONGEST)
        """The seconds in a step at a `time.scale` of 1. No step is longer."""
        self.continuing = False
        """Whether this step is of a long tick, and not its first."""
        self._asset_store = asset_store
        self._guided: dict[type, set[int]] = {}
        self._misspelt: set[str] = set()
        """The layers that have been warned of, which a load must not forget."""
        self._simulation: Simulation | None = None
        self._loaded = SavedBodies()
        self._baseline: Baseline | None = None
        """From a load with sleepers until the next sync."""
        self._cold = False

    @property
    def simulation(self) -> "Simulation":
        """The simulation, made if it is not there yet."""
        if self._simulation is None:
            from tickwork.physics.solve.simulation import Simulation

            self.table.pool.first_use.note([Body])  # from now on it must be stepped
            self._simulation = Simulation(self.table, self._asset_store, self._misspelt)
            self._simulation.bodies.earlier = np.frombuffer(self._loaded.records, EXACT)
        return self._simulation

    @property
    def built(self) -> "Simulation | None":
        """The simulation as it stands, if there is one, for those that must change nothing."""
        return self._simulation

    def synced(self) -> "Simulation":
        """The simulation, in line with the components as they now are."""
        if self.table.changed[AxisLock]:
            self._note_locks()
        if self._cold and self._loaded.sleepers:
            self._loaded = replace(self._loaded, sleepers=self._sleepers())
        if self._baseline:
            self._drop_baseline()
        simulation = self._simulation or self.simulation
        simulation.sync(self.settings)
        return simulation

    def searchable(self) -> "Simulation | None":
        """The simulation, ready for queries. Drawing must not change it, so sees it as it was."""
        if not self.table.pool.drawing:
            self.synced().bodies.reindex()
        return self._simulation

    def steps(self, dt: float) -> Iterator[float]:
        """Cut what is too long for the solver into equal steps. Call `step` once with each."""
        count = math.ceil(dt / self.usual - 1e-9)
        if count <= 1 or not self.table.select(Body).count:
            yield dt
            return
        for _ in self.rounds(count):
            yield dt / count

    def rounds(self, count: int) -> Iterator[int]:
        """Make one tick of several steps: the game's forces act in all, and the touches add up."""
        column, rows = self.table.pool.column(Force).floats, self.table.select(Force).rows.copy()
        asked, so_far, outer = column[rows], self.touches.held(), self.continuing
        start = so_far.touching
        try:
            for number in range(count):
                column[rows] = asked
                yield number
                so_far, self.continuing = self.touches.after(so_far, start), True
        finally:
            self.continuing = outer
        self.touches = so_far

    def guide(self, cause: type, entities: set[int]) -> None:
        """Have these immovable bodies move by the Velocity column, though they may lack one.

        They replace those that were last given with the same cause.
        """
        self._guided[cause] = entities
        if (entities := set().union(*self._guided.values())) or self._simulation:
            guided = self.simulation.guided
            self.table.changed[Body].update(filter(self.table.alive, entities ^ guided))
            self.simulation.guided = entities

    def step(self, dt: float) -> None:
        """Advance the bodies by `dt` seconds, which come from `steps`."""
        wanted = self._simulation or self._baseline or self.table.changed[Body]
        if not (wanted or any_marked(self.table)):
            self._note_locks()
            if not self.touches.empty:  # the last body went just before a save
                self.touches = Touches(self.touches) if dt > STILL else self.touches.held()
            return
        simulation = self.synced()
        if dt > STILL:
            if self._cold:
                self._cold = False
                self._prime(simulation, dt)
                if self._loaded.sleepers:
                    from tickwork.physics.solve.sleep import resume_sleep

                    resume_sleep(simulation, self.table, self._loaded, self.touches.touching)
            self.touches = simulation.step(dt, self.usual, self.settings, self.touches)
            while simulation.joints.broken:
                self._events.emit(simulation.joints.broken.pop(0))
        else:
            self.touches = self.touches.held()
        self.table.derived(_force_eraser)()

    def saved_touches(self) -> SavedTouches:
        """The touches as plain data."""
        return SavedTouches.of(self.touches)

    def touches_for_later(self) -> tuple[Callable[[], SavedTouches], int]:
        """The same, worked out only if a rewind comes back to them."""
        touches, size = self.touches.lasting()
        return partial(SavedTouches.of, touches), size

    def restore_touches(self, saved: SavedTouches) -> None:
        """Take up a saved room, whose space is built when it is next needed."""
        self.touches = saved.unpacked()
        if not self.touches.empty:
            self.table.pool.first_use.note([Body])
        self._simulation, self._loaded, self._baseline = None, SavedBodies(), None
        self._cold = bool(saved.touching) or any_joints(self.table)

    def saved_bodies(self) -> SavedBodies:
        """What lets a loaded room go on exactly as this one does."""
        if self._simulation is None or len(self._simulation.bodies.earlier):
            return replace(self._loaded, sleepers=self._sleepers())
        return SavedBodies(self._simulation.bodies.exact().tobytes(), self._sleepers())

    def restore_bodies(self, saved: SavedBodies) -> None:
        """After `restore_touches`."""
        self._loaded = saved
        self._note_locks()
        if saved.sleepers:
            from tickwork.physics.solve.sleep import Baseline

            self._cold = True
            self._baseline = Baseline.at_load(self.table, self.settings)

    def forget_load(self) -> None:
        """After a load of a room that was never stepped: start as if it had just been built."""
        self._cold = False

    def _sleepers(self) -> bytes:
        """Those that sleep, but for any that the game's changes since the last sync will wake."""
        built, baseline = self._simulation, self._baseline
        if self._cold or built is None:
            asleep = np.frombuffer(self._loaded.sleepers, "<i8").tolist()
        else:
            rigid_bodies, sleepers = (
                built.bodies.rigid_bodies,
                sorted(built.bodies.sleepers.tolist()),
            )
            asleep = [e for e in sleepers if e in rigid_bodies and rigid_bodies[e].body.is_sleeping]
        if not asleep:
            return b""
        from tickwork.physics.solve.sleep import Baseline, undisturbed

        if baseline := baseline or (Baseline.of(built) if built else None):
            asleep = undisturbed(asleep, self.table, self.settings, baseline, self.touches.touching)
        return np.array(asleep, "<i8").tobytes()

    def _drop_baseline(self) -> None:
        if self._baseline:
            for cls, entities in self._baseline.marks.items():
                self.table.changed[cls] |= entities
            self._baseline = None

    def _prime(self, simulation: "Simulation", dt: float) -> None:
        pairs = set(self.touches.touching[["a", "b"]].tolist())
        simulation.one_way.touched = lambda *two: tuple(sorted(map(simulation.owner, two))) in pairs
        try:
            simulation.prime(dt, self.usual, self.settings)
        finally:
            simulation.one_way.touched = None
        simulation.forget_shoves(pairs)

    def tracks(self, rows: Rows) -> NDArray[np.bool_] | None:
        """Whether an AxisLock holds the x and the y of some rows, as (2, n). None if none does."""
        if not (locked := self.table.select(AxisLock)).count:
            return None
        self._note_locks()
        has, axes = self.table.within(locked, rows), np.zeros((2, len(rows)), np.bool_)
        axes[:, has] = self.locks[rows[has], :2].T
        return axes if axes.any() else None

    def _note_locks(self) -> None:
        table = self.table
        for entity in table.changed[AxisLock]:
            if lock := table.find(entity, AxisLock):
                self.locks = grown(self.locks, table.rows[entity] + 1)
                self.locks[table.rows[entity]] = lock.x, lock.y, lock.rotation
            if Body in table.archetype_of(entity).types:
                table.changed[Body].add(entity)
        table.changed[AxisLock].clear()


def _force_eraser(table: Table) -> Callable[[], None]:
    """What sets every Force in a room to nothing."""
    at, column = table.select(Force).index, table.pool.column(Force)
    if isinstance(at, slice):
        window = column.window(at.start, at.stop)
        return partial(window.__setitem__, slice(None), bytes(len(window)))
    return partial(column.floats.__setitem__, at, 0)
