"""One room's pymunk space: keeping it in line with the components, and stepping it."""

from collections.abc import Callable, Container
from typing import Any

import numpy as np
import pymunk

from tickwork.components import (
    Attached,
    AxisLock,
    Body,
    Expired,
    Force,
    Inertia,
    Platformer,
    Position,
    Sprite,
    Terrain,
    Tilemap,
    Velocity,
)
from tickwork.components.joints.joint import Joint
from tickwork.content.asset_store import AssetStore
from tickwork.core.errors import TickworkError, blame
from tickwork.ecs.pool import Ids
from tickwork.ecs.table import Table
from tickwork.physics import native, outlines
from tickwork.physics.default_shape import default_shape
from tickwork.physics.joints.joints import Joints
from tickwork.physics.layers import Layers
from tickwork.physics.rigid_body import BodySpec
from tickwork.physics.settings import BIAS, WALLS, Enclosure, Settings
from tickwork.physics.solve import forces
from tickwork.physics.solve.bodies import Bodies
from tickwork.physics.solve.bullets import Sweep, wants_sweeping
from tickwork.physics.solve.carried import Carried
from tickwork.physics.solve.clear_flight import ClearFlight
from tickwork.physics.solve.frontier import Frontier
from tickwork.physics.solve.one_way import OneWay
from tickwork.physics.solve.pairing import Owners, Pairing
from tickwork.physics.solve.seam_checks import SeamChecks
from tickwork.physics.solve.touches import Substep, Touches
from tickwork.physics.static import seams
from tickwork.physics.static.ground import ChunkSource, Ground
from tickwork.physics.static.shaped_tiles import tile_chunks
from tickwork.physics.static.terrain import TerrainChunks
from tickwork.physics.static.walls import build_wall

_COMPANIONS = {Force, Inertia, Velocity}
_PRIMING = 8
_CATCH_UP = 15
"""Extra rounds of iterations for a substep that is nothing like as long as the last."""


