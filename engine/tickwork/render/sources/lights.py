"""A room's `Lighting` and its lights, as what a pass does after its batches."""

from typing import NamedTuple

import numpy as np

from tickwork.components import Light
from tickwork.components.values.colour import rgb
from tickwork.core.arrays import Floats
from tickwork.core.errors import BadValue
from tickwork.ecs.pool import Ids, Records, Rows
from tickwork.render.backend import Lights, Pass
from tickwork.render.lighting import Lighting, is_dim
from tickwork.render.scene import Layer, Source
from tickwork.render.sources.walls import walls_in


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


def _records(layer: Layer, rows: Rows) -> Records:
    """A copy of some rows' `Light`, scaled and dimmed by their groups."""
    lights = layer.table.data(Light).take(rows)
    if (styles := layer.styles(rows)) is not None:
        lights["radius"] *= styles["scale"]
        lights["offset"] *= styles["scale"][:, None]
        lights["intensity"] *= styles["alpha"] * styles["visible"]
    return lights


def lamps_in(layer: Layer) -> Lamps:
    """Every light in a room's world."""
    selection = layer.select(Light)
    rows, ids = selection.ordered, selection.ids
    p, light = layer.places(rows), _records(layer, rows)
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


class RoomLight(Source):
    """Gives the pass of a room's world its lights and its wash of colour."""

    def __init__(self) -> None:
        self._measured: tuple[bytes, Floats, Lamps] | None = None
        """The Light records, their offsets, and what does not change as the lights move."""

    def add(self, layer: Layer, out: Pass) -> None:
        """The overlay escapes both."""
        lighting: Lighting | None = layer.resources.get(Lighting)
        if layer.overlay or lighting is None:
            return
        if is_dim(lighting):
            out.lights = self._lights(layer, lighting)
        if lighting.overlay_alpha:
            colour = rgb("Lighting.overlay_colour", lighting.overlay_colour)
            out.wash = colour, lighting.overlay_alpha

    def _lights(self, layer: Layer, lighting: Lighting) -> Lights:
        colour = rgb("Lighting.ambient_colour", lighting.ambient_colour)
        red, green, blue = (round(level * lighting.ambient) for level in colour)
        rows = layer.select(Light).ordered
        records = _records(layer, rows)
        given = records.tobytes()
        if self._measured is None or self._measured[0] != given:
            self._measured = given, records["offset"].T.copy(), lamps_in(layer)
        _, offsets, lamps = self._measured
        # As rows of x and y, since it is the number of NumPy's calls that costs here.
        centres = layer.places(rows).view(np.float64).reshape(-1, 4).T[:2] + offsets
        if not np.isfinite(centres).all():
            lamps_in(layer)  # which names the entity
        walls = walls_in(layer) if len(rows) else []
        return Lights((red, green, blue), centres, lamps.radius, lamps.colour, lamps.power, walls)
