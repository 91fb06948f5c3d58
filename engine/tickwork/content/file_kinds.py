"""File type detection: by suffix, or for JSON by its top-level keys."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Literal

import msgspec

from tickwork.content.source import BadFile, Source

Kind = Literal[
    "image", "aseprite", "atlas", "tiled", "ldtk", "world", "tileset", "font", "sound", "shader"
]

SHEETS: tuple[Kind, ...] = ("aseprite", "atlas")
PICTURES: tuple[Kind, ...] = ("image", *SHEETS)
MAPS: tuple[Kind, ...] = ("tiled", "ldtk")
WORLDS: tuple[Kind, ...] = ("world",)
FONTS: tuple[Kind, ...] = ("font",)
SOUNDS: tuple[Kind, ...] = ("sound",)
SHADERS: tuple[Kind, ...] = ("shader",)

_SUFFIXES: dict[Kind, tuple[str, ...]] = {
    "image": (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp", ".tga", ".qoi", ".svg"),
    "aseprite": (".aseprite", ".ase"),
    "tiled": (".tmx", ".tmj"),
    "ldtk": (".ldtk",),
    "world": (".world",),
    "tileset": (".tsx", ".tsj"),
    "font": (".ttf", ".otf", ".ttc", ".otc"),
    "sound": (".wav", ".ogg", ".oga", ".opus", ".flac", ".mp3"),
    "shader": (".frag",),
}


def kind_of(path: Path) -> Kind | None:
    """None for a file that is no asset. JSON that is too broken to tell raises `BadFile`."""
    if path.suffix.lower() != ".json":
        return by_suffix(path)
    source = Source()
    with source.reading(path) as data:
        text = source.text(data)
        try:  # Raw skips the values, so a large map is not built twice
            outer = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
        except (msgspec.DecodeError, RecursionError):
            return _damaged(data, source)
    kind = _by_keys(outer)
    if kind == "atlas":  # a game's own data may have "frames" too
        cuts = bytes(outer.get("textures") or outer["frames"])
        return kind if b'"frame"' in cuts or "meta" in outer else None
    return kind


def by_suffix(path: Path) -> Kind | None:
    """What a file's name alone says, which for JSON is nothing."""
    suffix = path.suffix.lower()
    return next((kind for kind, suffixes in _SUFFIXES.items() if suffix in suffixes), None)


def _damaged(data: bytes, source: Source) -> Kind | None:
    """A guess from any keys at all, so that the right reader reports the fault."""
    try:
        if not isinstance(source.json(data), dict):
            return None
    except BadFile:
        if kind := _by_keys(set(re.findall(r'"(\w{1,20})"\s*:', source.text(data)))):
            return kind
        raise
    return _by_keys(source.json(data))


def _by_keys(keys: Collection[str]) -> Kind | None:
    if "jsonVersion" in keys and "defs" in keys:
        return "ldtk"
    if "layers" in keys and any(key in keys for key in ("tilewidth", "tilesets", "orientation")):
        return "tiled"
    if "tilewidth" in keys and any(key in keys for key in ("tilecount", "image", "tiles")):
        return "tileset"
    return "atlas" if "frames" in keys or "textures" in keys else None
