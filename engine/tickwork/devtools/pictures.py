"""Rendering maps and sheets to images, and writing `--screenshot` and `--gif` files."""

import math
from contextlib import AbstractContextManager, nullcontext
from itertools import product
from pathlib import Path

import numpy as np
import pygame

from tickwork.app.game import Game
from tickwork.components import Text
from tickwork.content.sheet import blank
from tickwork.content.source import LARGEST_UNPACKED
from tickwork.core.errors import Refused
from tickwork.devtools import outputs
from tickwork.devtools.preview import scenes
from tickwork.kernels import Kernels
from tickwork.render.camera import Camera

PIECE = 1024, 1024
"""A larger picture is drawn in pieces of this size."""


def picture_of_map(path: Path, level: str | None = None, seconds: float = 0) -> pygame.Surface:
    """A map's visible tile, image and tile-object layers at scale 1, on transparency."""
    ticks = math.ceil(seconds)  # as few as can add up to exactly that time
    game = _game(min(ticks / seconds, 10_000) if ticks else 60)
    area = scenes.spawn_map(game, Path(path), level, markers=False)
    for _, text in game.world.query(Text):
        text.visible = False
    game.step(ticks)
    return _render(game, area, path)


def picture_of_sheet(path: Path) -> pygame.Surface:
    """A sheet's frames from left to right, at their untrimmed size, on transparency."""
    game = _game(60)
    return _render(game, scenes.spawn_frames(game, Path(path)), path)


def _game(tick_rate: float) -> Game:
    game = Game(size=PIECE, tick_rate=tick_rate, pixel_art=True, renderer="sdl")
    game.resource(Kernels).enabled = False  # a few pictures are not worth compiling for
    return game


def _render(game: Game, area: pygame.Rect, path: Path) -> pygame.Surface:
    if 4 * area.width * area.height > 2 * LARGEST_UNPACKED:
        raise Refused(
            f"{path}: a picture of {area.width:,}x{area.height:,} is over the limit of "
            f"{LARGEST_UNPACKED // 2:,} pixels"
        )
    picture, camera = blank(area.size), game.resource(Camera)
    for x, y in product(range(0, area.width, PIECE[0]), range(0, area.height, PIECE[1])):
        camera.x, camera.y = area.left + x + PIECE[0] / 2, area.top + y + PIECE[1] / 2
        _recover_alpha(
            game, picture.subsurface(pygame.Rect((x, y), PIECE).clip(picture.get_rect()))
        )
    return picture


def _recover_alpha(game: Game, piece: pygame.Surface) -> None:
    """A screenshot is opaque, so alpha comes from how much of a white background shows through."""
    shots = []
    for game.background in ("black", "white"):
        shot = game.screenshot().subsurface(piece.get_rect())
        shots.append(pygame.surfarray.pixels3d(shot))
    black, white = shots
    alpha = 255 - (np.maximum(white[..., 1], black[..., 1]) - black[..., 1])
    partial = ((alpha > 0) & (alpha < 255)).nonzero()
    black[partial] = np.minimum(black[partial] * (255 / alpha[partial])[:, None] + 0.5, 255)
    pygame.surfarray.pixels3d(piece)[...] = black
    pygame.surfarray.pixels_alpha(piece)[...] = alpha


def optional_gif(game: Game, path: Path | None, shrink: int | None) -> AbstractContextManager[None]:
    """Record a GIF of what the game draws inside a `with` block, if there is a path."""
    if path is None:
        return nullcontext()
    from tickwork.devtools.gif.capture import record_gif  # only --gif needs it

    return record_gif(game, path, shrink)


def save(picture: pygame.Surface, path: Path) -> None:
    """Write a picture."""
    try:
        pygame.image.save(picture, path)
    except (OSError, pygame.error) as error:
        raise Refused(f"{path} could not be written: {error}") from None


def save_last(game: Game, path: Path) -> None:
    """Write a game's last picture, unless it has by now loaded that file."""
    picture = game.screenshot()
    outputs.spare_assets(game, path)
    save(picture, path)
    print(f"The last picture is in {path}")
