"""The components by which heroes, weapons and foes hurt each other."""

from tickwork import Packed


class Foe(Packed):
    breed: int = 0
    pace: float = 0  # pixels a second


class Health(Packed):
    """Of a foe or an urn."""

    points: float = 1
    weight: float = 1  # which divides a push
    push_x: float = 0  # pixels a second
    push_y: float = 0


class Harm(Packed):
    """Hurts whatever has `Health` in its entity's hit box, and pushes it away."""

    rate: float = 0  # points a second
    push: float = 0  # pixels a second squared


class Hazard:
    """Takes a heart from a hero in its entity's hit box."""
