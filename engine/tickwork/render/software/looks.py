"""Rendering one look of a frame: scaled, flipped, coloured and turned."""

import math
from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np
import pygame

from tickwork.content.primitive import Primitive
from tickwork.content.sheet import Picture, blank
from tickwork.core.arrays import Floats
from tickwork.kernels.layout import BLEED, COS, LEAST_ABUTTING, ROUNDED, SIN, TURNS
from tickwork.render.software.sampling import Placing, mipmap_side, sampled, traced

_LARGEST_DOUBLED = 1024

Mipmaps = Callable[[int, int, int], pygame.Surface]
"""Gives the plain look of a frame at a width and a height, from a cache."""


class Look(NamedTuple):
    """Everything that decides a cached image's pixels."""

    frame: int
    width: int
    height: int
    turn: int = 0
    fill: int = 0
    tint: int = 0xFFFFFF
    alpha: int = 255
    flip_x: bool = False
    flip_y: bool = False
    blend: int = 0
    rounded: bool = False

    @classmethod
    def from_key(cls, form: int, paint: int) -> Self:
        """Unpack the two words that stamps.py packs."""
        size = form >> 26 & 0x7FFF, form >> 11 & 0x7FFF
        colours = paint >> 34 & 0x1FFFFFF, paint >> 10 & 0xFFFFFF, paint >> 2 & 0xFF
        turn, flips = form & 0x7FF, (bool(paint & 2), bool(paint & 1))
        return cls(
            form >> 41, *size, turn, *colours, *flips, paint >> 59 & 3, bool(paint & ROUNDED)
        )


