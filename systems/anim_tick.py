"""AnimTick: what changes with time but is not motion."""

from tickwork.clock.time import Time
from tickwork.components import Attached, Cutscene, Position
from tickwork.content.catalogue import Catalogue
from tickwork.content.runs import Runs
from tickwork.display.camera import Camera, settle
from tickwork.display.particles import Particles
from tickwork.ecs.events import Events
from tickwork.ecs.schedule import Stage
from tickwork.ecs.table import Table
from tickwork.kernels import Kernels
from tickwork.systems.actors.facing import show_directions
from tickwork.systems.actors.selected import aim_camera
from tickwork.systems.animation import animate
from tickwork.systems.attachments import follow_parents
from tickwork.systems.boxes import work_boxes
from tickwork.systems.fades import Fader
from tickwork.systems.particles import emit_particles
from tickwork.systems.stagehand import Stagehand
from tickwork.systems.tracking import track


class AnimTick(Stage):
    """Advances animations, particles, fades, boxes and cutscenes, then moves the camera."""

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
        hand: Stagehand,
    ) -> None:
        """Run one tick."""
        animate(table, events, time.dt, runs, kernels)
        show_directions(table, runs.library)
        emit_particles(table, particles, catalogue, time.dt)
        dt = time.dt  # a fade may change it
        if fader.run(table, events, dt, time.real_dt) & {Position, Attached}:
            follow_parents(table)  # or children would trail by a tick
        aim_camera(table, camera)
        work_boxes(table, hand)
        if table.select(Cutscene).count:
            from tickwork.systems.cutscenes import play_cutscenes  # most games have none

            play_cutscenes(table, hand)
        track(table, camera, dt)
        settle(camera, time.real_dt)
