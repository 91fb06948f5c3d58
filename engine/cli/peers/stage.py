"""What the scenes share: the clock, the page, the art, and reading a game's state."""

from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork import Game, Position
from tickwork.assets import ART

DT = 1 / 60
WIDTH, HEIGHT = 1280, 720
BACKGROUND = (12, 20, 48)


def scatter(count: int, *ranges: tuple[float, float]) -> NDArray[np.float64]:
    """A row of random numbers for each range. A greater count starts with the same ones."""
    low, high = np.array(ranges).T
    return np.random.default_rng(0).uniform(low, high, (count, len(ranges))).T


def sheet() -> pygame.Surface:
    """Four 16 px frames with soft edges, in the format that `convert_alpha` would give."""
    loaded = pygame.image.load(ART / "swarm/jelly.png")
    converted = pygame.Surface((64, 16), pygame.SRCALPHA, 32)
    converted.blit(loaded, (0, 0), special_flags=pygame.BLEND_RGBA_ADD)
    return converted


def frames() -> list[pygame.Surface]:
    """The sheet's frames, premultiplied."""
    whole = sheet()
    return [whole.subsurface(16 * i, 0, 16, 16).copy().premul_alpha() for i in range(4)]


def screen(size: tuple[int, int] = (WIDTH, HEIGHT)) -> pygame.Surface:
    """A surface in a display's format. Neither side pays for showing it."""
    return pygame.Surface(size, 0, 32)


def pixels(surface: pygame.Surface) -> NDArray[Any]:
    """A picture's red, green and blue."""
    return pygame.surfarray.array3d(surface)


def positions(game: Game) -> NDArray[np.float64]:
    """Every entity's x and y, oldest first."""
    with game.world.columns(Position) as (p,):
        return np.stack([p.x, p.y], 1)
