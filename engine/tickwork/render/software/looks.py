"""Rendering one look of a frame: scaled, flipped, coloured and turned."""

import math
from typing import NamedTuple, Self

import numpy as np
import pygame

from tickwork.content.primitive import Primitive
from tickwork.content.sheet import Picture, blank
from tickwork.core.arrays import Floats
from tickwork.kernels.layout import COS, SIN, TURNS


class Look(NamedTuple):
    """Everything that decides a cached image's pixels."""

    frame: int
    width: int
    height: int
    turn: int
    fill: int
    tint: int
    alpha: int
    flip_x: bool
    flip_y: bool

    @classmethod
    def from_key(cls, form: int, paint: int) -> Self:
        """Unpack the two words that stamps.py packs."""
        size = form >> 26 & 0x7FFF, form >> 11 & 0x7FFF
        colours = paint >> 34, paint >> 10 & 0xFFFFFF, paint >> 2 & 0xFF
        return cls(form >> 41, *size, form & 0x7FF, *colours, bool(paint & 2), bool(paint & 1))


def render(picture: Picture, look: Look, *, pixel_art: bool) -> pygame.Surface:
    """A look, with premultiplied alpha."""
    size = look.width, look.height
    if isinstance(picture, Primitive) and picture.traced:
        corners = _turned(picture, look, size)
        if look.turn % (TURNS // 4):
            w, h = (2 * math.ceil(far + 1e-6) for far in np.abs(corners).max(axis=0).tolist())
        else:
            w, h = size[::-1] if look.turn % (TURNS // 2) else size
        return _traced(picture, look, corners + np.array([w / 2, h / 2]), size, (w, h), pixel_art)
    if isinstance(picture, Primitive) and picture.round and look.width == look.height:
        look = look._replace(turn=0)  # turning a disc would only fray its edge
    slanted = look.turn % (TURNS // 4) != 0
    # Turning at twice the size, then halving, smooths the edges and keeps the centre true.
    finer = 2 if slanted and not pixel_art and max(size) <= 1024 else 1
    size = size[0] * finer, size[1] * finer
    if isinstance(picture, Primitive):
        picture = picture.paint(size, smooth=not pixel_art)
    image = _coloured(picture, look)
    if size != image.get_size():
        shrinks = size[0] < image.width and size[1] < image.height and not pixel_art
        image = _average(image, size) if shrinks else pygame.transform.scale(image, size)
    if look.turn:
        image = pygame.transform.rotate(image, -360 * look.turn / TURNS)
    if slanted:
        # rotate pads with a corner's colour at no alpha, which premultiplied means added light.
        pixels = pygame.surfarray.pixels2d(image).view(np.uint32)
        pixels *= pixels >= 1 << 24
        del pixels  # unlocks the surface
    if finer == 2:
        even = blank((image.width + 1 & ~1, image.height + 1 & ~1))
        even.blit(image, (0, 0), special_flags=pygame.BLEND_RGBA_ADD)
        image = pygame.transform.smoothscale(even, (even.width // 2, even.height // 2))
    return image


def render_part(
    picture: Picture,
    look: Look,
    centre: tuple[float, float],
    size: tuple[float, float],
    screen: tuple[int, int],
    *,
    pixel_art: bool,
) -> pygame.Surface:
    """What the screen shows of a look that is too large to render whole."""
    if isinstance(picture, Primitive) and picture.traced:
        return _traced(
            picture, look, _turned(picture, look, size) + centre, size, screen, pixel_art
        )
    if isinstance(picture, Primitive):
        picture = picture.paint((2048, 2048) if picture.round else (1, 1), smooth=False)
    image = _coloured(picture, look)
    source = np.pad(pygame.surfarray.array2d(image), 1)
    x = np.arange(screen[0])[:, None] + (0.5 - centre[0])
    y = np.arange(screen[1])[None, :] + (0.5 - centre[1])
    if look.turn:
        cos, sin = COS[look.turn], SIN[look.turn]
        x, y = x * cos + y * sin, y * cos - x * sin
    u = np.clip((x / size[0] + 0.5) * image.width + 1, 0, image.width + 1).astype(np.intp)
    v = np.clip((y / size[1] + 0.5) * image.height + 1, 0, image.height + 1).astype(np.intp)
    part = blank(screen)
    pygame.surfarray.pixels2d(part)[...] = source[u, v]
    return part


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
) -> pygame.Surface:
    """Moving the corners instead of the pixels keeps a line sharp and even at every angle."""
    scale = min(size[0] / figure.width, size[1] / figure.height)
    image = figure.trace(corners, surface, scale, smooth=not pixel_art)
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
    flat = (np.abs(a.astype(np.int16) - b) <= 3).all(axis=1)
    a[flat] = b[flat]
    a[a[:, 3] >= 252, 3] = 255
    return smooth
