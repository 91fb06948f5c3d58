"""Where a scroll's bar is, and what dragging it does. Points are from the scroll's top left."""

from tickwork.core.checks import Area, Point
from tickwork.systems.ui.node import Node


def thumb(node: Node) -> tuple[Area, Area]:
    """The track and the thumb."""
    (left, top, width, height), axis = node.inner, not node.across
    thick = max(2, round(0.3 * node.style.em))
    track = (
        [left + width - thick, top, thick, height]
        if axis
        else [left, top + height - thick, width, thick]
    )
    room, grip = track[axis + 2], list(track)
    grip[axis + 2] = min(max(round(room * room / (room + node.travel)), node.style.em), room)
    grip[axis] += round((room - grip[axis + 2]) * sum(node.scrolled) / node.travel)
    return (track[0], track[1], track[2], track[3]), (grip[0], grip[1], grip[2], grip[3])


def grip_at(node: Node, point: Point) -> float | None:
    """How far along the thumb a press takes hold of it; None if the press is not on the bar."""
    if not node.travel:
        return None
    (track, grip), axis = thumb(node), not node.across
    if point[not axis] < track[not axis] + track[3 - axis] - node.bar:
        return None
    along = point[axis] - grip[axis]
    return float(along if 0 <= along < grip[axis + 2] else grip[axis + 2] / 2)


def dragged_to(node: Node, point: Point, along: float) -> int:
    """How far it scrolls when that part of the thumb is brought to a point."""
    (track, grip), axis = thumb(node), not node.across
    share = (point[axis] - along - track[axis]) / max(track[axis + 2] - grip[axis + 2], 1)
    return round(min(max(share, 0), 1) * node.travel)
