"""The blend modes, in eight-bit arithmetic that rounds wherever Aseprite's does."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from tickwork.content.formats.sheet_file import Pixels

Levels = NDArray[np.int32]
"""Channels from 0 to 255, of shape (channels, pixels)."""
Shares = NDArray[np.float64]
"""Red, green and blue from 0 to 1, of shape (3, pixels)."""
Mode = Callable[[Levels, Levels], Levels]
"""The colour that comes of the one below and the one above."""
_Whole = TypeVar("_Whole", int, Levels)

_BAND = 1 << 15
"""Pixels blended at once, which keeps the working arrays small."""


def blend(canvas: Pixels, picture: Pixels, mode: int, opacity: int) -> None:
    """Draw a picture on a canvas of the same shape, with an opacity from 0 to 255."""
    rows = max(_BAND // max(canvas.shape[1], 1), 1)
    for top in range(0, len(canvas), rows):
        below, above = canvas[top : top + rows], picture[top : top + rows]
        mixed = above[..., 3] != 0
        if mode == 0 and opacity == 255:
            # Most pixel art only ever covers what is below it.
            covered = mixed & ((above[..., 3] == 255) | (below[..., 3] == 0))
            np.copyto(below, above, where=covered[..., None])
            mixed ^= covered
        if mixed.any():
            back, front = (part[mixed].T.astype(np.int32, order="C") for part in (below, above))
            below[mixed] = _mix(back, front, mode, opacity).T


def times(a: _Whole, b: _Whole | int) -> _Whole:
    """a * b / 255, rounded."""
    product = a * b + 128
    rounded: _Whole = (product + (product >> 8)) >> 8
    return rounded


def _mix(below: Levels, above: Levels, mode: int, opacity: int) -> Levels:
    back, backing = below[:3], below[3]
    cover = times(above[3], opacity)
    alpha = cover + backing - times(backing, cover)

    def over(colour: Levels) -> Levels:
        step = (colour - back) * cover
        moved: Levels = (step / np.maximum(alpha, 1)).astype(np.int32)  # rounds towards zero
        return back + moved

    colour = over(above[:3])
    if mode:
        # A mode counts only as far as there is something below to blend with.
        blended = over(MODES[mode](back, above[:3]))
        for weight in backing, times(backing, cover):
            colour += times(blended - colour, weight)
    return np.vstack([colour, alpha])


def _screen(below: Levels, above: Levels) -> Levels:
    return below + above - times(below, above)


def _hard_light(below: Levels, above: Levels) -> Levels:
    return np.where(above < 128, times(below, 2 * above), _screen(below, 2 * above - 255))


def _divide(below: Levels, above: Levels) -> Levels:
    quotient: Levels = (below * 255 + above // 2) // np.maximum(above, 1)
    return np.minimum(quotient, 255)


def _soft_light(below: Levels, above: Levels) -> Levels:
    b, a = below / 255, above / 255
    bright = np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, np.sqrt(b))
    share: Shares = np.where(
        a <= 0.5, b - (1 - 2 * a) * b * (1 - b), b + (2 * a - 1) * (bright - b)
    )
    return (share * 255 + 0.5).astype(np.int32)


def _luminosity(colour: Shares) -> Shares:
    light: Shares = 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]
    return light


def _saturate(colour: Shares, like: Shares) -> Shares:
    low, high, saturation = colour.min(0), colour.max(0), np.ptp(like, axis=0)
    spread = (colour - low) * saturation / np.where(high > low, high - low, 1)
    red, green, blue = colour
    largest = np.stack([red > np.maximum(green, blue), green > blue, blue >= green])
    result: Shares = np.where(largest & (colour == high) & (high > low), saturation, spread)
    # When green ties for lowest, Aseprite's sort misses a channel, which keeps its level.
    np.copyto(result[0], red, where=(red == green) & (green <= blue))
    np.copyto(result[1], green, where=(green == blue) & (blue < red))
    return result


def _light(colour: Shares, like: Shares) -> Levels:
    """The colour with another's luminosity, drawn towards grey until it is in range."""
    colour = colour + (_luminosity(like) - _luminosity(colour))
    grey, low, high = _luminosity(colour), colour.min(0), colour.max(0)
    for outside, room, reach in (low < 0, grey, grey - low), (high > 1, 1 - grey, high - grey):
        drawn_in = grey + (colour - grey) * room / np.where(reach > 0, reach, 1)
        colour = np.where(outside, drawn_in, colour)
    return np.clip(colour * 255, 0, 255).astype(np.int32)


MODES: tuple[Mode, ...] = (
    lambda below, above: above,  # normal
    times,  # multiply
    _screen,
    lambda below, above: _hard_light(above, below),  # overlay
    np.minimum,  # darken
    np.maximum,  # lighten
    lambda below, above: _divide(below, 255 - above),  # colour dodge
    lambda below, above: 255 - _divide(255 - below, above),  # colour burn
    _hard_light,
    _soft_light,
    lambda below, above: np.abs(below - above),  # difference
    lambda below, above: below + above - 2 * times(below, above),  # exclusion
    lambda below, above: _light(_saturate(above / 255, below / 255), below / 255),  # hue
    lambda below, above: _light(_saturate(below / 255, above / 255), below / 255),  # saturation
    lambda below, above: _light(above / 255, below / 255),  # colour
    lambda below, above: _light(below / 255, above / 255),  # luminosity
    lambda below, above: np.minimum(below + above, 255),  # addition
    lambda below, above: np.maximum(below - above, 0),  # subtract
    _divide,
)
"""In the order in which a file numbers them."""
