"""The rule for Emitter."""

import numpy as np

from tickwork.clock.time import Step
from tickwork.components import (
    ClipRect,
    Emitter,
    Killed,
    Overlay,
    Parallax,
    Position,
    Sprite,
    Velocity,
)
from tickwork.components.attachments.hierarchy import having, hierarchy
from tickwork.components.graphics.groups import Groups, clips, drifts, groups
from tickwork.components.graphics.viewport import views_by_row
from tickwork.content.frame_table import FrameTable
from tickwork.core.arrays import Floats, all_of, any_of, find
from tickwork.core.errors import BadValue
from tickwork.ecs.interning import code_of
from tickwork.ecs.pool import Ids, Records, Rows
from tickwork.ecs.table import Table
from tickwork.kernels.particle_layout import PARTICLE
from tickwork.render.particles import MOST, Particles

_DISC = "disc 64x64 #ffffffff"
_NUMBERS = "rate", "speed", "angle", "life", "radius", "offset", "inherit", "gravity", "drag"
_GOLDEN = (5**0.5 - 1) / 2


def emit_particles(table: Table, particles: Particles, frame_table: FrameTable, step: Step) -> None:
    """Age the particles, and add those that are due."""
    if particles.count or table.present((Emitter,)):  # so the clock starts with the first emitter
        particles.advance(step.dt)
    if (live := table.select(Emitter, Position)).count or len(particles.emitters):
        _emit(table, live.ordered, particles, frame_table, step.dt)
        particles.emitters = live.ids
        particles.places = hierarchy(table, Emitter).positions(live.ordered)
        particles.teleports.forget(table)
    # A last burst is still given off, so that a thing can explode as it is killed.
    if table.dying and (killed := table.select(Emitter, Position, Killed)).count:
        _emit(table, killed.ordered, particles, frame_table, 0)


def _emit(
    table: Table, rows: Rows, particles: Particles, frame_table: FrameTable, dt: float
) -> None:
    data, ids = table.data(Emitter), table.pool.entity.take(rows)
    rate, bursts = data["rate"][rows], np.maximum(data["burst"][rows], 0)
    # Counting on the clock needs no remainder to be kept; the phase keeps emitters out of step.
    phase, now = (ids * _GOLDEN) % 1, particles.now
    # Of a long tick, only the end has particles that are still alive. More would crowd them out.
    lives = data["life"][rows]
    span = np.fmin(dt, np.maximum(lives[:, 0], lives[:, 1]))
    with np.errstate(invalid="ignore"):
        flow = np.floor(rate * now + phase) - np.floor(rate * (now - span) + phase)
    counts = bursts + np.maximum(flow, 0)
    due = counts.nonzero()[0]
    if not len(due):
        return
    rows, ids, counts, bursts = rows[due], ids[due], counts[due], bursts[due]
    family = hierarchy(table, Emitter)
    emitters, places = data.take(rows), family.positions(rows)
    _check(ids, "Emitter", emitters, _NUMBERS, 1e6)
    _check(ids, "Position", places, ("x", "y", "z", "angle"), 1e300)
    signs = np.where(family.flips(rows, having(table, Sprite, rows)), -1.0, 1.0)
    moving = _velocities(table, family.roots(rows), ids)
    image = np.where(emitters["image"], emitters["image"], code_of(_DISC))
    frame_table.refresh()
    if not all_of(frame_table.count.take(image)):
        frame_table.load(image, ids)
    data["burst"][rows] -= bursts

    kinds = np.zeros(len(rows), PARTICLE)
    for name in ("x", "y", "z"):
        kinds[name] = places[name]
    for name in ("gravity", "drag", "size", "colour", "additive"):
        kinds[name] = emitters[name]
    kinds["image"] = image
    kinds["overlay"] = having(table, Overlay, rows)
    if found := groups(table):
        _join_groups(table, found, rows, emitters, kinds)
    if table.present((Parallax, ClipRect)) or table.dying:
        _take_placing(table, found, rows, kinds)
    if (views := views_by_row(table)) is not None:
        kinds["views"] = views.take(rows)
    # When too many are due, each emitter gets its share.
    counts = np.ceil(counts * min(1, MOST / counts.sum())).astype(np.intp)
    owner = np.arange(len(rows)).repeat(counts)[:MOST]
    flowing = np.arange(len(owner)) >= (counts.cumsum() - counts + bursts).take(owner)

    newborn, random = kinds.take(owner), particles.random.random((6, len(owner)))
    speed, angle, newborn["life"] = (
        (ends := emitters[name].take(owner, axis=0))[:, 0] + (ends[:, 1] - ends[:, 0]) * chance
        for name, chance in zip(("speed", "angle", "life"), random, strict=False)
    )
    if any_of(signs < 0):
        across, down = signs.take(owner, axis=0).T
        angle = np.where(across < 0, 180 - angle, angle) * down
    # A flow is spread over the tick, each from where the entity then was, or it would be beads.
    early, turn = span[due].take(owner) * random[5] * flowing, places["angle"].take(owner)
    newborn["born"] = now - early
    if any_of(rates := _rates(table, rows, places, moving, particles, dt)):
        back = rates.take(owner, axis=1) * early
        newborn["x"] -= back[0]
        newborn["y"] -= back[1]
        turn = turn - back[2]
    if any_of(emitters["offset"]):
        (x, y), radians = (emitters["offset"] * signs).take(owner, axis=0).T, np.radians(turn)
        newborn["x"] += x * np.cos(radians) - y * np.sin(radians)
        newborn["y"] += x * np.sin(radians) + y * np.cos(radians)
    angle = np.radians(angle + turn)
    newborn["velocity"] = (speed * np.array([np.cos(angle), np.sin(angle)])).T
    if any_of(emitters["radius"]):
        reach, bearing = emitters["radius"].take(owner) * np.sqrt(random[3]), 2 * np.pi * random[4]
        newborn["x"] += reach * np.cos(bearing)
        newborn["y"] += reach * np.sin(bearing)
    if moving is not None and any_of(emitters["inherit"]):
        newborn["velocity"] += (moving * emitters["inherit"][:, None]).take(owner, axis=0)
    particles.add(newborn)