def render(
    picture: Picture, look: Look, mipmaps: Mipmaps | None = None, *, pixel_art: bool
) -> pygame.Surface:
    """A look, with premultiplied alpha."""
    size = look.width, look.height
    if isinstance(picture, Primitive) and picture.traced:
        corners, bleed = _turned(picture, look, size), None
        if look.turn % (TURNS // 4):
            w, h = (2 * math.ceil(far + 1e-6) for far in np.abs(corners).max(axis=0).tolist())
        else:
            w, h = size[::-1] if look.turn % (TURNS // 2) else size
            solid = picture.colour[3] == look.alpha == 255 and not (look.blend or picture.outline)
            if solid and min(size) >= LEAST_ABUTTING:
                bleed, w, h = (BLEED, w + 2, h + 2) if look.rounded else (0, w, h)
        corners += (w / 2, h / 2)
        return _traced(picture, look, corners, size, (w, h), pixel_art, bleed)
    if isinstance(picture, Primitive) and picture.round and look.width == look.height:
        look = look._replace(turn=0)  # turning a disc would only fray its edge
    if look.turn % (TURNS // 4) and not pixel_art:
        return _slanted(picture, look, mipmaps)
    if isinstance(picture, Primitive):
        picture = picture.paint(size, smooth=not pixel_art)
    if pixel_art or size == picture.size:
        image = _coloured(picture, look)
        image = image if size == image.size else pygame.transform.scale(image, size)
    elif look == Look(look.frame, *_mipmap_size(picture, size)):
        image = _average(_coloured(picture, look), size)
    else:
        image = _smooth(picture, look, Placing(size, (size[0] / 2, size[1] / 2), size, 0), mipmaps)
    return _rotated(image, look.turn) if look.turn else image


def _slanted(picture: Picture, look: Look, mipmaps: Mipmaps | None) -> pygame.Surface:
    """Turned at twice the size and halved: a little harder than bilinear, and far quicker here."""
    finer = 2 if max(look.width, look.height) <= _LARGEST_DOUBLED else 1
    size, (width, height) = (look.width * finer, look.height * finer), picture.get_size()
    if isinstance(picture, Primitive):
        image = _coloured(picture.paint(size, smooth=True), look)
    elif 0.5 <= look.width / width <= 1.5 and 0.5 <= look.height / height <= 1.5:
        image = _coloured(picture, look)
    else:  # or texels would show as blocks, or be skipped
        image = render(picture, look._replace(turn=0), mipmaps, pixel_art=False)
    image = _rotated(
        image if image.size == size else pygame.transform.scale(image, size), look.turn
    )
    if finer == 1:
        return image
    even = image
    if (image.width | image.height) & 1:
        even = blank((image.width + 1 & ~1, image.height + 1 & ~1))
        even.blit(image, (0, 0), special_flags=pygame.BLEND_RGBA_ADD)
    return pygame.transform.smoothscale(even, (even.width // 2, even.height // 2))


def _rotated(image: pygame.Surface, turn: int) -> pygame.Surface:
    corner, image = image.get_at((0, 0)), pygame.transform.rotate(image, -360 * turn / TURNS)
    if turn % (TURNS // 4) and any(corner[:3]):
        # rotate pads with a corner's colour at no alpha, which premultiplied means added light.
        pixels = pygame.surfarray.pixels2d(image).view(np.uint32)
        pixels *= pixels >= 1 << 24
    return image


def render_part(
    picture: Picture,
    look: Look,
    centre: tuple[float, float],
    size: tuple[float, float],
    screen: tuple[int, int],
    mipmaps: Mipmaps,
    *,
    pixel_art: bool,
) -> pygame.Surface:
    """What the screen shows of a look that is too large to render whole."""
    if isinstance(picture, Primitive) and picture.traced:
        return _traced(
            picture, look, _turned(picture, look, size) + centre, size, screen, pixel_art
        )
    if not pixel_art:
        return _smooth(picture, look, Placing(screen, centre, size, look.turn), mipmaps)
    if isinstance(picture, Primitive):
        picture = picture.paint((2048, 2048) if picture.round else (1, 1), smooth=False)
    image = _coloured(picture, look)
    x = np.arange(screen[0])[:, None] + (0.5 - centre[0])
    y = np.arange(screen[1])[None, :] + (0.5 - centre[1])
    source = np.pad(pygame.surfarray.array2d(image), 1)
    if look.turn:
        cos, sin = COS[look.turn], SIN[look.turn]
        x, y = x * cos + y * sin, y * cos - x * sin
    u = np.clip((x / size[0] + 0.5) * image.width + 1, 0, image.width + 1).astype(np.intp)
    v = np.clip((y / size[1] + 0.5) * image.height + 1, 0, image.height + 1).astype(np.intp)
    part = blank(screen)
    pygame.surfarray.pixels2d(part)[...] = source[u, v]
    return part


def _mipmap_size(picture: pygame.Surface, size: tuple[float, float]) -> tuple[int, int]:
    if size[0] >= picture.width and size[1] >= picture.height:
        return picture.size
    width, height = mipmap_side(np.array(picture.size), np.array(size)).tolist()
    return width, height


def _smooth(
    picture: Picture, look: Look, placing: Placing, mipmaps: Mipmaps | None
) -> pygame.Surface:
    if isinstance(picture, Primitive):
        return _coloured(traced(picture, placing), look._replace(flip_x=False, flip_y=False))
    size = _mipmap_size(picture, placing.size)
    if size == picture.size:
        return sampled(_coloured(picture, look), placing)
    if mipmaps is None:
        return sampled(_average(_coloured(picture, look), size), placing)
    image = pygame.transform.flip(mipmaps(look.frame, *size), look.flip_x, look.flip_y)
    if look.fill:
        pixels = pygame.surfarray.pixels2d(image).view(np.uint32)
        pixels[...] = (pixels >> 24) * 0x01010101
        del pixels  # unlocks the surface
    colour = (look.fill & 0xFFFFFF if look.fill else look.tint).to_bytes(3)
    if look.alpha != 255 or min(colour) != 255:
        weights = [(level * look.alpha + 127) // 255 for level in (*colour, 255)]
        image.fill(weights, special_flags=pygame.BLEND_RGBA_MULT)
    return sampled(image, placing)


def _turned(figure: Primitive, look: Look, size: tuple[float, float]) -> Floats:
    """A figure's corners from its centre, once it is stretched to a size, flipped and turned."""
    x = size[0] / figure.width * (-1 if look.flip_x else 1)
    y = size[1] / figure.height * (-1 if look.flip_y else 1)
    cos, sin = COS[look.turn], SIN[look.turn]
    corners: Floats = figure.corners @ np.array([[x * cos, x * sin], [-y * sin, y * cos]])
    return corners


def _traced(
    figure: Primitive,
    look: Look,
    corners: Floats,
    size: tuple[float, float],
    surface: tuple[int, int],
    pixel_art: bool,
    bleed: float | None = None,
) -> pygame.Surface:
    """Moving the corners instead of the pixels keeps a line sharp and even at every angle."""
    scale = min(size[0] / figure.width, size[1] / figure.height)
    image = figure.trace(corners, surface, scale, smooth=not pixel_art, bleed=bleed)
    return _coloured(image, look._replace(flip_x=False, flip_y=False))


def _coloured(picture: pygame.Surface, look: Look) -> pygame.Surface:
    image = pygame.transform.flip(picture, look.flip_x, look.flip_y)  # always a copy
    if look.fill & 1 << 24:
        image.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MIN)
        image.fill((*(look.fill & 0xFFFFFF).to_bytes(3), 0), special_flags=pygame.BLEND_RGBA_MAX)
    elif look.tint != 0xFFFFFF:
        image.fill((*look.tint.to_bytes(3), 255), special_flags=pygame.BLEND_RGBA_MULT)
    if look.alpha != 255:
        image.fill((255, 255, 255, look.alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return image.premul_alpha()


def _average(image: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """Shrink smoothly, without the darkening that `smoothscale` gives a flat or solid area."""
    smooth, near = pygame.transform.smoothscale(image, size), pygame.transform.scale(image, size)
    a, b = (np.asarray(each.get_buffer()).reshape(-1, 4) for each in (smooth, near))
    flat = (np.abs(a.astype(np.int16) - b) <= 4).all(axis=1)
    a[flat] = b[flat]
    a[a[:, 3] >= 251, 3] = 255
    return smooth
