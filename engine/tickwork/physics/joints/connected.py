"""Finding the entities that joints connect, so that they change room together."""

from collections import defaultdict

from tickwork.components import Body
from tickwork.ecs.table import Table
from tickwork.physics.joints.kinds import joints_in


def connected_entities(table: Table, entity: int) -> list[int]:
    """An entity, its joints, their other ends, and so on; it alone if any of that is tied down."""
    neighbours: defaultdict[int, list[int]] = defaultdict(list)
    tied_down = set()
    for owner, joint in joints_in(table):
        for end in joint.a, joint.b:
            if not isinstance(end, int):
                tied_down.add(owner)
            elif table.alive(end):
                neighbours[owner].append(end)
                neighbours[end].append(owner)
                if end != entity and (body := table.find(end, Body)) and not body.mass:
                    tied_down.add(end)
    found = [entity]
    for member in found:
        found += neighbours.pop(member, ())
    return sorted(set(found)) if tied_down.isdisjoint(found) else [entity]
