"""The custom fields of entities and levels."""

import re
from typing import Any

from tickwork.components.values.colour import RGBA
from tickwork.content.formats.ldtk.project import Json, Project, point
from tickwork.content.formats.model import Reference, Spot
from tickwork.core import checks
from tickwork.core.checks import Point


def fields(project: Project, owner: Json, grid: int, offset: Point = (0, 0)) -> Json:
    """An owner's fields by name. A point is the centre of its cell of the grid."""

    def convert(kind: str, value: Any) -> Any:
        if value is None:
            return None
        if kind.startswith("Array<"):
            return [convert(kind[6:-1], each) for each in value]
        match kind:
            case "Float":
                return float(checks.number("its value", value))
            case "Color":
                return colour(value)
            case "Point":
                column, row = point("its value", (value["cx"], value["cy"]))
                return Spot(offset[0] + (column + 0.5) * grid, offset[1] + (row + 0.5) * grid)
            case "EntityRef":
                return Reference(checks.text("entityIid", value["entityIid"]))
            case "Tile":
                return project.picture(value)
            case "FilePath":
                return project.path(value) if value else None
        if isinstance(value, list | dict):
            raise ValueError(f"a field of type {kind} cannot hold a {type(value).__name__}")
        return value

    found = {}
    for field in owner.get("fieldInstances") or ():
        name = checks.text("a field's name", field["__identifier"])
        with project.source.at(f"field {name!r}"):
            found[name] = convert(field["__type"], field["__value"])
    return found


def colour(text: str) -> RGBA:
    """From "#rrggbb"."""
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", text):
        raise ValueError(f"{text!r} is not a colour")
    red, green, blue = bytes.fromhex(text[1:])
    return red, green, blue, 255
