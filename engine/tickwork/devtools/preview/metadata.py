"""A map's or a sheet's contents as JSON data."""

import dataclasses
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from tickwork.content.formats.model import Layer, TileLayer
from tickwork.content.formats.sheet_file import SheetFile
from tickwork.core.sparse import SparseGrid, stored


def describe_sheet(file: SheetFile) -> dict[str, Any]:
    """Everything but the pixels."""
    frames = [
        {"name": name, "width": pixels.shape[1], "height": pixels.shape[0], "seconds": seconds}
        for pixels, name, seconds in zip(file.frames, file.names, file.seconds, strict=True)
    ]
    slices = {name: [key._asdict() for key in keys] for name, keys in file.slices.items()}
    parts = {"animations": file.animations, "slices": slices, "texts": file.texts}
    parts["pivots"] = file.pivots
    return {"frames": frames, **plain(parts), "files": plain(file.files)}


def plain(value: Any) -> Any:
    """Any part of a map. A tile layer lists only the tiles that it uses."""
    if dataclasses.is_dataclass(value):
        fields = {f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.repr}
        if isinstance(value, TileLayer):
            used = set(np.unique(stored(value.grid)).tolist())
            used.update(() if value.strokes is None else value.strokes["number"].tolist())
            fields["tiles"] = {n: value.tiles[n] for n in sorted(used) if n in value.tiles}
        if isinstance(value, Layer):
            fields = {"type": type(value).__name__.removesuffix("Layer").lower(), **fields}
        return plain(fields)
    if isinstance(value, SparseGrid):
        rows, columns = value.nonzero()
        cells = np.stack([columns, rows, value[rows, columns]], axis=1).tolist()
        return {"rows": len(value), "columns": value.shape[1], "column, row and number": cells}
    if isinstance(value, np.ndarray):
        names, rows = value.dtype.names, value.tolist()
        return [dict(zip(names, row, strict=True)) for row in rows] if names else rows
    if isinstance(value, Mapping):
        return {str(key): plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple | range):
        return [plain(each) for each in value]
    if isinstance(value, np.generic):
        return plain(value.item())
    if isinstance(value, Path) or (isinstance(value, float) and not math.isfinite(value)):
        return str(value)
    return value
