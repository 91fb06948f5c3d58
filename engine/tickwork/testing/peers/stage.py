"""What the scenes share: the clock, the screen, the art, the walls, and reading a game's state."""

from typing import Any

import numpy as np
import pygame
import pymunk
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


def load(path: str) -> pygame.Surface:
    """A picture from the demos' art, in the format that `convert_alpha` would give."""
    loaded = pygame.image.load(ART / path)
    converted = pygame.Surface(loaded.size, pygame.SRCALPHA, 32)
    converted.blit(loaded, (0, 0), special_flags=pygame.BLEND_RGBA_ADD)
    return converted


def sheet() -> pygame.Surface:
    """Four 16 px frames with soft edges."""
    return load("swarm/jelly.png")


def frames() -> list[pygame.Surface]:
    """The sheet's frames, premultiplied."""
    whole = sheet()
    return [whole.subsurface(16 * i, 0, 16, 16).copy().premul_alpha() for i in range(4)]


def screen(size: tuple[int, int] = (WIDTH, HEIGHT)) -> pygame.Surface:
    """A surface in a display's format. Neither side pays for showing it."""
    return pygame.Surface(size, 0, 32)


def space(area: tuple[int, int, int, int], *, floor: bool) -> pymunk.Space:
    """A space with Tickwork's settings, and its walls around (left, top, right, bottom)."""
    made = pymunk.Space()
    made.collision_slop = 0.1  # its default is this only to single precision
    made.collision_persistence, made.collision_bias = 1, 0.8**60
    left, top, right, bottom = area
    outer = pymunk.BB(left - 1000, top - 1000, right + 1000, bottom + 1000)
    # pymunk's y runs up, so its box's top is our bottom.
    walls = [outer._replace(right=left), outer._replace(left=right), outer._replace(top=top)]
    for box in walls + [outer._replace(bottom=bottom)] * floor:
        wall = pymunk.Poly.create_box_bb(made.static_body, box)
        wall.friction = wall.elasticity = 1
        made.add(wall)
    return made


def pixels(surface: pygame.Surface) -> NDArray[Any]:
    """A picture's red, green and blue."""
    return pygame.surfarray.array3d(surface)


def positions(game: Game) -> NDArray[np.float64]:
    """Every entity's x and y, oldest first."""
    with game.world.columns(Position) as (p,):
        return np.stack([p.x, p.y], 1)
