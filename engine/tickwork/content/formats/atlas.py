"""JSON sheets: TexturePacker's hash and array, Pixi's, Phaser's and Aseprite's exports."""

from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.components.sprite import LARGEST_IMAGE
from tickwork.content.formats.sheet_file import (
    MOST_FRAMES,
    USUAL_SECONDS,
    Pixels,
    SheetFile,
    new_frame,
    overlap,
)
from tickwork.content.formats.tags import MOST_STEPS, Tag, animate
from tickwork.content.images import read_image
from tickwork.content.names import composed
from tickwork.content.sheet import Frames
from tickwork.content.slices import SliceKey, by_name, slice_key
from tickwork.content.source import Source
from tickwork.core import checks
from tickwork.core.checks import Point
from tickwork.core.errors import suggest

SUFFIXES = (".png", ".webp", ".jpg", ".jpeg", ".gif", ".bmp", ".tga", ".qoi")
"""Of the images that are tried beside the JSON file, in this order."""
_TRIANGLE_BYTES = 2048
"""What a triangle counts for against the limit on unpacked size, besides its pixels."""


def read(path: Path, source: Source) -> SheetFile:
    """The frames that a JSON file cuts from its images, and those of the packs that go with it."""
    sheet = _Frames(source)
    with source.reading(path) as data:
        root = sheet.add(data, path)
        meta = root.get("meta") or {}
        with source.at("related_multi_packs"):
            packs = dict.fromkeys(map(source.refer, meta.get("related_multi_packs") or ()))
        for pack in packs:
            if pack != path.resolve():
                with source.reading(pack) as more:
                    sheet.add(more, pack)
        if not sheet.frames:
            raise source.error("it has no frames")
        with source.at("frameTags"):
            tags = [_tag(entry) for entry in meta.get("frameTags") or ()]
        animations = animate(tags, sheet.seconds, source)
        animations |= _listed(sheet.lists, sheet.names, sheet.seconds, source)
        with source.at("slices"):
            slices = by_name([_slice(entry, source) for entry in meta.get("slices") or ()])
        with source.at("layers"):
            texts = _texts(meta.get("layers") or ())
    frames, names, seconds = tuple(sheet.frames), tuple(sheet.names), tuple(sheet.seconds)
    return SheetFile(frames, names, seconds, animations, source.files, slices, texts, sheet.pivots)


class _Frames:
    """The frames of one JSON file or several, and Pixi's lists of their names."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.frames: list[Pixels] = []
        self.names: list[str] = []
        self.seconds: list[float] = []
        self.pivots: dict[int, Point] = {}
        self.lists: dict[str, list[str]] = {}

    def add(self, data: bytes, path: Path) -> dict[str, Any]:
        """Cut the frames of the file that is being read, and return its JSON."""
        source = self._source
        root = source.json(data, table=_table)
        if not isinstance(root, dict) or not ("frames" in root or "textures" in root):
            raise source.error("it is not a sprite sheet: it has no 'frames' or 'textures'")
        meta = root.get("meta") or {}
        pages = root.get("textures") or [{"image": meta.get("image"), "frames": root["frames"]}]
        for page in pages:
            entries = _entries(page["frames"], source)
            if len(self.frames) + len(entries) > MOST_FRAMES:
                raise source.error(f"it has over the limit of {MOST_FRAMES:,} frames")
            with source.apart():  # all of them, before the first is made
                source.claim(size=sum(4 * _area(entry) for _, entry in entries))
            image = _load(_find(page.get("image"), path, source, alone=len(pages) == 1), source)
            for name, entry in entries:
                with source.at(f"frame {name!r}" if name else f"frame {len(self.frames)}"):
                    if pivot := entry.get("anchor") or entry.get("pivot"):  # as Phaser reads them
                        self.pivots[len(self.frames)] = _number(pivot, "x"), _number(pivot, "y")
                    self.frames.append(_cut(image, entry, source))
                    self.names.append(composed(name))
                    self.seconds.append(_seconds(entry))
        with source.at("animations"):
            for title, members in (root.get("animations") or {}).items():
                # Each pack may list a whole animation, or only its own part of one.
                known = set(listed := self.lists.setdefault(title, []))
                listed += [name for name in map(composed, members) if name not in known]
        return root


class _Repeating(dict[str, Any]):
    """A JSON object that has some key twice, as when Aseprite gives its frames one name."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return table if len(table := dict(pairs)) == len(pairs) else _Repeating(pairs)


