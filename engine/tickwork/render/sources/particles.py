"""Particles as a batch of sprites."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Group, Position, ShownIn, Sprite
from tickwork.components.graphics.groups import FAR
from tickwork.components.graphics.viewport import hidden_from
from tickwork.components.sprite import ADD
from tickwork.content.frame_table import FrameTable
from tickwork.ecs.pool import Records
from tickwork.kernels import Kernels
from tickwork.kernels.layout import RANK_BITS
from tickwork.kernels.particle_layout import LEAST_DRAG, STEPS
from tickwork.render.backend import Pass
from tickwork.render.batch import Batch
from tickwork.render.grouping import LAST_PART
from tickwork.render.particles import Particles
from tickwork.render.scene import Layer, Scene, Shown, Source

_FIRST_ID = 1 << 62 - RANK_BITS
"""Particles are ranked as if they were entities from here on, which no real one reaches."""

Floats = NDArray[np.floating[Any]]


class LiveParticles(Source):
    """Each room's `Particles`."""

    def __init__(self, scene: Scene, kernels: Kernels) -> None:
        self._frame_table, self._kernels = scene.frame_table, kernels

    def overlays(self, room: Shown) -> bool:
        """Particles may outlive the overlay's last entity."""
        store: Particles | None = room.resources.get(Particles)
        return store is not None and store.overlaid

    def add(self, layer: Layer, out: Pass) -> None:
        """Add one batch of those that are alive."""
        store: Particles | None = layer.resources.get(Particles)
        if store is None or not store.count:
            return
        if layer.overlay and not store.overlaid:
            return
        particles = store.living()
        here = particles["overlay"] == layer.overlay
        if layer.name and ShownIn in layer.table.pool.columns:
            here &= ~hidden_from(layer.name, particles["views"])
        if not here.all():
            particles = particles.compress(here)
        if len(particles):
            age = np.maximum(store.now - layer.behind * store.dt - particles["born"], 0)
            positions, sprites = self._records(particles, age)
            ids = _FIRST_ID + particles["serial"] % _FIRST_ID
            batch = Batch(positions, sprites, ids, np.arange(len(ids)), slice(None))
            if store.placed and (clipped := particles["clipped"]).any():
                batch.clip = np.where(clipped, particles["clip"].T, [[-FAR], [-FAR], [FAR], [FAR]])
            if Group in layer.table.pool.columns and particles["group"].any():
                _follow_groups(layer, particles, batch)
            if store.placed:
                positions["x"] += particles["drift"][:, 0] * np.float64(layer.travel[0])
                positions["y"] += particles["drift"][:, 1] * np.float64(layer.travel[1])
            out.batches.append(batch)

    def _records(self, particles: Records, age: Floats) -> tuple[Records, Records]:
        frames, image = self._frame_table, particles["image"]
        if not frames.count.take(image).all():
            frames.load(image, particles["serial"])  # found at birth, so it cannot fail
        drag = np.maximum(particles["drag"], LEAST_DRAG, dtype=np.float64)
        coast = -np.expm1(-drag * age) / drag
        if not (compiled := self._kernels.compiled):
            fall = (age - coast) / drag
            return _positions(particles, coast, fall), _sprites(particles, age, frames)
        made = np.zeros(len(age), Position._dtype), np.zeros(len(age), Sprite._dtype)
        compiled.show_particles(particles, age, coast, frames.count, frames.longest, *made)
        return made


def _follow_groups(layer: Layer, particles: Records, batch: Batch) -> None:
    """Draw each with its emitter, or when that is gone, in front of the rest of its group."""
    alone = particles["group"] == 0
    scale, alpha = (np.where(alone, 1.0, particles[name]) for name in ("scale", "alpha"))
    if grouping := layer.grouping:
        groups = grouping.groups
        own = groups.find(particles["emitter"])
        nodes = np.where(own < 0, groups.find(particles["group"]), own)
        if (inside := nodes >= 0).any():
            grouping.restyle(batch, nodes)
            styles = groups.styles.take(nodes)
            ranks = np.where(own < 0, groups.ends[nodes], styles["rank"])
            batch.inner = np.where(inside, ranks << RANK_BITS | LAST_PART, 0)
            scale[inside], alpha[inside] = styles["scale"][inside], 1
    batch.sprites["scale"] *= scale
    batch.sprites["alpha"] *= alpha
    for name in "xy":
        batch.positions[name] += (batch.positions[name] - particles[name]) * (scale - 1)


def _positions(particles: Records, coast: Floats, fall: Floats) -> Records:
    """The exact solution for constant gravity and drag in proportion to speed."""
    positions = np.zeros(len(coast), Position._dtype)
    velocity, gravity = particles["velocity"], particles["gravity"]
    for axis, name in enumerate("xy"):
        positions[name] = particles[name] + velocity[:, axis] * coast + gravity[:, axis] * fall
    positions["z"] = particles["z"]
    return positions


def _sprites(particles: Records, age: Floats, frame_table: FrameTable) -> Records:
    step = np.minimum((age / particles["life"] * STEPS + 1e-6).astype(np.int32), STEPS - 1)
    sprites = np.zeros(len(age), Sprite._dtype)
    sprites["image"] = image = np.ascontiguousarray(particles["image"])
    sprites["frame"] = step * frame_table.count.take(image) // STEPS
    size = _along(particles["size"][:, :, None], step)[:, 0]
    sprites["scale"] = size / frame_table.longest.take(image)
    colour = _along(particles["colour"].reshape(len(age), -1, 4), step)
    sprites["tint"], sprites["alpha"] = colour[:, :3], colour[:, 3] / 255
    sprites["blend"] = particles["additive"] * ADD
    sprites["anchor"], sprites["stretch"], sprites["visible"] = 0.5, 1, True
    return sprites


def _along(ramps: NDArray[Any], step: NDArray[Any]) -> Floats:
    """Each ramp's value at a step, rounded. A ramp is its count of stops, then the stops."""
    count, width, channels = ramps.shape
    stops = np.ascontiguousarray(ramps).reshape(-1, channels)
    last = stops[::width, 0].astype(np.int32) - 1
    place = step * last
    passed = place // (STEPS - 1)
    part = (place - passed * (STEPS - 1)).astype(np.float32) / (STEPS - 1)
    at = np.arange(1, count * width, width) + passed
    before = stops.take(at, axis=0).astype(np.float32)
    after = stops.take(at + (passed < last), axis=0)
    value: Floats = np.floor(before + (after - before) * part[:, None] + 0.5)
    return value
