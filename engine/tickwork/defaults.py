"""The built-in plugins, and the order of their rules within the seven systems."""

from tickwork.app.game import Game
from tickwork.devtools.inspector import inspector_plugin
from tickwork.plugin.rules import Around, Places
from tickwork.systems import AnimTick, Calc, PhysicsSolve, Reap
from tickwork.systems.actors import actors
from tickwork.systems.animation import animation
from tickwork.systems.attachments import attachments
from tickwork.systems.audio import audio
from tickwork.systems.camera import camera
from tickwork.systems.dragging import dragging
from tickwork.systems.edges import edges
from tickwork.systems.fades import fades
from tickwork.systems.fast_time import fast_time
from tickwork.systems.fields import fields
from tickwork.systems.global_entities import global_entities
from tickwork.systems.light import light
from tickwork.systems.lines import lines
from tickwork.systems.maps import maps
from tickwork.systems.motion import motion
from tickwork.systems.navigation import navigation
from tickwork.systems.nine_slice import nine_slice
from tickwork.systems.particles import particles
from tickwork.systems.physics import physics
from tickwork.systems.platformer import platformer
from tickwork.systems.story import story
from tickwork.systems.sweeping import sweeping
from tickwork.systems.text import text
from tickwork.systems.timers import timers
from tickwork.systems.ui import widgets

PLUGINS = (
    actors,
    animation,
    attachments,
    audio,
    camera,
    dragging,
    edges,
    fades,
    fast_time,
    fields,
    global_entities,
    inspector_plugin,
    light,
    lines,
    maps,
    motion,
    navigation,
    nine_slice,
    particles,
    physics,
    platformer,
    story,
    sweeping,
    text,
    timers,
    widgets,
)

_STEP = Around(
    "step_in_parts",  # once, unless the tick rate is very low
    "send_platforms_ahead",
    "apply_fields",
    "drive_selected",
    "drive_chasers",
    Around(
        "sense_after_step",
        Around("carry_bodies", Around("control_platformers", "step_bodies")),
        "move",
    ),
)

_MOVEMENT = Around(
    "repeat_in_fast_time",  # once for each ordinary tick that this one stands for
    "place_children",  # which may be new, or whose parents the game may have moved
    Around(
        "sense_after_tick",
        Around("lead_platforms", "steer_selected", "walk", "chase"),  # the rest move later
        Around("guide_platforms", Around("carry_on_platforms", _STEP)),
        "face_velocities",
        "steer_selected",
        "walk",
        "chase",
        "meet_edges",
        "kill_resting",
    ),
    "follow_parents",  # last, so that a child is with a parent that has wrapped or stopped
    Around(
        "between_parts", "run_fades", "play_cutscenes", "count_lifetimes", "extend_trails_in_part"
    ),
    "expire_after_parts",
)

RULES: dict[type, Places] = {
    Calc: (
        "fill_options",
        "await_controls",
        "type_in_fields",
        "claim_for_boxes",
        "work_widgets",  # before the rest, which sees only the input that they leave
        "place_carets",
        "answer_options",
        "stretch_nine_slices",
        "drag_entities",  # which consumes a press that may become a drag
        "point_at_actors",  # early, while a box that this click will close is still open
        "walk_to_click",
        "advance_audio",
        "run_sounds",
        "count_timers",
        "count_lifetimes",
    ),
    PhysicsSolve: (
        "kill_expired",
        "check_finite",
        "stretch_nine_slices",
        "start_trails",
        "start_sweeps",
        _MOVEMENT,
    ),
    AnimTick: (
        "animate",
        "show_directions",
        "emit_particles",
        "run_fades",
        "aim_camera",
        "work_boxes",
        "play_cutscenes",
        "extend_trails",
        "move_camera",
        "arrange_widgets",
    ),
    Reap: (
        Around("remove_killed", "kill_orphans"),
        "place_children",  # for what later systems spawned or moved
        "settle_trails",
    ),
}

Game._defaults = PLUGINS, RULES
