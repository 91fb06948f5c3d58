"""A room's lights, as arrays."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Light
from tickwork.core.arrays import Floats
from tickwork.core.errors import BadValue
from tickwork.ecs.pool import Ids
from tickwork.render.scene import Layer


class Lamps(NamedTuple):
    """Lights in the order of their entities, in world pixels."""

    entities: Ids
    x: Floats
    y: Floats
    radius: Floats
    colour: Floats
    """Red, green and blue to 255, dimmed by an intensity below 1: shape (n, 3)."""
    power: Floats
    """The intensity, or 1 if that is more."""


def lamps_in(layer: Layer) -> Lamps:
    """Every light in a room's world."""
    selection = layer.select(Light)
    rows, ids = selection.ordered, selection.ids
    p, light = layer.places(rows), layer.table.data(Light).take(rows)
    radius, intensity = light["radius"], light["intensity"]
    with np.errstate(invalid="ignore", over="ignore"):
        x, y = p["x"] + light["offset"][:, 0], p["y"] + light["offset"][:, 1]
        finite = np.isfinite(x + y + radius + intensity)
    if not finite.all():
        at = finite.argmin()
        raise BadValue(
            f"entity {ids[at]} cannot be drawn: its Light is at ({x[at]}, {y[at]}), with radius "
            f"{radius[at]} and intensity {intensity[at]}"
        )
    # Columns are written unchecked, and a flicker may well dip below nothing.
    colour = light["colour"] * np.minimum(np.maximum(intensity, 0), 1)[:, None]
    power = np.minimum(np.maximum(intensity, 1), 16)
    return Lamps(ids, x, y, np.minimum(np.maximum(radius, 0), 1e6), colour, power)


def falloff(squared: NDArray[Any], power: Floats | float) -> Floats:
    """A light's strength, given the square of the distance as a fraction of the radius."""
    left: Floats = np.maximum(1 - squared, 0)
    left *= left
    return left if np.all(power == 1) else 1 - (1 - left) ** power
