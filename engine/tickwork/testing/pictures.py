"""Comparing a screenshot with one that was approved."""

from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.app.game import Game
from tickwork.content.folder import PathLike
from tickwork.core import checks
from tickwork.core.errors import BadValue


def assert_picture(
    picture: Game | pygame.Surface, expected: PathLike, *, levels: int = 2, pixels: int = 0
) -> None:
    """Fail unless at most `pixels` differ from a PNG by more than `levels` in any channel.

    On failure the picture is written beside it as NAME.actual.png; rename that to approve it.
    """
    __tracebackhide__ = True
    levels, pixels = checks.whole("levels", levels, low=0), checks.whole("pixels", pixels, low=0)
    surface = picture.screenshot() if isinstance(picture, Game) else picture
    path = Path(expected)
    actual = path.with_suffix(".actual.png")
    if problem := _compare(surface, path, levels, pixels):
        actual.parent.mkdir(parents=True, exist_ok=True)
        pygame.image.save(surface, actual)
        raise AssertionError(f"{problem}; the picture is in {actual}")
    actual.unlink(missing_ok=True)


def _channels(surface: pygame.Surface) -> NDArray[np.int16]:
    """Rows of red, green, blue and alpha."""
    data = np.frombuffer(pygame.image.tobytes(surface, "RGBA"), np.uint8)
    return data.reshape(surface.get_height(), surface.get_width(), 4).astype(np.int16)


def _compare(surface: pygame.Surface, path: Path, levels: int, pixels: int) -> str | None:
    if not path.exists():
        return f"there is no {path} yet"
    try:
        approved = pygame.image.load(path)
    except pygame.error as error:
        raise BadValue(f"{path} cannot be read as an image: {error}") from None
    if approved.get_size() != surface.get_size():
        return f"{path} is {approved.get_size()} pixels, not {surface.get_size()}"
    one, other = _channels(surface), _channels(approved)
    gap = np.abs(one - other).max(axis=2)
    y, x = (gap > levels).nonzero()
    if len(x) <= pixels:
        return None
    return (
        f"{len(x):,} pixels differ from {path}, by up to {gap.max()} levels, between "
        f"({x.min()}, {y.min()}) and ({x.max()}, {y.max()})"
    )
