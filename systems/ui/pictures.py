"""The pictures of widgets' marks in the `FrameTable`, each shared by all that look alike."""

from typing import NamedTuple

import pygame

from tickwork.components import Sprite
from tickwork.components.ui.painter import Art, Figure, Plate, Words
from tickwork.components.values.colour import RGBA
from tickwork.content.frame_table import FrameTable
from tickwork.content.primitive import Primitive
from tickwork.content.sheet import Picture
from tickwork.content.slices import borders_at
from tickwork.content.text.layout import lay_out
from tickwork.content.text.model import Style
from tickwork.core.checks import Point
from tickwork.render.sources.nine_slices import nine_sliced
from tickwork.render.text.painting import Paint, Rendered, finest, render
from tickwork.render.text.pictures import sprite_anchor
from tickwork.systems.ui.measurer import frame_of
from tickwork.systems.ui.plates import paint_plate
from tickwork.systems.ui.tree import Edges, meet

What = Plate | Figure | Words | Art
Key = tuple[What, float, Edges | None]
"""A mark, the framebuffer's pixels to one of its own, and any box to which it is cropped."""

_WHITE: RGBA = 255, 255, 255, 255
_LONGEST = 8192
_SPARE = 256
_SPARE_PIXELS = 8 << 20
"""So many that no pass shows are kept, with so many pixels, in case they come back."""


class Stamp(NamedTuple):
    """How a sprite shows a mark, with its place at the mark's top left."""

    number: int
    anchor: Point
    scale: float
    stretch: Point
    tint: RGBA
    pixels: int


class Pictures:
    """Makes each when it is first asked for."""

    def __init__(self, frame_table: FrameTable, *, pixel_art: bool) -> None:
        self._frame_table, self._smooth = frame_table, not pixel_art
        self._stamps: dict[Key, Stamp | None] = {}

    def stamp(self, key: Key) -> Stamp | None:
        """None if there is nothing to see."""
        if key not in self._stamps:
            self._stamps[key] = self._make(*key)
        return self._stamps[key]

    def keep(self, used: set[Key], *, spares: bool = True) -> None:
        """Retire all but these and the newest few others."""
        room, pixels = _SPARE * spares, _SPARE_PIXELS
        for key in reversed([key for key in self._stamps if key not in used]):
            stamp = self._stamps[key]
            room, pixels = room - 1, pixels - (stamp.pixels if stamp else 0)
            if room < 0 or pixels < 0:
                del self._stamps[key]
                if stamp:
                    self._frame_table.retire(stamp.number)

    def within(self, what: What, scale: float, box: Edges | None) -> Key:
        """The key for the part of a mark that is inside a box, measured from its top left."""
        whole = what, scale, None
        if box is None or (stamp := self.stamp(whole)) is None:
            return whole
        part = meet(edges := self._edges(stamp), box)
        return whole if part == edges else (what, scale, part)

    def _edges(self, stamp: Stamp) -> Edges:
        table, (x, y) = self._frame_table, stamp.anchor
        w = table.width.item(stamp.number) * stamp.scale * stamp.stretch[0]
        h = table.height.item(stamp.number) * stamp.scale * stamp.stretch[1]
        return -x * w, -y * h, (1 - x) * w, (1 - y) * h

    def _cropped(self, stamp: Stamp, scale: float, box: Edges) -> Stamp | None:
        picture, (left, top, right, bottom) = self._frame_table.pictures[stamp.number], box
        if picture is None or right <= left or bottom <= top:
            return None
        if isinstance(picture, Primitive) and not picture.polygon:
            wide, tall = right - left, bottom - top
            stretch = wide / picture.width, tall / picture.height
            return self._figure(picture.name, (-left / wide, -top / tall), stretch)
        x, y, far_x, far_y = self._edges(stamp)
        scale = min(scale, _LONGEST / max(far_x - x, far_y - y))
        size = max(1, round((far_x - x) * scale)), max(1, round((far_y - y) * scale))
        if isinstance(picture, Primitive):
            picture = picture.paint(size, smooth=self._smooth)
        elif picture.size != size:
            smooth = self._smooth and 1 not in picture.size
            resize = pygame.transform.smoothscale if smooth else pygame.transform.scale
            picture = resize(picture, size)
        dx, dy = round(x * scale), round(y * scale)
        left, top, right, bottom = (round(each * scale) for each in box)
        part = picture.get_rect().clip(left - dx, top - dy, right - left, bottom - top)
        if not part:
            return None
        piece = self._fine(picture.subsurface(part).copy(), dx + part.x, dy + part.y, scale)
        return piece._replace(tint=stamp.tint)

    def _make(self, what: What, scale: float, box: Edges | None) -> Stamp | None:
        if box:
            whole = self.stamp((what, scale, None))
            return self._cropped(whole, scale, box) if whole else None
        if isinstance(what, Words):
            return self._words(what, scale)
        if isinstance(what, Art):
            return self._art(what)
        if isinstance(what, Figure):
            sprite = Sprite.polygon(what.corners, what.colour)
            return self._figure(sprite.image, sprite.anchor, (1, 1))
        if what.edge == what.colour and not (what.radius or what.shine or what.shadow):
            w, h = (min(max(1, round(side)), 16_384) for side in what[:2])
            name = Sprite.box(w, h, what.colour).image
            return self._figure(name, (0, 0), (what.width / w, what.height / h))
        scale = min(scale, _LONGEST / max(what.width, what.height))  # as behind a very long list
        picture, margin = paint_plate(what, scale, smooth=self._smooth)
        return self._fine(picture, -margin, -margin, scale)

    def _words(self, what: Words, scale: float) -> Stamp | None:
        style = Style(what.font, what.size, what.width, what.align, markup=what.markup)
        layout = lay_out(self._frame_table.asset_store, what.text, style)
        paint = Paint((*what.colour[:3], 255), what.outline)
        if what.end is None:  # a part is one line, however long the whole may be
            scale = finest(layout, scale, paint)
        if (rendered := render(layout, scale, paint, what.start, what.end)) is None:
            return None
        return self._fine(*rendered, scale)._replace(tint=(255, 255, 255, what.colour[3]))

    def _art(self, what: Art) -> Stamp:
        picture = frame_of(self._frame_table.asset_store, what.name, what.frame)
        if what.sliced:
            size = max(1, round(what.width)), max(1, round(what.height))
            if isinstance(picture, Primitive):
                picture = picture.paint(picture.get_size(), smooth=self._smooth)
            slices = self._frame_table.asset_store.sheet(what.name).slices
            borders = what.borders or borders_at(slices, what.frame, picture.size)
            picture = nine_sliced(what.name, picture, size, borders, smooth=self._smooth)
        w, h = picture.get_size()
        stretch = what.width / w, what.height / h
        return Stamp(self._frame_table.enter(picture), (0, 0), 1, stretch, what.tint, w * h)

    def _figure(self, name: str, anchor: Point, stretch: Point) -> Stamp:
        figure: Picture | None = Primitive.named(name)
        assert figure
        return Stamp(self._frame_table.enter(figure), anchor, 1, stretch, _WHITE, 0)

    def _fine(self, picture: pygame.Surface, left: int, top: int, scale: float) -> Stamp:
        """For a picture that is made pixel for pixel."""
        w, h = picture.size
        anchor = sprite_anchor(Rendered(picture, left, top), 0, 0)
        return Stamp(self._frame_table.enter(picture), anchor, 1 / scale, (1, 1), _WHITE, w * h)
