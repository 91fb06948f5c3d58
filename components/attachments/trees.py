"""Trees as arrays of each node's parent, worked on in NumPy passes that double their reach.

So a chain of 1,000 takes ten passes rather than 1,000.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import Floats
from tickwork.core.errors import BadValue
from tickwork.ecs.pool import Ids, Rows

Steps = list[tuple[Rows, Rows]]
"""For each pass: the nodes that have not reached their root, and the ancestor that each takes."""


def plan(parents: Rows, ids: Ids) -> Steps:
    """The passes for `combine`. A root's parent is -1, and `ids` name the nodes of a circle."""
    link, steps = parents.copy(), []
    nodes = (link >= 0).nonzero()[0]
    for _ in range(len(nodes).bit_length()):
        steps.append((nodes, above := link[nodes]))
        link[nodes] = beyond = link[above]
        if not len(nodes := nodes[beyond >= 0]):
            break
    if len(nodes):
        entity = ids[nodes].min()
        raise BadValue(f"entity {entity} is attached to itself, or to a circle of parents")
    return steps


def combine(operation: Callable[[Any, Any], Any], values: NDArray[Any], steps: Steps) -> None:
    """Combine each node's value with all its ancestors', in place, as `operation(above, own)`."""
    for nodes, above in steps:
        values[nodes] = operation(values.take(above, axis=0), values.take(nodes, axis=0))


def nearest(wanted: NDArray[np.bool_], steps: Steps) -> Rows:
    """For each node, itself or else its nearest ancestor among those wanted; -1 if none is."""
    found = np.where(wanted, np.arange(len(wanted)), -1)
    if wanted.any():
        combine(lambda above, own: np.where(own < 0, above, own), found, steps)
    return found


def depth_first(parents: Rows, keys: Floats) -> tuple[Rows, Rows]:
    """Numbers that rise through each tree: one for each node, and one that follows its subtree.

    Siblings go in order of key and then of node. Those with a key below 0 precede their parent.
    """
    count = len(parents)
    nodes, children = np.arange(count), (parents >= 0).nonzero()[0]
    # A walk has three stops at a node: entering it, the node itself, and leaving it. Between the
    # first and the last come its turns, which are itself and its children.
    above = np.concatenate([nodes, parents[children]])
    order = np.lexsort((np.concatenate([np.zeros(count), keys[children]]), above))
    above = above[order]
    starts = np.concatenate([count + nodes, children])[order]
    ends = np.concatenate([count + nodes, 2 * count + children])[order]
    first = np.concatenate([[True], above[1:] != above[:-1]])
    before = np.full(3 * count, -1)
    before[starts] = np.where(first, above, np.roll(ends, 1))
    before[2 * count + nodes] = ends[np.roll(first, -1)]
    stops = np.ones(3 * count, np.intp)
    combine(np.add, stops, plan(before, stops))
    return stops[count : 2 * count], stops[2 * count :]
