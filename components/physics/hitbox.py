"""`Hitbox`: a shape for overlap queries, without the cost of a `Body`."""

import functools
from typing import ClassVar

from tickwork.components.values import shapes
from tickwork.components.values.shapes import Box, Circle, Polygon, Shape
from tickwork.core import checks
from tickwork.core.checks import Point
from tickwork.core.errors import BadType, BadValue
from tickwork.ecs.fields import Name, Pair
from tickwork.ecs.keywords import suggesting
from tickwork.ecs.packed import Checked

_SLICE = "slice "


def slice_of(form: str) -> str | None:
    """The slice that a `Hitbox.form` names, if it does."""
    return form.removeprefix(_SLICE) if form.startswith(_SLICE) else None


@functools.lru_cache(maxsize=256)
def polygon_of(form: str) -> Polygon:
    """The polygon that a `Hitbox.form` spells out."""
    word, *corners = form.split(" ")
    try:
        points = [(float(x), float(y)) for x, y in (corner.split(",") for corner in corners)]
    except ValueError:
        points = []
    if word != "polygon" or not points:
        raise BadValue(f"Hitbox.form cannot be {form!r}; set Hitbox.shape instead")
    return Polygon(points)


class Hitbox(Checked):
    """What `Physics.overlaps`, `at` and `within` test. It turns and flips with its entity."""

    # How `shape` is stored, so that a crowd's are plain columns.
    form: Name = Name("sprite")  # "sprite", "box", "circle", "polygon CORNERS" or "slice NAME"
    size: Pair = Pair((0, 0))  # of a box or a circle
    offset: Pair = Pair((0, 0))
    _internal: ClassVar[tuple[str, ...]] = ("form", "size", "offset")

    @suggesting
    def __init__(self, shape: Shape | None = None, *, slice: str | None = None) -> None:
        self.shape = shape
        if slice is not None:
            if shape is not None:
                raise BadType("a Hitbox takes either a shape or slice=")
            self.slice = slice

    @property
    def slice(self) -> str | None:
        """The Aseprite slice that it follows, in its own sprite or else in its parent's."""
        return slice_of(self.form)

    @slice.setter
    def slice(self, name: str | None) -> None:
        if name is not None:
            form = _SLICE + checks.text("Hitbox.slice", name)
            self.form, self.size, self.offset = form, (0, 0), (0, 0)
        elif self.slice is not None:
            self.shape = None

    @property
    def shape(self) -> Shape | None:
        """The outline, or None while it follows a slice or the sprite's box, disc or polygon."""
        if self.form == "sprite" or self.slice is not None:
            return None
        match self.form:
            case "box":
                return Box(*self.size, offset=self.offset)
            case "circle":
                return Circle(self.size[0] / 2, offset=self.offset)
        return Polygon(polygon_of(self.form).points, offset=self.offset)

    @shape.setter
    def shape(self, shape: Shape | None) -> None:
        self.form, self.size, self.offset = _stored(shape)

    def __repr__(self) -> str:
        given = f"shape={self.shape!r}" if self.slice is None else f"slice={self.slice!r}"
        return f"{type(self).__name__}({given})"


def _stored(value: Shape | None) -> tuple[str, Point, Point]:
    if value is None:
        return "sprite", (0, 0), (0, 0)
    shape = shapes.shape("Hitbox.shape", value)
    if isinstance(shape, Box):
        return "box", (shape.w, shape.h), shape.offset
    if isinstance(shape, Circle):
        return "circle", (2 * shape.r, 2 * shape.r), shape.offset
    return " ".join(["polygon", *(f"{x!r},{y!r}" for x, y in shape.points)]), (0, 0), shape.offset
