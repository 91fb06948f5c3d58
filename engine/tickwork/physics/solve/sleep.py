"""Putting loaded bodies back to sleep, or a heap would shuffle and report touches as it woke.

A sleeper stays asleep unless something has changed that would have woken it without the load.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from tickwork.components import AxisLock, Body, Position, Terrain, Tilemap, Velocity
from tickwork.core.arrays import Floats
from tickwork.ecs.pool import Ids, Rows
from tickwork.ecs.table import Table
from tickwork.physics import outlines
from tickwork.physics.joints.joints import Key
from tickwork.physics.joints.kinds import KINDS, joints_in
from tickwork.physics.settings import Settings
from tickwork.physics.solve.saved import EXACT, SavedBodies
from tickwork.physics.solve.simulation import Simulation
from tickwork.physics.solve.touches import Pairs, Touches

_SOLIDS = Body, Tilemap, Terrain
_POSE = np.array([3, 0, 1])


class Baseline(NamedTuple):
    """A room as its sleepers last knew it. Later changes are marked, or differ from this."""

    settings: Settings | None
    entities: Ids
    poses: Floats
    """The Position and Velocity of each, in the order of a body's motion."""
    ends: dict[Key, list[int]]
    marks: dict[type, set[int]]
    """The marks that a load left, set aside until the space is built."""

    @staticmethod
    def of(simulation: Simulation) -> "Baseline":
        """As of a simulation's last sync."""
        state, sites = simulation.bodies.state, simulation.ground.sites
        ground = np.array([(0, *site.origin, 0, 0, 0) for site in sites.values()]).reshape(-1, 6)
        return Baseline(
            simulation.settings,
            np.concatenate([state["entity"], np.array([e for e, _ in sites], np.int64)]),
            np.concatenate([state["seen"], ground]),
            {key: built.entities for key, built in simulation.joints.constraints.items()},
            {},
        )

    @staticmethod
    def at_load(table: Table, settings: Settings) -> "Baseline":
        """As a room has just been loaded."""
        rows = np.concatenate([table.select(cls, Position).rows for cls in _SOLIDS])
        ends = {
            (entity, kind): _ends(table, (entity, kind))
            for kind in KINDS
            for entity in table.select(kind).ids.tolist()
        }
        marks = {cls: set(table.changed[cls]) for cls in (*_SOLIDS, *KINDS)}
        for cls in marks:
            table.changed[cls].clear()
        return Baseline(settings, table.pool.entity[rows], _poses(table, rows), ends, marks)


def undisturbed(
    sleepers: list[int], table: Table, settings: Settings, then: Baseline, touching: Pairs
) -> list[int]:
    """The sleepers that nothing has been done to since `then`, nor to what holds them."""
    old = then.settings
    if not (old and settings.sleep):
        return []
    if (old.gravity, old.enclosure) != (settings.gravity, settings.enclosure):
        return []
    changed = _moved(table, then).union(*(table.changed[cls] for cls in (*_SOLIDS, AxisLock)))
    woken = changed | _covered(table, sleepers, changed)
    if changed:
        hit = np.isin(touching["a"], list(changed)) | np.isin(touching["b"], list(changed))
        for a, b, point in touching[hit][["a", "b", "point"]].tolist():
            # A sensor holds nothing up, but one that sleeps would not notice what it touched go.
            woken.update(each for each in (a, b) if not np.isnan(point[0]) or _senses(table, each))
    for key, ends in then.ends.items():
        if key[0] in table.changed[key[1]] or not table.alive(key[0]) or changed.intersection(ends):
            woken.update(ends)
    for kind in KINDS:
        for entity in table.changed[kind]:
            woken.update(_ends(table, (entity, kind)))
    return [entity for entity in sleepers if entity not in woken]


def _senses(table: Table, entity: int) -> bool:
    return (
        entity > 0
        and table.alive(entity)
        and bool((body := table.find(entity, Body)) and body.sensor)
    )


