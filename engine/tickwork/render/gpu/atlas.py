"""Every picture that is drawn, in one array texture, and a record of where each frame is.

A picture is cut into pieces if it is large, so that any size shares a draw call with the rest.
Boxes, discs and polygons take no pixels: the shader works them out from their records.
"""

import math
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.content.frame_table import FrameTable
from tickwork.content.primitive import Primitive
from tickwork.core.arrays import grown
from tickwork.core.errors import Refused
from tickwork.kernels.instance import BOX, DISC, IMAGE, PAGE, PIECE, PIECES, POLYGON
from tickwork.render.gpu.data_texture import DataTexture
from tickwork.render.gpu.device import Device
from tickwork.render.gpu.mipmaps import Texels, mipmaps_of, texels_of
from tickwork.render.gpu.shelves import Place, Shelves, Spans

RECORD = np.dtype(
    [
        *[("width", "f4"), ("height", "f4"), ("kind", "u2"), ("count", "u2"), ("start", "u4")],
        *[("colour", "u1", 4), ("outline", "f4"), ("radius", "f4"), ("grow", "f4")],
    ]
)
"""An `IMAGE` is at the place `start`. `PIECES`, `count` to a row, and the `count` corners of a
`POLYGON` are in a list from `start` on. A shape's edge is moved out by `grow` screen pixels.
An image's `colour` is a word: 0, or one more than where the pieces of its mipmaps are listed."""

_ROOMY = 16
"""Pages, of 16 MB each, beyond which what is off screen makes way before another is added."""
_MOST_PRELOADED = 1024
"""Frames of one image. More is a tile set, which is slow to take whole and quick by the tile."""