def _entries(frames: Any, source: Source) -> list[tuple[str, Any]]:
    if isinstance(frames, dict):
        return frames.pairs if isinstance(frames, _Repeating) else list(frames.items())
    if not isinstance(frames, list) or not all(isinstance(entry, dict) for entry in frames):
        raise source.error("its 'frames' should hold an object for each frame")
    return [(str(entry.get("filename", entry.get("name", ""))), entry) for entry in frames]


def _find(name: str | None, path: Path, source: Source, *, alone: bool) -> Path:
    """Exports get moved and renamed, so the image that they name is only the first guess."""
    guesses = []
    if name:
        written = PureWindowsPath(name)
        guesses += [written.name, name] if written.anchor else [name, written.name]
    if alone:
        guesses += [path.stem + suffix for suffix in SUFFIXES]
        if path.stem.lower().endswith(SUFFIXES):
            guesses.append(path.stem)
    for guess in guesses:
        if found := source.look(guess):
            return found
    if not name and not alone:
        raise source.error("one of its 'textures' has no 'image'")
    return source.refer(name or f"{path.stem}.png")


def _load(path: Path, source: Source) -> Pixels:
    image = read_image(path, source)
    pixels = np.frombuffer(pygame.image.tobytes(image, "RGBA"), np.uint8)
    return pixels.reshape(image.height, image.width, 4)


def _area(entry: Any) -> int:
    """A frame's pixels, or 0 for one whose fault `_cut` will name."""
    try:
        size = entry.get("sourceSize") or entry["frame"]
        sides = _whole(size, "w"), _whole(size, "h")
    except (AttributeError, LookupError, TypeError, ValueError):
        return 0
    return sides[0] * sides[1] if 0 < min(sides) <= max(sides) <= LARGEST_IMAGE else 0


def _cut(image: Pixels, entry: Any, source: Source) -> Pixels:
    x, y, w, h = (_whole(entry["frame"], key) for key in "xywh")
    rotated = bool(entry.get("rotated"))
    across, down = (h, w) if rotated else (w, h)
    if min(x, y, w, h) < 0 or x + across > image.shape[1] or y + down > image.shape[0]:
        raise source.error(
            f"its {across}x{down} pixels at ({x}, {y}) are not inside the image, "
            f"which is {image.shape[1]}x{image.shape[0]}"
        )
    piece = image[y : y + down, x : x + across]
    if entry.get("triangles") and entry.get("verticesUV"):  # other frames may lie in its corners
        corners = np.array(entry["verticesUV"], float) - (x, y)
        triangles = corners[np.array(entry["triangles"], int)]
        piece = piece * _covered(triangles, piece.shape, source)[..., None]
    if rotated:
        piece = np.rot90(piece)
    kept = {"x": 0, "y": 0, "w": w, "h": h} | (entry.get("spriteSourceSize") or {})
    left, top, kept_w, kept_h = (_whole(kept, key) for key in "xywh")
    # Inner padding is an equal border that only the packed rectangle counts.
    border, odd = divmod(w - kept_w, 2)
    if border > 0 and not odd and w - kept_w == h - kept_h:
        piece = piece[border:-border, border:-border]
    size = entry.get("sourceSize") or {"w": left + piece.shape[1], "h": top + piece.shape[0]}
    frame = new_frame(_whole(size, "w"), _whole(size, "h"), source)
    target, part = overlap(frame, piece, left, top)
    target[...] = part
    return frame