def _ends(table: Table, key: Key) -> list[int]:
    joint = table.find(*key) if table.alive(key[0]) else None
    return [end for end in (joint.a, joint.b) if isinstance(end, int)] if joint else []


def _poses(table: Table, rows: Rows) -> Floats:
    places, speeds = (table.pool.column(cls).floats[rows] for cls in (Position, Velocity))
    places[~table.within(table.select(Body), rows), 3] = 0  # ground does not turn
    speeds[~table.within(table.select(Body, Velocity), rows)] = 0
    return np.hstack([places[:, _POSE], speeds])


def _moved(table: Table, then: Baseline) -> set[int]:
    """Those that have been moved or launched, or are gone."""
    rows = table.rows_of(then.entities.tolist())
    same = table.within(table.select(Position), rows)
    same[same] = (_poses(table, rows[same]) == then.poses[same]).all(axis=1)
    return set(then.entities[~same].tolist())


def _covered(table: Table, sleepers: list[int], changed: set[int]) -> set[int]:
    """The sleepers whose middles may be inside an immovable body that is new or has changed."""
    found: set[int] = set()
    for entity in filter(table.alive, changed):
        body, place = table.find(entity, Body), table.find(entity, Position)
        if body and place and not (body.mass or body.sensor):
            x, y = table.pool.column(Position).floats[table.rows_of(sleepers), :2].T
            reach = outlines.reach(body.shape) if body.shape else np.inf
            found.update(np.compress(np.hypot(x - place.x, y - place.y) < reach, sleepers).tolist())
    return found


def resume_sleep(simulation: Simulation, table: Table, saved: SavedBodies, touching: Pairs) -> None:
    """Call once the space is primed. What touches or is jointed sleeps and wakes as one."""
    bodies, sleepers = simulation.bodies, np.frombuffer(saved.sleepers, "<i8")
    then, now = (
        {record["entity"]: record.tobytes() for record in each[np.isin(each["entity"], sleepers)]}
        for each in (np.frombuffer(saved.records, EXACT), bodies.exact())
    )
    ready = {int(entity) for entity, record in now.items() if then.get(entity) == record}
    found = Touches(last=simulation.touching_now(passing=True)).touching
    # What bore a load on either side of the save must be there on the other.
    for one, other in (touching, found), (found, touching):
        for pair in _supports(one[one["impulse"] > 0], sleepers) - _supports(other, sleepers):
            ready.difference_update(pair)
    links = [
        pairs[~np.isnan(pairs["point"][:, 0])][["a", "b"]].tolist() for pairs in (touching, found)
    ]
    links.append([(j.a, j.b) for _, j in joints_in(table) if isinstance(j.b, int)])
    movable = {entity for entity, rigid in bodies.rigid_bodies.items() if rigid.spec.dynamic}
    asleep = []
    for island in _islands(sorted(ready & movable), links, movable):
        if ready.issuperset(island):
            first, *rest = (bodies.rigid_bodies[entity].body for entity in island)
            first.sleep()
            for body in rest:
                body.sleep_with_group(first)
            asleep += island
    bodies.sleepers = np.array(asleep, np.int64)


def _islands(
    starts: list[int], links: Iterable[list[tuple[int, int]]], movable: set[int]
) -> Iterator[list[int]]:
    """The groups of movable bodies that are linked to some of them."""
    neighbours: defaultdict[int, list[int]] = defaultdict(list)
    for pairs in links:
        for a, b in pairs:
            if a in movable and b in movable:
                neighbours[a].append(b)
                neighbours[b].append(a)
    seen: set[int] = set()
    for start in starts:
        if start not in seen:
            found = [start]
            for member in found:
                found += neighbours.pop(member, ())
            seen.update(found)
            yield sorted(set(found))


def _supports(pairs: Pairs, sleepers: Ids) -> set[tuple[int, int]]:
    """The pairs of a sleeper and something else."""
    mixed = np.isin(pairs["a"], sleepers) != np.isin(pairs["b"], sleepers)
    return set(pairs[mixed][["a", "b"]].tolist())
