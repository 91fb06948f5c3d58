"""AnimTick: what changes with time but is not motion."""

from tickwork.clock.time import Time
from tickwork.components import Attached, Position
from tickwork.content.catalogue import Catalogue
from tickwork.content.runs import Runs
from tickwork.display.camera import Camera, settle
from tickwork.display.particles import Particles
from tickwork.ecs.events import Events
from tickwork.ecs.schedule import Stage
from tickwork.ecs.table import Table
from tickwork.kernels import Kernels
from tickwork.physics.solver import Solver
from tickwork.systems.animation import animate
from tickwork.systems.attachments import follow_parents
from tickwork.systems.fades import Fader
from tickwork.systems.particles import emit_particles
from tickwork.systems.tracking import track


class AnimTick(Stage):
    """Advances animations, particles and fades, then moves the camera."""

    def process(
        self,
        table: Table,
        events: Events,
        time: Time,
        camera: Camera,
        runs: Runs,
        kernels: Kernels,
        particles: Particles,
        catalogue: Catalogue,
        fader: Fader,
        solver: Solver,
    ) -> None:
        """Run one tick."""
        animate(table, events, time.dt, runs, kernels)
        emit_particles(table, particles, catalogue, time.dt)
        dt = time.dt  # a fade may change it
        if fader.run(table, events, dt, time.real_dt) & {Position, Attached}:
            follow_parents(table, solver.locks)  # or children would trail by a tick
        track(table, camera, dt)
        settle(camera, time.real_dt)
