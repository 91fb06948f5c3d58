"""A room's physics settings, as plain data."""

from dataclasses import dataclass

from tickwork.ecs.checks import Area, Point


@dataclass(frozen=True)
class Enclosure:
    """The walls that `Physics.enclose` asked for."""

    area: Area
    sides: tuple[str, ...]
    friction: float
    elasticity: float


@dataclass(frozen=True)
class Settings:
    """Replaced whole at each change, so that one comparison tells the space to catch up."""

    gravity: Point = (0.0, 0.0)
    substeps: int = 2
    iterations: int = 10
    sleep: bool = True
    enclosure: Enclosure | None = None