def _join_groups(
    table: Table, found: Groups, rows: Rows, emitters: Records, kinds: Records
) -> None:
    """Tell the particles of emitters in groups whose they are, and scale where they start."""
    nodes = found.nodes(rows)
    styles, at = found.styles.take(nodes), (nodes >= 0).nonzero()[0]
    emitters["offset"] *= styles["scale"][:, None]
    emitters["radius"] *= styles["scale"]
    kinds["overlay"] |= styles["overlay"]
    styles, nodes = styles[at], nodes[at]
    kinds["emitter"][at], kinds["group"][at] = found.ids[nodes], found.ids[found.nearest()[nodes]]
    kinds["scale"][at], kinds["alpha"][at] = styles["scale"], styles["alpha"] * styles["visible"]
    kinds["z"][at] = np.where(
        found.placed[found.tops[nodes]], table.data(Position)["z"][styles["top"]], 0
    )


def _take_placing(table: Table, found: Groups | None, rows: Rows, kinds: Records) -> None:
    """Give particles their emitters' `Parallax`, and any `ClipRect` that no group will apply."""
    if found:
        kinds["drift"] = found.styles["drift"].take(found.nodes(rows), axis=0)
    if len(at := having(table, Parallax, rows).nonzero()[0]):
        kinds["drift"][at] = drifts(table, rows[at])
    if len(at := (having(table, ClipRect, rows) & (kinds["group"] == 0)).nonzero()[0]):
        kinds["clip"][at], kinds["clipped"][at] = clips(table, rows[at]).T.clip(0, 0x7FFF), True


def _rates(
    table: Table,
    rows: Rows,
    places: Records,
    moving: Floats | None,
    particles: Particles,
    dt: float,
) -> Floats:
    """How fast each one's x, y and angle have changed; for a new or jumped one, its velocity."""
    rates = np.zeros((3, len(rows)))
    if moving is not None:
        rates[:2] = moving.T
    at, known = find(particles.emitters, table.pool.entity.take(rows))
    known &= ~particles.teleports.among(table, rows, Emitter)
    if dt and any_of(known):
        now, before = places[known], particles.places.take(at[known])
        with np.errstate(invalid="ignore", over="ignore"):  # it may have been anywhere
            x, y, angle = (now[name] - before[name] for name in ("x", "y", "angle"))
            changes = np.array([x, y, (angle + 180) % 360 - 180]) / dt
        rates[:, known] = np.where(np.isfinite(changes), changes, 0)
    return rates


def _velocities(table: Table, roots: Rows, ids: Ids) -> Floats | None:
    """How fast each emitter moves, if any does."""
    if not len(at := having(table, Velocity, roots).nonzero()[0]):
        return None
    records, velocities = table.data(Velocity).take(roots[at]), np.zeros((len(roots), 2))
    _check(ids[at], "Velocity", records, ("x", "y"), 1e30)
    velocities[at, 0], velocities[at, 1] = records["x"], records["y"]
    return velocities


def _check(ids: Ids, owner: str, records: Records, names: tuple[str, ...], limit: float) -> None:
    """Columns take any number, so a wrong one is caught here, where its entity is known."""
    if all_of(np.abs(np.concatenate([records[name] for name in names], axis=None)) <= limit):
        return
    for name in names:
        if not all_of(sound := np.abs(records[name]) <= limit):
            at = (~sound).nonzero()[0][0]
            cause = f"{owner}.{name} is {records[name][at]}"
            raise BadValue(f"entity {ids[at]} cannot give off particles: {cause}")
