"""Drawing each frame's cels into one picture, as the editor shows it."""

from collections.abc import Collection

import numpy as np

from tickwork.content.formats.aseprite.blend import blend, times
from tickwork.content.formats.aseprite.document import Cel, Document, Frame, Grid, Stored
from tickwork.content.formats.sheet_file import Pixels, new_frame, overlap
from tickwork.content.source import Source

MOST_DRAWN = 512 << 20
"""Pixels of all cels and groups in all frames. Links let a small file ask for any number."""


def flatten(document: Document, source: Source) -> tuple[Pixels, ...]:
    """The picture of every frame."""
    first, others = new_frame(document.width, document.height, source), document.frames[1:]
    source.claim(size=len(others) * first.nbytes)
    if document.separate_groups:
        deepest = max((len(layer.path) - 1 for layer in document.layers), default=0)
        source.claim(size=deepest * first.nbytes)
    if sum(_work(document, frame) for frame in document.frames) > MOST_DRAWN:
        raise source.error(f"its layers cover over the limit of {MOST_DRAWN:,} pixels")
    pictures = (first, *(np.zeros(first.shape, np.uint8) for _ in others))
    for picture, frame in zip(pictures, document.frames, strict=True):
        _draw(picture, frame.cels.values(), 0, document, frame)
    return pictures


def _work(document: Document, frame: Frame) -> int:
    pixels = 0
    groups: set[int] = set()
    for cel in frame.cels.values():
        if isinstance(cel.content, Grid):
            rows, columns = cel.content.cells[_in_view(cel, cel.content, document)].shape
            _, height, width, _ = cel.content.tileset.tiles.shape
            pixels += rows * height * columns * width
        else:
            height, width, _ = cel.content.shape
            pixels += min(width, document.width) * min(height, document.height)
        if document.separate_groups:
            groups.update(cel.layer.path[:-1])
    return pixels + len(groups) * document.width * document.height


def _draw(
    canvas: Pixels, cels: Collection[Cel], level: int, document: Document, frame: Frame
) -> None:
    """Draw the cels of one group, whose children are `level` deep."""
    children: dict[int, list[Cel]] = {}
    for cel in cels:
        number = cel.layer.path[level if document.separate_groups else -1]
        children.setdefault(number, []).append(cel)

    def order(number: int) -> tuple[bool, int, int]:
        layer = document.layers[number]
        z = 0 if layer.group else children[number][0].z
        place = layer.place if document.separate_groups else number
        return not layer.background, place + z, z

    for number in sorted(children, key=order):
        layer = document.layers[number]
        if layer.group:
            alone = np.zeros_like(canvas)
            _draw(alone, children[number], level + 1, document, frame)
            blend(canvas, alone, layer.mode, layer.opacity)
            continue
        (cel,) = children[number]
        palette = frame.palette
        if document.depth == 1 and not layer.background:
            palette = palette.copy()
            palette[document.transparent] = 0
        if isinstance(cel.content, Grid):
            target, part = overlap(canvas, *_lay_tiles(cel, cel.content, document, palette))
        else:
            target, part = overlap(canvas, cel.content, cel.x, cel.y)
            part = _rgba(part, palette)
        blend(target, part, layer.mode, times(cel.opacity, layer.opacity))


def _rgba(stored: Stored, palette: Pixels) -> Pixels:
    if stored.shape[-1] == 1:
        return palette[stored[..., 0]]
    return stored[..., [0, 0, 0, 1]] if stored.shape[-1] == 2 else stored


def _in_view(cel: Cel, grid: Grid, document: Document) -> tuple[slice, slice]:
    """The rows and columns that touch the canvas."""

    def span(offset: int, tile: int, canvas: int) -> slice:
        return slice(max(-offset // tile, 0), max(-((offset - canvas) // tile), 0))

    _, height, width, _ = grid.tileset.tiles.shape
    return span(cel.y, height, document.height), span(cel.x, width, document.width)


def _lay_tiles(
    cel: Cel, grid: Grid, document: Document, palette: Pixels
) -> tuple[Pixels, int, int]:
    """The tiles in view as one picture, and its left and top."""
    rows, columns = _in_view(cel, grid, document)
    cells = grid.cells[rows, columns]
    count, height, width, _ = grid.tileset.tiles.shape
    numbers = cells & grid.number
    drawn = (numbers >= grid.tileset.first) & (numbers < count)
    tiles = np.zeros((*cells.shape, height, width, 4), np.uint8)
    tiles[drawn] = _rgba(grid.tileset.tiles[numbers[drawn]], palette)
    # Of a tile that is not square, only the square at its top left survives the swap.
    swapped, side = cells & grid.flip_diagonal != 0, min(width, height)
    corners = tiles[swapped, :side, :side].swapaxes(1, 2)
    tiles[swapped] = 0
    tiles[swapped, :side, :side] = corners
    for mask, axis in (grid.flip_x, 2), (grid.flip_y, 1):
        flipped = cells & mask != 0
        tiles[flipped] = np.flip(tiles[flipped], axis)
    picture = tiles.swapaxes(1, 2).reshape(cells.shape[0] * height, cells.shape[1] * width, 4)
    return picture, cel.x + columns.start * width, cel.y + rows.start * height