class Simulation:
    """Made when a room first needs it, so that a game without bodies pays nothing."""

    def __init__(self, table: Table, asset_store: AssetStore, misspelt: set[str]) -> None:
        self.space = pymunk.Space()
        # An arbiter then goes as soon as its shapes part, so those that exist are the touches.
        self.space.collision_persistence = 1
        self.space.collision_bias = BIAS
        self.layers = Layers(table, misspelt)
        self.one_way = OneWay(self.space)
        self.bodies = Bodies(table, self.space, self.layers)
        self.joints = Joints(table, self.space, self.bodies.rigid_bodies)
        self.scenery: dict[int, int] = {}
        """The owner of each static pymunk body that is not a rigid body, by handle."""
        self.guided: set[int] = set()
        """Immovable bodies that move as if they had a Velocity."""
        self._table, self._asset_store = table, asset_store
        kinds: dict[type, Callable[[Any], ChunkSource]] = {
            Tilemap: tile_chunks,
            Terrain: TerrainChunks,
        }
        self.ground = Ground(table, self.space, self.layers, kinds, self.bodies.note_static)
        self.settings: Settings | None = None
        """Those that the space was last brought in line with."""
        self.advance: Callable[[pymunk.Space, float], None] = native.step
        """Steps the space. Once a game has had that, it may have callbacks that need pymunk's."""
        self._carried = Carried(table)
        self._frontier = Frontier(self.ground, self.bodies)
        self._seam_checks = SeamChecks(self.space, self.bodies, self.owner)
        self._flight = ClearFlight(self.bodies)
        self._pushed = True
        """Whether a touch may have pushed a body in the last substep."""
        self._last_dt, self._last_iterations = 0.0, 0
        self.sensing: list[int] = []
        """The handles of the scenery that is sensors."""
        self._owners: Owners | None = None
        self._pairing: Pairing | None = None
        self._lifts: tuple[Pairing | None, list[int]] = None, []
        self._still: tuple[Owners | None, Ids, Ids] = None, *(self.bodies.sleepers,) * 2
        self._walls: list[pymunk.Shape] = []
        self._unsettled = 0.0
        """From 0 to 1: how far the stored impulses are from fitting the substep's length."""

    def sync(self, settings: Settings) -> None:
        """Bring the space in line with the settings and the components."""
        if settings is not self.settings:
            self._configure(settings)
        ground, seen = self.ground, self._table.classes_seen
        if Attached in seen:
            self._carried.sync()
        if (Tilemap in seen or Terrain in seen) and ground.sync():
            self.scenery = {h: e for h, e in self.scenery.items() if e < 0} | self.ground.owners
            self.sensing = self.ground.sensors
        if changed := self._table.changed[Body]:
            if 0 in changed:  # the marks of entities that are gone were dropped
                changed.update(self.bodies.rigid_bodies.keys() - self._table.rows.keys())
            self._refit(changed)
        if anew := self.bodies.push():
            changed.update(anew)
            self._refit(changed, force=True)
        if self.layers.unsettled:
            self.layers.settle(self.bodies.rigid_bodies.values())
        if Joint in seen:
            self.joints.sync()

    def prime(self, dt: float, usual: float, settings: Settings) -> None:
        """Let a rebuilt space find the forces that hold its bodies up, without moving any.

        pymunk starts each step from the last one's answer. From nothing, a stack would sag.
        """
        self._frontier.advance(dt)
        self.joints.prepare(usual / settings.effort.substeps)
        batch = self.bodies.batch
        motion = batch.bodies()[1].copy()
        at_rest = motion * (1, 1, 1, 0, 0, 0)
        self.space.iterations = 4 * self._iterations(settings)
        # With long substeps, they would fall asleep here and pymunk would abort at the next write.
        patience, self.space.sleep_time_threshold = self.space.sleep_time_threshold, float("inf")
        for _ in range(_PRIMING if any(settings.gravity) else 1):
            batch.set_bodies(at_rest)
            self.space.step(dt / settings.effort.substeps)
        batch.set_bodies(motion)
        self.space.sleep_time_threshold = patience
        self._last_dt, self._last_iterations = dt / settings.effort.substeps, 0
        self.joints.assume_steady(usual / dt * settings.effort.substeps)

    def forget_shoves(self, touching: Container[tuple[int, int]]) -> None:
        """After `prime`: an overlap that the save did not have must not shove a substep early."""
        if (substep := self.touching_now()) is None:
            return
        new = [(a, b) for a, b, _, _, points in substep[0].rows if points]
        for entity in {each for a, b in new if (a, b) not in touching for each in (a, b)}:
            if rigid := self.bodies.rigid_bodies.get(entity):
                pymunk.Body.update_position(rigid.body, 0)  # which clears the solver's shove

    def step(self, dt: float, usual: float, settings: Settings, before: Touches) -> Touches:
        """Advance the bodies, and say what touched. `usual` is `dt` at a time scale of 1."""
        iterations = self._iterations(settings)
        if self.ground.unfinished:
            self._frontier.advance(dt)
        bodies, count = self.bodies, settings.effort.substeps
        loads = forces.gather(self._table, bodies, self.space, dt)
        if joined := bool(self.joints.constraints):
            self.joints.prepare(usual / count)
        if not (swept := wants_sweeping(bodies)):
            bodies.obstacles.shoved.clear()
        pushed = loads or joined or self._pushed
        if clear := swept and not pushed and self._flight.holds(settings.gravity, dt):
            bodies.take_written()
        substeps: list[Substep] = []
        last, seam_checks = None, self._seam_checks
        for number in range(count):
            if last:
                substeps.append(last)
                clear = clear and not last[0].pushes
            if loads:
                loads.apply()
            if (sweeps := swept and not clear) or seam_checks.entities:
                motion = bodies.motion() if number else bodies.state["motion"]
                if seam_checks.entities:
                    seam_checks.revoke_leavers(motion)
            if sweeps:
                sweep = Sweep(self.space, self.one_way, self.joints.passes, dt / count)
                if grazes := sweep.run(bodies, motion, usual / count, first=not number):
                    substeps.append((Pairing(grazes[0], self.owners()), grazes[1]))
            if (
                self._unsettled
                or dt / count != self._last_dt
                or iterations != self._last_iterations
            ):
                self._retune(dt / count, iterations)
            self.advance(self.space, dt / count)
            if sweeps:
                sweep.finish()
            last = self.touching_now()
            if joined:
                self.joints.weigh()
        if joined:
            self.joints.snap(dt, usual)
        bodies.pull()
        self._pushed = bool(
            last and (loads or joined or not bodies.plan.few_swept or last[0].pushes)
        )
        if last:
            self._survey_lifts(last[0])
            seam_checks.exempt_resting(usual / count)
        if len(bodies.sleepers):
            return Touches(before, substeps, last, self._dormant())
        return Touches(before, substeps, last) if last or substeps else before.then_none()

    def touching_now(self, *, passing: bool = False) -> Substep | None:
        """The touches that pymunk has. `passing` is as for `Pairing`."""
        if (arbiters := self.bodies.batch.arbiters()) is None:
            return None
        (integers, floats), owners, old = arbiters, self.owners(), self._pairing
        if passing:
            return Pairing(integers, owners, passing=True), floats
        if old is None or old.owners is not owners or old.integers != integers:
            old = self._pairing = Pairing(integers, owners)
        return old, floats

    def owners(self) -> Owners:
        """What turns pymunk's present handles into entities, even after the bodies change."""
        owners, plan = self._owners, self.bodies.plan
        if owners is None or owners.plan is not plan or owners.scenery is not self.scenery:
            owners = self._owners = Owners(plan, self.scenery, self.sensing)
        return owners

    def expose(self) -> pymunk.Space:
        """The space, for a game to do with as it likes."""
        self.advance = pymunk.Space.step
        self._seam_checks.expose()
        return self.space

    def owner(self, body: pymunk.Body) -> int:
        """The entity or wall behind one of pymunk's bodies; 0 if an expert added it."""
        return self.scenery.get(handle := body.id) or self.bodies.by_handle.get(handle, 0)

    def _survey_lifts(self, pairing: Pairing) -> None:
        """Find the present neighbours of the moving immovable bodies that something is on."""
        if lifts := self.bodies.plan.lift_entities:
            if self._lifts[0] is not pairing:
                touched = lifts.intersection(pairing.entities())
                self._lifts = pairing, sorted(touched)
            for entity in self._lifts[1]:
                seams.survey(self.space, self.bodies.rigid_bodies[entity].shapes)

    def _retune(self, dt: float, iterations: int) -> None:
        """Before a substep that is not as the last was."""
        self._unsettled = self._unsettled / 2 if self._unsettled > 1e-9 else 0
        if (last := self._last_dt) not in (0, dt):
            # pymunk would scale the impulses that it starts from, but not its record of them.
            native.set_last_step(self.space, dt)
            self._unsettled = max(self._unsettled, abs(dt - last) / max(dt, last))
        self.space.iterations = iterations + round(iterations * _CATCH_UP * self._unsettled)
        self._last_dt, self._last_iterations = dt, iterations

    def _iterations(self, settings: Settings) -> int:
        if not (self.joints.constraints or self.bodies.plan.iterations):
            return settings.effort.iterations
        chains = self.joints.iterations(self.bodies.state["mass"]) if self.joints.constraints else 0
        return max(settings.effort.iterations, self.bodies.plan.iterations, chains)

    def _dormant(self) -> Ids:
        """What sleeps or is static, by rising id. While that is the same, so is the array."""
        owners, state, sleepers = self.owners(), self.bodies.state, self.bodies.sleepers
        if self._still[0] is not owners or self._still[1].tobytes() != sleepers.tobytes():
            scenery = np.array(list(self.scenery.values()), np.int64)
            still = np.concatenate([sleepers, state["entity"][state["static"]], scenery])
            self._still = owners, sleepers, np.sort(still)
        return self._still[2]

    def _refit(self, changed: set[int], *, force: bool = False) -> None:
        bodies, wanted, stale = self.bodies, {}, []
        for entity in sorted(changed):
            try:
                spec = self.spec(entity)
                if spec:
                    spec = self._carried.spec(entity, spec)
                    if self._table.find(entity, Expired):  # it stays, for a contact to ask about
                        spec = spec._replace(mass=0, moves=False, sensor=True, hits=())
                    self.layers.filter(spec.layer, spec.hits)  # it may be one layer too many
            except TickworkError as error:
                raise blame(error, entity) from None
            rigid = bodies.rigid_bodies.get(entity)
            if rigid and (force or rigid.spec != spec):
                stale.append(entity)
            if spec and (force or not rigid or rigid.spec != spec):
                wanted[entity] = spec
        if not wanted.keys().isdisjoint(stale):
            bodies.earlier = bodies.exact()
        for entity in stale:
            self.joints.release(entity)
            bodies.remove(entity)
        if wanted:
            bodies.add(wanted)
        bodies.earlier = bodies.earlier[:0]
        changed.clear()

    def spec(self, entity: int) -> BodySpec | None:
        """The spec of an entity's rigid body. It fills in the default shape and the companions."""
        table = self._table
        types = table.archetype_of(entity).types
        if Body not in types or Position not in types or not table.alive(entity):
            return None
        body: Body = table.fetch(entity, Body)
        if body.shape is None:
            body.shape = default_shape(table.find(entity, Sprite), self._asset_store)
        if body.mass and not types >= _COMPANIONS:
            table.add(entity, {type(c): c for c in body._companions() if type(c) not in types})
        moves = bool(body.mass) or Velocity in types or entity in self.guided
        spec = BodySpec.of(table.rows[entity], body, table.find(entity, AxisLock), moves=moves)
        if Platformer in types:  # its legs do the gripping, and friction would hold it to walls
            spec = spec._replace(friction=0, elasticity=0, locks=(*spec.locks[:2], True))
        if body.mass or Inertia in types:
            area, reach = outlines.area(spec.shape), outlines.reach(spec.shape, spec.origin)
            table.data(Inertia)[spec.row] = spec.mass, spec.moment, area, *spec.origin, reach
        return spec

    def _configure(self, settings: Settings) -> None:
        space, old = self.space, self.settings
        if old is None or old.gravity != settings.gravity:
            self.bodies.wake_all()  # pymunk would wake only every other group
            space.gravity = settings.gravity
            # Without gravity a slow drift is real, and must not be taken for rest.
            space.idle_speed_threshold = min(1, max(map(abs, settings.gravity)) / 50) or 1e-9
        space.collision_slop = settings.effort.slop
        space.sleep_time_threshold = 0.5 if settings.sleep else float("inf")
        if not settings.sleep:
            self.bodies.wake_all()
        if old is None or old.enclosure != settings.enclosure:
            self._enclose(settings.enclosure)
        self._seam_checks.revoke_all()
        self.settings = settings

    def _enclose(self, enclosure: Enclosure | None) -> None:
        self.bodies.note_static(self._walls, present=False)
        for shape in self._walls:
            assert shape.body is not None
            self.space.remove(shape, shape.body)
        self._walls = []
        self.scenery = {handle: owner for handle, owner in self.scenery.items() if owner > 0}
        if enclosure is None:
            return
        for side in enclosure.sides:
            body, wall = build_wall(enclosure, side)
            self.space.add(body, wall)
            self._walls.append(wall)
            self.scenery[body.id] = WALLS[side]
        self.bodies.note_static(self._walls, present=True)