class Atlas:
    """Takes in assets as they load and other frames as they are seen, and frees retired ones."""

    def __init__(self, device: Device, frame_table: FrameTable, *, smooth: bool) -> None:
        self._device, self._frame_table, self._smooth = device, frame_table, smooth
        self._known = 0
        """How many of the game's images `preload` has met."""
        self._spare_area = min(_ROOMY, self._most_pages) // 2 * PAGE**2
        """The pixels that it may still take."""
        self.used: NDArray[np.bool_] = np.zeros(0, np.bool_)
        """By frame number, whether this picture shows it. Set these, then call `load`."""
        self.records: NDArray[Any] = np.zeros(0, RECORD)
        self._loaded: NDArray[np.bool_] = np.zeros(0, np.bool_)
        self._places: dict[int, list[Place]] = {}
        self._shelves = Shelves(PAGE)
        self._lists: NDArray[np.uint32] = np.zeros((1, 2), np.uint32)
        self._list_space = Spans(2**31)
        self._listed: dict[int, tuple[int, int]] = {}
        self._record_table, self._list_table = DataTexture(device), DataTexture(device, 2)
        self._texture = device.context.texture_array((1, 1, 1), 4)

    @property
    def uniforms(self) -> dict[str, Any]:
        """What `quad.vert` and `quad.frag` read."""
        lists = self._list_table.texture
        tables = {"_records": self._record_table.texture, "_pieces": lists, "_corners": lists}
        return {"_atlas": self._texture, **tables}

    def start(self) -> None:
        """Begin a picture: free what was retired, and take no frame to be in use."""
        frame_table = self._frame_table
        frame_table.refresh()
        if retired := frame_table.retired:
            self._unload([n for n in retired if n < len(self._loaded) and self._loaded[n]])
            frame_table.cached.difference_update(retired)
            frame_table.spare += retired
            frame_table.retired = []
        self.used[:] = False

    def fit(self) -> NDArray[np.bool_]:
        """`used`, made long enough for every frame number."""
        if len(self.used) < (length := len(self._frame_table.width)):
            self.used, self._loaded = grown(self.used, length), grown(self._loaded, length)
            self.records = grown(self.records, length)
        return self.used

    def preload(self) -> None:
        """Take every frame of each newly loaded image to be in use, so that none stalls in play."""
        sheets = self._frame_table.asset_store.sheets_since(self._known)
        self._known += len(sheets)
        for name, sheet in sheets:
            area = sum(math.prod(frame.get_size()) for frame in sheet.frames)
            if area <= self._spare_area and len(sheet.frames) <= _MOST_PRELOADED:
                self._spare_area -= area
                numbers = self._frame_table.numbers_of(name)
                self.fit()[numbers] = True

    def load(self) -> None:
        """Upload the frames that are used and not yet on the GPU."""
        missing = (self.used > self._loaded).nonzero()[0].tolist()
        if not missing:
            return
        frame_table, parts = self._frame_table, []
        try:
            for number in missing:
                picture = frame_table.pictures[number]
                assert picture is not None
                frame_table.cached.add(number)
                if isinstance(picture, Primitive):
                    self._shape(number, picture)
                else:
                    parts += self._image(number, picture)
            self._grow()
            for (shelf, left, _), part in parts:
                area = left, shelf.top, shelf.page, *part.shape[::-1], 1
                self._texture.write(np.ascontiguousarray(part), area)
        except BaseException:
            self._unload(missing)
            raise
        self._loaded[missing] = True
        self._record_table.write(self.records[: len(frame_table.pictures)])
        self._list_table.write(self._lists)

    def _shape(self, number: int, shape: Primitive) -> None:
        kind, count, start = DISC if shape.round else BOX, 0, 0
        if shape.polygon:
            kind, count = POLYGON, len(shape.corners)
            start = self._list(number, shape.corners.astype(np.float32).view(np.uint32))
        look = shape.colour, shape.outline, 0, 0
        self.records[number] = *shape.get_size(), kind, count, start, *look

    def _image(self, number: int, image: pygame.Surface) -> list[tuple[Place, Texels]]:
        texels = texels_of(image)
        rows = _pieces(texels)
        parts = [piece for row in rows for piece in row]
        own, mipmaps = len(parts), self._smooth and self._frame_table.lasting[number]
        for level in mipmaps_of(texels) if mipmaps else ():
            parts += [piece for row in _pieces(level) for piece in row]
        places = self._places[number] = []
        for part in parts:
            places.append(self._place((part.shape[1], part.shape[0])))
        codes = [left + PAGE * (shelf.top + PAGE * shelf.page) for shelf, left, _ in places]
        listed = self._list(number, np.array(codes, np.uint32)[:, None]) if len(parts) > 1 else 0
        kind, start = (PIECES, listed) if own > 1 else (IMAGE, codes[0])
        smaller = tuple((listed + own + 1 if len(parts) > own else 0).to_bytes(4, "little"))
        self.records[number] = *image.size, kind, len(rows[0]), start, smaller, 0, 0, 0
        return list(zip(places, parts, strict=True))

    def _list(self, number: int, entries: NDArray[np.uint32]) -> int:
        start = self._list_space.take(len(entries))
        assert start is not None
        self._listed[number] = start, len(entries)
        self._lists = grown(self._lists, start + len(entries))
        self._lists[start : start + len(entries)] = entries
        return start

    def _place(self, size: tuple[int, int]) -> Place:
        shelves = self._shelves
        while (place := shelves.take(*size)) is None:
            pages, idle = len(shelves.pages), (self._loaded > self.used).nonzero()[0]
            if pages >= min(_ROOMY, self._most_pages) and len(idle):
                self._unload(idle.tolist())
            elif pages < self._most_pages:
                shelves.add_page()
            else:
                raise Refused(
                    f"the art on screen needs more than the {pages * PAGE * PAGE * 4 >> 20} MB "
                    "that this graphics driver allows"
                )
        return place

    @property
    def _most_pages(self) -> int:
        return min(self._device.most_layers, 2**32 // PAGE**2)  # a place is one word

    def _grow(self) -> None:
        old, pages = self._texture, len(self._shelves.pages)
        had = old.layers if old.width == PAGE else 0
        if pages <= had:
            return
        # With pages to spare, since all that it has is copied each time.
        context, pages = self._device.context, min(pages + pages // 4, self._most_pages)
        context.clear_errors()
        texture = context.texture_array((PAGE, PAGE, pages), 4)
        if context.error != "GL_NO_ERROR":
            raise Refused(f"the GPU has no room for {pages * PAGE * PAGE * 4 >> 20} MB of art")
        if had:
            texture.write(old.read(), (0, 0, 0, PAGE, PAGE, had))
        self._texture = texture

    def _unload(self, numbers: list[int]) -> None:
        for number in numbers:
            for place in self._places.pop(number, ()):
                self._shelves.give(place)
            if number in self._listed:
                self._list_space.give(*self._listed.pop(number))
        self._loaded[numbers] = False


def _pieces(texels: Texels) -> list[list[Texels]]:
    """By row. Each shares a line of pixels with its neighbours, so that smoothing shows no seam."""
    tops, lefts = (range(0, max(side - 1, 1), PIECE - 1) for side in texels.shape)
    return [[texels[y : y + PIECE, x : x + PIECE] for x in lefts] for y in tops]
