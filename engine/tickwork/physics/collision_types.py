"""pymunk's `collision_type` for each kind of shape, which decides what its touches cost in Python.

Apart from the usual 0, the numbers are far from any that a game would give to shapes of its own.
"""

_FIRST = 0x71C0_0000

DISC = 0
"""A solid disc of a `Body`."""
ONE_WAY = _FIRST + 1
"""A shape that only holds up what lands on it."""
GROUND = _FIRST + 2
"""A solid piece of ground, or a `Block` that has a neighbour."""
LONE = _FIRST + 3
"""A `Block` with no neighbour. Only the start of a disc's touch is looked at."""
POLYGON = _FIRST + 4
"""A part of a movable body that is no disc. The same goes for it."""
MENDED = _FIRST + 5
"""One of those that a disc has met in line with a side. All of a disc's touch is looked at."""
UNCHECKED = _FIRST + 6
"""A sensor or a wall of `enclose`, whose touches are never wrong."""
EXEMPT = {DISC: _FIRST + 7, POLYGON: _FIRST + 8}
"""What each becomes while it can meet no hidden face of the ground."""
