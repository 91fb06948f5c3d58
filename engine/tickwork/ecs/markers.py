"""The tags `Killed` and `Immortal`."""

from dataclasses import dataclass


@dataclass
class Killed:
    """Added by `world.kill`. The entity is passed over from then on, and Reap removes it."""


@dataclass
class Immortal:
    """Makes `world.kill` do nothing. `world.clear()` still removes the entity."""
