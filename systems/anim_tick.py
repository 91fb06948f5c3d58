"""AnimTick: what changes with time but is not motion."""

from tickwork.clock.time import Time
from tickwork.components import Attached, Cutscene, Position
from tickwork.content.animation_table import AnimationTable
from tickwork.content.frame_table import FrameTable
from tickwork.ecs.events import Events
from tickwork.ecs.schedule import Stage
from tickwork.ecs.table import Table
from tickwork.kernels import Kernels
from tickwork.render.camera import Camera, settle
from tickwork.render.particles import Particles
from tickwork.systems.actors.facing import show_directions
from tickwork.systems.actors.selected import aim_camera
from tickwork.systems.animation.playback import animate
from tickwork.systems.attachments.following import follow_parents
from tickwork.systems.camera.tracking import track
from tickwork.systems.fades.fader import Fader
from tickwork.systems.particles.emitting import emit_particles
from tickwork.systems.story.boxes import work_boxes
from tickwork.systems.story.stagehand import Stagehand


class AnimTick(Stage):
    """Advances animations, particles, fades, boxes and cutscenes, then moves the camera."""

    def process(
        self,
        table: Table,
        events: Events,
        time: Time,
        camera: Camera,
        runs: AnimationTable,
        kernels: Kernels,
        particles: Particles,
        frame_table: FrameTable,
        fader: Fader,
        hand: Stagehand,
    ) -> None:
        """Run one tick."""
        animate(table, events, time.dt, runs, kernels)
        show_directions(table, runs.asset_store)
        emit_particles(table, particles, frame_table, time.dt)
        dt = time.dt  # a fade may change it
        if fader.run(table, events, dt, time.real_dt) & {Position, Attached}:
            follow_parents(table)  # or children would trail by a tick
        aim_camera(table, camera)
        work_boxes(table, hand)
        if table.select(Cutscene).count:
            from tickwork.systems.story.cutscenes import play_cutscenes  # most games have none

            play_cutscenes(table, hand)
        track(table, camera, dt)
        settle(camera, time.real_dt)