def _covered(triangles: NDArray[np.float64], shape: Sequence[int], source: Source) -> Pixels:
    """1 for each pixel whose centre is in one of some triangles, and 0 for the rest."""
    mask = np.zeros(shape[:2], np.uint8)
    for corners in triangles.reshape(-1, 3, 2):
        (left, top), (right, bottom) = (
            [min(max(round(n), 0), end) for n, end in zip(ends, shape[1::-1], strict=True)]
            for ends in (corners.min(axis=0), corners.max(axis=0))
        )
        source.claim(size=_TRIANGLE_BYTES + (right - left) * (bottom - top))
        xs, ys = np.arange(left, right) + 0.5, np.arange(top, bottom)[:, None] + 0.5
        (ax, ay), (bx, by), (cx, cy) = corners
        if not (way := np.sign((bx - ax) * (cy - ay) - (by - ay) * (cx - ax))):
            continue
        inside = np.ones((len(ys), len(xs)), bool)
        for (x, y), (dx, dy) in zip(corners, corners[[1, 2, 0]] - corners, strict=True):
            inside &= way * dx * (ys - y) >= way * dy * (xs - x)
        mask[top:bottom, left:right] |= inside
    return mask


def _number(record: Any, key: str) -> float:
    value = record[key]  # some tools put numbers in quotes
    return checks.number(repr(key), float(value) if isinstance(value, str) else value)


def _whole(record: Any, key: str) -> int:
    return round(_number(record, key))  # scaled atlases have fractions


def _seconds(entry: Any) -> float:
    milliseconds = checks.number("its duration", entry.get("duration") or 0, low=0, high=600_000)
    return max(milliseconds, 1) / 1000 if milliseconds else USUAL_SECONDS


def _tag(entry: Any) -> Tag:
    repeats = _whole(entry, "repeat") if entry.get("repeat") else 0
    direction = str(entry.get("direction") or "forward")
    return Tag(
        checks.text("a tag's name", entry["name"]),
        _whole(entry, "from"),
        _whole(entry, "to"),
        direction,
        repeats,
    )


def _slice(entry: Any, source: Source) -> tuple[str, list[SliceKey]]:
    def rect(record: Any) -> list[int]:
        return [_whole(record, side) for side in "xywh"]

    name, keys = checks.text("a slice's name", entry["name"]), []
    with source.at(repr(name)):
        for key in entry.get("keys") or ():
            centre = rect(key["center"]) if key.get("center") else None
            pivot = [_whole(key["pivot"], axis) for axis in "xy"] if key.get("pivot") else None
            keys.append(slice_key(_whole(key, "frame"), rect(key["bounds"]), centre, pivot))
    return name, keys


def _texts(layers: Any) -> dict[int, list[str]]:
    """The user data of Aseprite's cels, by frame."""
    texts: dict[int, list[str]] = {}
    for layer in layers:
        for cel in layer.get("cels") or () if isinstance(layer, dict) else ():
            if text := cel.get("data"):
                texts.setdefault(_whole(cel, "frame"), []).append(checks.text("a cel's data", text))
    return texts


def _listed(
    lists: Any, names: list[str], seconds: list[float], source: Source
) -> dict[str, Frames]:
    """Pixi's animations, which are lists of frame names."""
    numbers = {name: number for number, name in reversed(list(enumerate(names)))}
    animations = {}
    with source.at("animations"):
        if sum(map(len, lists.values())) > MOST_STEPS:
            raise source.error(f"they play over the limit of {MOST_STEPS:,} frames")
    for title, members in lists.items():
        with source.at(f"animation {title!r}"):
            if absent := [name for name in members if name not in numbers]:
                raise source.error(f"there is no frame {absent[0]!r}{suggest(absent[0], names)}")
            if order := [numbers[name] for name in members]:
                animations[title] = Frames(order, seconds=[seconds[frame] for frame in order])
    return animations
