"""Drawing an SVG file with resvg."""

import base64
import io
import re
import struct
import subprocess
import sys
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import pygame
import resvg_py

from tickwork.content.images import svg_process
from tickwork.content.images.limits import claim, unreadable
from tickwork.content.source import DEEPEST, ELEMENT_BYTES, LARGEST_UNPACKED, Source

ReadImage = Callable[[Path, Source, bytes | None], pygame.Surface]

_LINKS = ("href", "{http://www.w3.org/1999/xlink}href")
_LENGTH = re.compile(r"\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)\s*([a-z%]*)\s*")
_SIDES = ("width", "height")
_PIXELS = {"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 96 / 72, "pc": 16}
_PIXELS |= {"em": 16, "ex": 8}
_BUFFERED = re.compile(r"\b(?:filter|pattern|mask)\b")
_COPIES = 8
"""Of the picture, that an ordinary chain of filters may hold at once."""


def draw(data: bytes, path: Path, source: Source, read_image: ReadImage) -> pygame.Surface:
    """The picture at its own size, as a browser shows it, with its text in the built-in font."""
    root = _parsed(data, source)
    if _tag(root) != "svg":
        raise unreadable(source, f"it is XML, but starts with <{_tag(root)}> and not <svg>")
    if size := _settle_size(root, source):
        claim(size, source)
        _claim_buffers(root, size, source)
    for element in root.iter():
        if _tag(element) in ("image", "feImage"):
            _embed(element, path, source, read_image)
    fonts = _use_built_in_font(root) if any(_tag(each) == "text" for each in root.iter()) else []
    text = ElementTree.tostring(root, "unicode")
    if (not size or _BUFFERED.search(text)) and not getattr(sys, "frozen", False):  # no Python
        png = _draw_apart(text, fonts, size or (0, 0), source)
    else:
        try:
            png = svg_process.render(text, fonts)
        except BaseException as error:
            if not isinstance(error, ValueError) and type(error).__name__ != "PanicException":
                raise  # a panic has no class to import
            raise unreadable(source, error) from None
    if not size:
        claim(struct.unpack_from(">II", png, 16), source)
    return pygame.image.load(io.BytesIO(png))


def _draw_apart(text: str, fonts: list[str], size: tuple[int, int], source: Source) -> bytes:
    """Only resvg knows what transforms make of a buffer's size, and it aborts if that is vast."""
    most = LARGEST_UNPACKED + _COPIES * 4 * size[0] * size[1]
    library = str(Path(resvg_py.__file__).parents[1])
    command = [sys.executable, "-I", "-S", svg_process.__file__, library, str(most), *fonts]
    done = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
    if b"memory allocation" in done.stderr or b"MemoryError" in done.stderr:
        raise source.error(
            f"the memory that it needs to be drawn is over the limit of {most:,} bytes"
        )
    if done.returncode:
        last = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise unreadable(source, last.removeprefix("ValueError: ") or "resvg was stopped")
    return done.stdout


def _parsed(data: bytes, source: Source) -> Element:
    depth = 0
    try:
        for event, element in ElementTree.iterparse(io.BytesIO(data), ("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > 2 * DEEPEST:
                raise source.error(f"it nests over the limit of {2 * DEEPEST} deep")
            source.claim(size=ELEMENT_BYTES)
            root: Element = element
    except ElementTree.ParseError as error:
        raise unreadable(source, error) from None
    return root


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _length(element: Element, name: str) -> tuple[float, str] | None:
    """A number and its unit."""
    found = _LENGTH.fullmatch(element.get(name, "")[:64])
    return (float(found[1]), found[2]) if found else None


def _view(root: Element) -> list[float] | None:
    """The width and height of the viewBox."""
    try:
        sides = [float(n) for n in root.get("viewBox", "").replace(",", " ").split()[2:]]
    except ValueError:
        return None
    return sides if len(sides) == 2 and min(sides) > 0 else None


def _settle_size(root: Element, source: Source) -> tuple[int, int] | None:
    """Its size in pixels, also written into it. None if it is to be as large as what it draws."""
    lengths, view = [_length(root, side) for side in _SIDES], _view(root)
    if any(length and length[0] <= 0 for length in lengths):
        raise unreadable(source, "its width and height must be above 0")
    width, height = (each[0] * _PIXELS.get(each[1], 0) if each else 0 for each in lengths)
    if view and not (width or height):
        shares = (each[0] / 100 if each and each[1] == "%" else 1 for each in lengths)
        width, height = (side * share for side, share in zip(view, shares, strict=True))
    elif view:  # given one side, a browser takes the other from the shape of the viewBox
        width, height = width or height * view[0] / view[1], height or width * view[1] / view[0]
    if not (width > 0 and height > 0):
        return None
    root.attrib |= {"width": f"{width}", "height": f"{height}"}
    across, down = (max(int(min(side, 1e15) + 0.5), 1) for side in (width, height))
    return across, down


def _embed(element: Element, path: Path, source: Source, read_image: ReadImage) -> None:
    """Read a linked or embedded image as any other, so that resvg gets only a PNG within limits."""
    links = [element.attrib.pop(key, "").strip() for key in _LINKS]
    link = links[0] or links[1]
    if link.startswith("data:"):
        kind, _, text = link.partition(",")
        data = unquote_to_bytes(text)
        data = base64.b64decode(data + b"==") if kind.endswith(";base64") else data
        image = read_image(path.with_name(f"{path.name}#image"), source, data)
    elif link and not link.startswith("#"):
        name = re.sub(r"^file://(/(?=\w:))?", "", unquote(link))
        image = read_image(source.refer(name), source, None)
    else:
        return element.set("href", link)
    pygame.image.save(image, png := io.BytesIO(), "png")
    element.set("href", f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}")


def _use_built_in_font(root: Element) -> list[str]:
    """Its files. resvg leaves out text whose font it lacks, and a player's own fonts would vary."""
    style = ElementTree.SubElement(root, root.tag.removesuffix("svg") + "style")
    style.text = "* { font-family: Inter !important }"
    paths = map(str, (files("fontpkg_inter") / "files").iterdir())
    return sorted(path for path in paths if path.endswith(".ttf"))


def _claim_buffers(root: Element, size: tuple[int, int], source: Source) -> None:
    """resvg gives a filter or a pattern all the pixels that it asks for, however few show.

    This goes by their own attributes, and so holds where a process cannot be given a limit.
    """
    view = _view(root) or size
    scale = min(size[0] / view[0], size[1] / view[1])
    largest = 0.0
    for element in root.iter():
        if (tag := _tag(element)) in ("filter", "pattern"):
            usual = None if any(map(element.get, _LINKS)) else "objectBoundingBox"  # or inherited
            relative = element.get(f"{tag}Units", usual) == "objectBoundingBox"
            area = 4.0
            for side, whole in zip(_SIDES, size, strict=True):
                number, unit = _length(element, side) or (100, "%")
                area *= number * (whole / 100 if unit == "%" else whole if relative else scale)
            largest = max(largest, area)
    with source.at("a filter or a pattern"):
        source.claim(size=int(largest))
