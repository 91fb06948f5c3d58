"""Converting LDtk entities to map objects."""

from dataclasses import replace

from tickwork.content.formats.ldtk.fields import fields
from tickwork.content.formats.ldtk.project import Json, Project, point, share, whole
from tickwork.content.formats.model import MapObject, Picture, TileKind
from tickwork.core import checks
from tickwork.core.checks import Point


def entity(project: Project, data: Json, spare_id: str, grid: int, offset: Point) -> MapObject:
    """One entity. Older files leave its size and pivot to its definition, and give it no id."""
    definition = project.definition("entities", data["defUid"])
    size = point("its size", [data.get(key, definition.get(key)) for key in ("width", "height")])
    pivot = point("its pivot", data.get("__pivot") or (definition["pivotX"], definition["pivotY"]))
    x, y = point("px", data["px"])
    picture = project.picture(data["__tile"]) if data.get("__tile") else None
    tile, tile_size = None, None
    if picture and min(size) > 0:
        picture, tile_size = _fitted(project, picture, definition, size, pivot)
        alpha = share("tileOpacity", definition.get("tileOpacity", 1))
        tile = replace(TileKind.of(picture), alpha=alpha)
    return MapObject(
        id=checks.text("iid", data.get("iid", spare_id)),
        kind=checks.text("__identifier", data["__identifier"]),
        shape="ellipse" if definition.get("renderMode") == "Ellipse" else "rectangle",
        x=x,
        y=y,
        width=size[0],
        height=size[1],
        anchor=pivot,
        tile=tile,
        tile_size=tile_size,
        properties=fields(project, data, grid, offset),
    )


def _fitted(
    project: Project, picture: Picture, definition: Json, box: Point, pivot: Point
) -> tuple[Picture, Point]:
    """The part of a tile that shows in an entity's box, and how large."""
    assert picture.area is not None
    left, top, width, height = picture.area
    mode = definition.get("tileRenderMode", "Stretch")
    ratios = box[0] / width, box[1] / height

    def cropped(w: int, h: int) -> Picture:
        x, y = left + round((width - w) * pivot[0]), top + round((height - h) * pivot[1])
        return replace(picture, area=(x, y, w, h))

    if mode == "FitInside":
        return picture, (width * min(ratios), height * min(ratios))
    if mode == "FullSizeUncropped":
        return picture, (width, height)
    if mode in ("FullSizeCropped", "Crop"):
        w, h = max(1, int(min(width, box[0]))), max(1, int(min(height, box[1])))
        return cropped(w, h), (w, h)
    if mode == "Cover":
        return cropped(*(max(1, round(side / max(ratios))) for side in box)), box
    if mode in ("Repeat", "NineSlice"):
        given = definition.get("nineSliceBorders") if mode == "NineSlice" else None
        up, right, down, start = (whole("a border", side, low=0) for side in given or [0] * 4)
        return replace(picture, borders=(start, up, right, down)), box
    if mode != "Stretch" and ratios != (1, 1):
        project.source.warn(f"the {mode} mode of an entity's tile (it is stretched instead)")
    return picture, box
