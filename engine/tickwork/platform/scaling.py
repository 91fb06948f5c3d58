"""Fitting the picture to a window, so that a part scaled alone matches the whole."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import pygame

Size = tuple[int, int]

_TILE = 128  # picture pixels; smaller tiles make a whole picture slower
_EXACT = 1024  # window pixels; over a longer run SDL's fixed-point scaling slips by one


def letterbox(size: Size, window: Size, *, pixel_art: bool) -> pygame.Rect:
    """Where the picture goes in the window: centred, and as large as keeps its shape.

    Pixel art takes a whole multiple, unless the window is smaller than the picture.
    """
    scale = min(window[0] / size[0], window[1] / size[1])
    if pixel_art and scale >= 1:
        scale = int(scale)
    width, height = max(1, round(size[0] * scale)), max(1, round(size[1] * scale))
    # No bars for a shape that differs only because a game's size is in whole pixels.
    if not pixel_art and abs(size[0] * window[1] - size[1] * window[0]) * 2 <= max(window):
        width, height = window
    return pygame.Rect((window[0] - width) // 2, (window[1] - height) // 2, width, height)


class Scaler:
    """Serves one size of picture and of window."""

    def __init__(self) -> None:
        self._tiles: list[list[_Tile]] = []

    def copy(
        self,
        framebuffer: pygame.Surface,
        parts: list[pygame.Rect],
        screen: pygame.Surface,
        box: pygame.Rect,
        *,
        pixel_art: bool,
    ) -> list[pygame.Rect]:
        """Put parts of the picture in their places within `box`, and say where they went."""
        if box.size == framebuffer.size:
            return [screen.blit(framebuffer, part.move(box.topleft), part) for part in parts]
        if pixel_art and box.w >= framebuffer.width and box.h >= framebuffer.height:
            return [_enlarge(framebuffer, part, screen, box) for part in parts]
        self._tiles = self._tiles or _tiles(framebuffer.size, box)
        return _smooth(framebuffer, parts, screen, self._tiles)


class _Tile(NamedTuple):
    source: pygame.Rect
    target: pygame.Rect


def _tiles(size: Size, box: pygame.Rect) -> list[list[_Tile]]:
    """A fixed grid, so that a part scaled alone has the pixels it has in a whole picture."""

    def cuts(length: int, start: int, scaled: int) -> Iterator[tuple[int, int, int, int]]:
        starts = range(0, max(1, length - _TILE // 2), _TILE)  # a sliver joins the tile before
        for low, high in pairwise([*starts, length]):
            near, far = round(low * scaled / length), round(high * scaled / length)
            # When it enlarges, smoothscale ends on its last pixel: lend it the next tile's first.
            lent = far - near > high - low and high < length
            yield low, high - low + lent, start + near, far - near

    columns = list(cuts(size[0], box.x, box.w))
    return [
        [
            _Tile(pygame.Rect(x, y, w, h), pygame.Rect(left, top, wide, tall))
            for x, w, left, wide in columns
        ]
        for y, h, top, tall in cuts(size[1], box.y, box.h)
    ]


def _smooth(
    framebuffer: pygame.Surface,
    parts: list[pygame.Rect],
    screen: pygame.Surface,
    grid: list[list[_Tile]],
) -> list[pygame.Rect]:
    def reach(low: int, high: int, count: int) -> range:
        # From one pixel earlier, as the tile before may have borrowed the first.
        first, last = max(0, low - 1) // _TILE, (high - 1) // _TILE
        return range(min(first, count - 1), min(last + 1, count))

    touched = {
        (row, column)
        for part in parts
        for row in reach(part.top, part.bottom, len(grid))
        for column in reach(part.left, part.right, len(grid[0]))
    }
    tiles = [tile for row, column in sorted(touched) if (tile := grid[row][column]).target]
    for source, target in tiles:
        _scale(framebuffer.subsurface(source), screen, target, smooth=True)
    return [tile.target for tile in tiles]


def _enlarge(
    framebuffer: pygame.Surface, part: pygame.Rect, screen: pygame.Surface, box: pygame.Rect
) -> pygame.Rect:
    scale = box.w // framebuffer.get_width()
    run = max(1, _EXACT // scale)

    def scaled(rect: pygame.Rect) -> pygame.Rect:
        x, y, w, h = rect
        return pygame.Rect(box.x + x * scale, box.y + y * scale, w * scale, h * scale)

    for y in range(part.top, part.bottom, run):
        for x in range(part.left, part.right, run):
            source = part.clip(x, y, run, run)
            _scale(framebuffer.subsurface(source), screen, scaled(source), smooth=False)
    return scaled(part)


def _scale(
    piece: pygame.Surface, screen: pygame.Surface, target: pygame.Rect, *, smooth: bool
) -> None:
    # smoothscale reads past the end of an image one pixel thick.
    smooth = smooth and 1 not in piece.get_size()
    scale = pygame.transform.smoothscale if smooth else pygame.transform.scale
    if piece.get_bitsize() == screen.get_bitsize() and piece.get_masks() == screen.get_masks():
        scale(piece, target.size, screen.subsurface(target))
    else:
        screen.blit(scale(piece, target.size), target)
