"""A layout as a picture, rendered at the size at which it will be shown."""

import math
from typing import NamedTuple

import pygame

from tickwork.components.graphics.text import Text
from tickwork.components.sprite import LARGEST_IMAGE
from tickwork.components.values.colour import RGB, RGBA, rgb, rgba
from tickwork.content.fonts.face import PHASES, Face, Ink
from tickwork.content.sheet import blank
from tickwork.content.text.model import Layout
from tickwork.core.errors import BadValue
from tickwork.core.lru import Lru

WHITE = 255, 255, 255, 255
_LONGEST_SIDE, _LARGEST_AREA = 8192, 8 << 20
"""Of an enlarged text's picture. Beyond these it is rendered smaller, and stretched."""

_inks: Lru[tuple[Ink | None]] = Lru(
    2 << 20, lambda kept: 200 + (kept[0].image.width * kept[0].image.height if kept[0] else 0)
)


class Paint(NamedTuple):
    """All that decides a layout's pixels, but the scale. The fields are those of `Text`."""

    colour: RGBA = WHITE
    outline: float = 0
    outline_colour: RGB = (0, 0, 0)
    shadow: tuple[float, float] | None = None
    shadow_colour: RGBA = (0, 0, 0, 160)


def paint_of(text: Text) -> Paint:
    """A component's paint, without its alpha."""
    edge, shade = rgb("outline", text.outline_colour), rgba("shadow", text.shadow_colour)
    return Paint(rgba("colour", text.colour), text.outline, edge, text.shadow, shade)


class Rendered(NamedTuple):
    """A picture with straight alpha, and where its top left is from that of the layout's box."""

    image: pygame.Surface
    left: int
    top: int


def finest(layout: Layout, scale: float, paint: Paint) -> float:
    """The scale nearest to this at which a layout's picture is not too large to make."""
    margin = 2 * paint.outline + max(map(abs, paint.shadow or (0,)))
    width, height = max(layout.width, 1) + margin, layout.height + margin
    if max(width, height) > LARGEST_IMAGE:
        count = len(layout.text)
        raise BadValue(f"a text of {count:,} characters is over {LARGEST_IMAGE} pixels long")
    most = min(_LONGEST_SIDE / max(width, height), math.sqrt(_LARGEST_AREA / (width * height)))
    return min(scale, max(most, 1))


def render(
    layout: Layout, scale: float, paint: Paint, start: int = 0, end: int | None = None
) -> Rendered | None:
    """The characters from `start` to `end`, with `scale` pixels to each of the game's.

    Its sides are even, so that it halves exactly. None if there is nothing to see.
    """
    end = len(layout.text) if end is None else end
    edges, fills, boxes = [], [], []
    edge = (*paint.outline_colour, 255)
    for line in layout.lines:
        if line.end <= start or line.start >= end:
            continue
        left, baseline = nearest(line.left * scale), nearest(line.baseline * scale)
        top, height = nearest(line.top * scale), nearest(line.height * scale)
        boxes.append(pygame.Rect(left, top, max(nearest(line.width * scale), 1), max(height, 1)))
        for face, number, size, x, y, at, colour in line.glyphs:
            if not start <= at < end:
                continue
            across, phase = divmod(nearest(x * scale * PHASES), PHASES)
            pen = left + across, baseline + nearest(y * scale)
            if ink := ink_of(face, number, size, scale, phase, 0, colour or paint.colour):
                fills.append(_placed(ink, pen))
            if ink and paint.outline:
                ink = ink_of(face, number, size, scale, phase, paint.outline, edge)
                edges += [_placed(ink, pen)] if ink else []
    if not fills:
        return None
    parts = edges + fills
    box = boxes[0].unionall(boxes)
    # A flourish may leave its line, but a tower of accents in a player's name is cut off.
    spare = 2 * (max(each.h for each in boxes) + math.ceil(paint.outline * scale))
    box = box.unionall([place for _, place in parts]).clip(box.inflate(2 * spare, 2 * spare))
    fall = shadow_offset(paint, scale)
    box.union_ip(box.move(fall))
    image = blank((box.w + box.w % 2, box.h + box.h % 2))
    image.fblits([(part, (place.x - box.x, place.y - box.y)) for part, place in parts])
    if paint.shadow:
        body, image = image, blank(image.size)
        image.fblits([(silhouette(body, paint.shadow_colour), fall), (body, (0, 0))])
    return Rendered(image, box.x, box.y)


def ink_of(
    face: Face, number: int, size: int, scale: float, phase: int, outline: float, colour: RGBA
) -> Ink | None:
    """A glyph or its outline, in a colour."""
    # In steps, so that a zoom does not render each glyph in each frame; up, so that joins meet.
    steps = 4 if size * scale < 32 else 2 if size * scale < 64 else 1
    scale = math.ceil(size * scale * steps - 1e-6) / steps / size
    key = face, number, size, scale, phase, outline, colour
    if (kept := _inks.get(key)) is None:
        if colour == WHITE:
            ink = face.render(number, size, scale, phase, outline)
        elif (ink := ink_of(face, number, size, scale, phase, outline, WHITE)) and ink.tinted:
            ink = ink._replace(image=ink.image.copy())
            ink.image.fill(colour, special_flags=pygame.BLEND_RGBA_MULT)
        kept = _inks.put(key, (ink,))
    return kept[0]


def silhouette(image: pygame.Surface, colour: RGBA) -> pygame.Surface:
    """A picture's shape in one colour."""
    shape = image.copy()
    shape.fill((255, 255, 255, 0), special_flags=pygame.BLEND_RGBA_MAX)
    shape.fill(colour, special_flags=pygame.BLEND_RGBA_MULT)
    return shape


def shadow_offset(paint: Paint, scale: float) -> tuple[int, int]:
    """How far the shadow falls, in the picture's pixels."""
    x, y = paint.shadow or (0, 0)
    return nearest(x * scale), nearest(y * scale)


def nearest(value: float) -> int:
    """The nearest whole number. A half goes up, as in the placing of sprites."""
    return math.floor(value + 0.5)


def _placed(ink: Ink, pen: tuple[int, int]) -> tuple[pygame.Surface, pygame.Rect]:
    return ink.image, pygame.Rect((pen[0] + ink.left, pen[1] + ink.top), ink.image.size)
