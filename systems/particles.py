"""The rule for Emitter."""

import numpy as np

from tickwork.components import Emitter, Killed, Overlay, Position
from tickwork.content.catalogue import Catalogue
from tickwork.display.particles import MOST, PARTICLE, Particles
from tickwork.ecs.errors import BadValue
from tickwork.ecs.interning import code_of
from tickwork.ecs.pool import Ids, Records, Rows
from tickwork.ecs.table import Table

_DISC = "disc 64x64 #ffffffff"
_GOLDEN = (5**0.5 - 1) / 2


def emit_particles(table: Table, particles: Particles, catalogue: Catalogue, dt: float) -> None:
    """Age the particles, and add those that are due."""
    particles.advance(dt)
    if (live := table.select(Emitter, Position)).count:
        _emit(table, live.ordered, particles, catalogue, dt)
    # A last burst is still given off, so that a thing can explode as it is killed.
    if table.dying and (killed := table.select(Emitter, Position, Killed)).count:
        _emit(table, killed.ordered, particles, catalogue, 0)


def _emit(table: Table, rows: Rows, particles: Particles, catalogue: Catalogue, dt: float) -> None:
    data, ids = table.data(Emitter), table.pool.entity.take(rows)
    rate, bursts = data["rate"][rows], data["burst"][rows].clip(0)
    # Counting on the clock needs no remainder to be kept; the phase keeps emitters out of step.
    phase, now = (ids * _GOLDEN) % 1, particles.now
    with np.errstate(invalid="ignore"):
        flow = np.floor(rate * now + phase) - np.floor(rate * (now - dt) + phase)
    counts = bursts + flow.clip(0)
    due = counts.nonzero()[0]
    if not len(due):
        return
    rows, ids, counts, bursts = rows[due], ids[due], counts[due], bursts[due]
    emitters, places = data.take(rows), table.data(Position).take(rows)
    _check(emitters, places, ids)
    image = np.where(emitters["image"], emitters["image"], code_of(_DISC))
    catalogue.refresh()
    if not catalogue.count.take(image).all():
        catalogue.load(image, ids)
    data["burst"][rows] -= bursts

    kinds = np.zeros(len(rows), PARTICLE)
    for name in ("x", "y", "z"):
        kinds[name] = places[name]
    for name in ("gravity", "drag", "size", "colour", "additive"):
        kinds[name] = emitters[name]
    kinds["image"] = image
    if table.select(Overlay).count or table.dying:
        for overlay in table.select(Overlay), table.select(Overlay, Killed):
            kinds["overlay"] |= table.within(overlay, rows)
    # When too many are due, each emitter gets its share.
    counts = np.ceil(counts * min(1, MOST / counts.sum())).astype(np.intp)
    owner = np.arange(len(rows)).repeat(counts)[:MOST]
    flowing = np.arange(len(owner)) >= (counts.cumsum() - counts + bursts).take(owner)

    newborn, random = kinds.take(owner), particles.random.random((6, len(owner)))
    speed, angle, newborn["life"] = (
        (ends := emitters[name].take(owner, axis=0))[:, 0] + (ends[:, 1] - ends[:, 0]) * chance
        for name, chance in zip(("speed", "angle", "life"), random, strict=False)
    )
    angle = np.radians(angle + places["angle"].take(owner))
    newborn["velocity"] = (speed * np.array([np.cos(angle), np.sin(angle)])).T
    if emitters["radius"].any():
        reach, bearing = emitters["radius"].take(owner) * np.sqrt(random[3]), 2 * np.pi * random[4]
        newborn["x"] += reach * np.cos(bearing)
        newborn["y"] += reach * np.sin(bearing)
    # A flow is spread over the tick, or a fast one would come out in rings.
    newborn["born"] = now - dt * random[5] * flowing
    particles.add(newborn)


def _check(emitters: Records, places: Records, ids: Ids) -> None:
    """Columns take any number, so a wrong one is caught here, where its entity is known."""
    numbers = "rate", "speed", "angle", "life", "radius", "gravity", "drag"
    for owner, records, names, limit in (
        ("Emitter", emitters, numbers, 1e6),
        ("Position", places, ("x", "y", "z", "angle"), 1e300),
    ):
        for name in names:
            if not (sound := np.abs(records[name]) <= limit).all():
                at = (~sound).nonzero()[0][0]
                cause = f"{owner}.{name} is {records[name][at]}"
                raise BadValue(f"entity {ids[at]} cannot give off particles: {cause}")
