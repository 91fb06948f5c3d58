"""A tile layer's data, in any encoding, as an array of gids with their flags."""

import base64
import sys
from collections.abc import Iterator

import msgspec
import numpy as np
from numpy.typing import NDArray

from tickwork.content.formats.model import FLIP_X, FLIP_Y, TRANSPOSE, TURN_60, TURN_120
from tickwork.content.formats.tiled.markup import Node
from tickwork.content.formats.tiled.values import choice, whole
from tickwork.content.source import MOST_CELLS, Source
from tickwork.core.sparse import Cells, SparseGrid, like, stored

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

GID = 0x0FFFFFFF
"""The bits of a cell that are not flags."""
MIRRORED_X, MIRRORED_Y, DIAGONAL, HEXAGONAL = 1 << 31, 1 << 30, 1 << 29, 1 << 28
_SMALL, _THIN = 1 << 18, 16
"""A layer is sparse if it spans more cells than the first, and its chunks fill under 1/16."""


def cells(layer: Node, infinite: bool, source: Source) -> tuple[Cells, int, int]:
    """The cells by row and column, with the column and the row of the first."""
    if not (chunks := layer.get("chunks")):
        if infinite and not _has_data(layer):
            return np.zeros((1, 1), np.uint32), 0, 0
        width, height = whole(layer, "width", low=1), whole(layer, "height", low=1)
        source.claim(cells=width * height)
        return _block(layer, layer["data"], width, height, source), 0, 0
    boxes = [
        (whole(c, "x"), whole(c, "y"), whole(c, "width", low=1), whole(c, "height", low=1))
        for c in chunks
    ]
    left, top = min(box[0] for box in boxes), min(box[1] for box in boxes)
    width = max(x + w for x, _, w, _ in boxes) - left
    height = max(y + h for _, y, _, h in boxes) - top
    filled = sum(w * h for _, _, w, h in boxes)
    sparse = max(_SMALL, _THIN * filled) < width * height <= MOST_CELLS
    source.claim(cells=filled if sparse else max(width * height, filled))

    def blocks() -> Iterator[tuple[NDArray[np.uint32], int, int]]:
        for chunk, (x, y, w, h) in zip(chunks, boxes, strict=True):
            with source.at(f"the chunk at {x}, {y}"):
                yield _block(layer, chunk["data"], w, h, source), x - left, y - top

    if sparse:
        return _scattered(blocks(), width, height), left, top
    grid = np.zeros((height, width), np.uint32)
    for block, x, y in blocks():
        grid[y : y + len(block), x : x + block.shape[1]] = block
    return grid, left, top


def _scattered(
    blocks: Iterator[tuple[NDArray[np.uint32], int, int]], width: int, height: int
) -> SparseGrid:
    places, gids = [np.zeros(1, np.int64)], [np.zeros(1, np.uint32)]  # so that one is stored
    for block, x, y in blocks:
        rows, columns = block.nonzero()
        places.append((rows + y) * width + columns + x)
        gids.append(block[rows, columns])
    ordered, last = np.unique(np.concatenate(places)[::-1], return_index=True)
    return SparseGrid((height, width), ordered, np.concatenate(gids)[::-1][last])


def flips(grid: Cells, hexagonal: bool) -> Cells | None:
    """The cells' flags as the model's, or None if there are none."""
    if stored(grid).max() <= GID:
        return None
    meanings = (TURN_120, TURN_60) if hexagonal else (0, TRANSPOSE)
    table = [
        sum(bit for i, bit in enumerate((*meanings, FLIP_Y, FLIP_X)) if flags >> i & 1)
        for flags in range(16)
    ]
    return like(grid, np.array(table, np.uint8).take(stored(grid) >> 28))


def _has_data(layer: Node) -> bool:
    data = layer.get("data")
    return bool(data.strip() if isinstance(data, str) else data)


def _block(
    layer: Node, data: object, width: int, height: int, source: Source
) -> NDArray[np.uint32]:
    count = width * height
    if isinstance(data, str) and choice(layer, "encoding", "csv", "base64") == "base64":
        raw = _unpacked(layer, base64.b64decode(data), 4 * count, source)
        return np.frombuffer(raw, "<u4").reshape(height, width)
    try:
        if isinstance(data, str):
            data = data.strip().removesuffix(",")
            _expect(data.count(",") + bool(data), count, source)
            numbers = msgspec.json.decode(f"[{data}]", type=list[int])
        else:
            numbers = msgspec.convert(data, list[int], strict=False)
    except msgspec.MsgspecError as error:
        raise source.error(f"its cells should be whole numbers ({error})") from None
    _expect(len(numbers), count, source)
    grid = np.array(numbers, np.int64)
    if grid.min() < -(2**31) or grid.max() >= 2**32:  # some exporters write them signed
        raise source.error("a cell's number does not fit in 32 bits")
    return grid.astype(np.uint32).reshape(height, width)


def _unpacked(layer: Node, data: bytes, size: int, source: Source) -> bytes:
    compression = choice(layer, "compression", "none", "zlib", "gzip", "zstd")
    if compression == "zstd":
        source.claim(size=size)
        try:
            data = zstd.ZstdDecompressor().decompress(data, size + 1)
        except zstd.ZstdError as error:
            raise source.error(f"its compressed data is damaged ({error})") from None
    elif compression != "none":
        return source.inflate(data, size)
    return source.exactly(data, size)


def _expect(found: int, count: int, source: Source) -> None:
    if found != count:
        raise source.error(f"it should have {count:,} cells, not {found:,}")
