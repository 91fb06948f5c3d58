"""Spawning a map, or a sheet's frames and animations, for a preview."""

import math
from pathlib import Path

import pygame

from tickwork.app.game import Game
from tickwork.components import Animation, Position, Sprite, Text
from tickwork.content.asset_store import AssetStore
from tickwork.content.file_kinds import kind_of
from tickwork.content.formats.model import ImageLayer, Level, ObjectLayer
from tickwork.content.map_art import MapArt
from tickwork.core.errors import Refused, TickworkError
from tickwork.maps.maps import Maps

_GAP = 8
_MOST_ANIMATIONS = 200


def spawn_map(game: Game, path: Path, level: str | None, *, markers: bool) -> pygame.Rect:
    """Spawn a map, and give its extent. `markers` keeps the art of LDtk's entities."""
    name = path.stem.replace("#", "_")
    game.assets.add_map(name, path.absolute())
    art = game.resource(AssetStore).map(name)
    try:
        chosen = art.level(level)
    except TickworkError as error:
        raise type(error)(f"{path}: {error}") from None
    spawned = game.resource(Maps).spawn(name, level=level, parallax=False, solid=None)
    for layer in chosen.layers:
        if isinstance(layer, ObjectLayer) and layer.markers and not markers:
            for thing in layer.objects:
                if thing.tile and (look := game.world.try_get(spawned.objects[thing.id], Sprite)):
                    look.visible = False
    return _extent(art, chosen, grow=kind_of(path) != "ldtk")


def spawn_frames(game: Game, path: Path) -> pygame.Rect:
    """Spawn a sheet's frames in a row, and give their extent."""
    game.assets.add(path.name, path.absolute())
    frames, x = game.resource(AssetStore).sheet(path.name).frames, 0
    for number, frame in enumerate(frames):
        game.world.spawn(Position(x, 0), Sprite(path.name, frame=number, anchor=(0, 0)))
        x += frame.get_size()[0]
    return pygame.Rect(0, 0, x, max(frame.get_size()[1] for frame in frames))


def spawn_animations(game: Game, path: Path, frames: pygame.Rect) -> pygame.Rect:
    """Play each animation below what `spawn_frames` set out, and give the extent of both."""
    sheet, area = game.resource(AssetStore).sheet(path.name), frames.copy()
    moving = [(title, run) for title, run in sheet.animations.items() if len(run.frames) > 1]
    x, y, step = 0, frames.bottom + _GAP, frames.height + 3 * _GAP
    for title, run in moving[:_MOST_ANIMATIONS]:
        width = max(6 * len(title), *(sheet.frames[n].get_size()[0] for n in run.frames)) + _GAP
        if x and x + width > max(frames.width, 256):
            x, y = 0, y + step
        look = Sprite(path.name, frame=run.frames[0], anchor=(0, 0))
        game.world.spawn(Position(x, y), Text(title, size=10, align="left"))
        game.world.spawn(Position(x, y + 2 * _GAP), look, Animation(title))
        area.union_ip((x, y, width, step))
        x += width
    return area


def _extent(art: MapArt, level: Level, *, grow: bool) -> pygame.Rect:
    """Tiled's own pictures grow to fit layer offsets and image layers, and LDtk's do not."""
    left, top, width, height = level.area
    boxes = [level.area]
    for layer in level.layers if grow else ():
        x, y = layer.offset
        boxes.append((left + x, top + y, width, height))
        if isinstance(layer, ImageLayer) and layer.art and layer.art.picture:
            across, down = layer.art.size or art.size(layer.art.picture)
            boxes.append((x, y, across, down))
    low = [math.floor(min(box[i] for box in boxes)) for i in (0, 1)]
    high = [math.ceil(max(box[i] + box[i + 2] for box in boxes)) for i in (0, 1)]
    if max(map(abs, low + high)) >= 2**30:
        raise Refused(f"{art.file.files[0]}: it reaches over the limit of {2**30:,} pixels")
    return pygame.Rect(low, (max(high[0] - low[0], 1), max(high[1] - low[1], 1)))
