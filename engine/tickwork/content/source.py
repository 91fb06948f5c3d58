"""`Source`: file reading with size limits, relative references and located errors."""

import codecs
import json
import os
import re
import warnings
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pygame

from tickwork.components.values.colour import RGB
from tickwork.content.folder import MissingFile
from tickwork.content.names import composed
from tickwork.core.errors import TickworkError, suggest

LARGEST_FILE = 128 << 20
LARGEST_UNPACKED = 512 << 20
"""Bytes that one map or sheet, with all that it refers to, may unpack to."""
MOST_CELLS = 64 << 20
"""Of all the layers of one map."""
MOST_LAYERS = 1024
"""Of one level, with its groups."""
MOST_LEVELS = 16_384
MOST_CONTAINERS = 8 << 20
"""Lists and objects in one JSON file, each of which takes far more memory than its brackets."""
TILE_BYTES = OBJECT_BYTES = 1024
"""What a tile or an object counts for against the limit on unpacked size."""
ELEMENT_BYTES = 400
"""What an XML element counts for."""
DEEPEST = 64
"""How deeply groups, properties and references to other files may nest."""

Table = Callable[[list[tuple[str, Any]]], Any]

_FAULTS = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)
_QUOTES = 'text goes between straight quotes (")'
_SPACE = "there is a no-break space, so type an ordinary one"
_TOML_SLIPS = {"[\u201c\u201d]": _QUOTES, "\xa0": _SPACE}
"""What to advise, by a pattern in the line that the parser stopped at."""
_JSON_SLIPS = {
    r"^,\s*[]}]": "JSON allows no comma after the last item",
    "^,?(/[/*]|#)": "JSON allows no comments",
    "^,?['\u201c\u201d]": _QUOTES,
    "^,?\xa0": _SPACE,
}
"""The same, by the text from where it stopped, with any comma just before that."""


class BadFile(TickworkError, ValueError):
    """A file that is truncated, malformed or beyond a limit."""


class UnsupportedFeature(UserWarning):
    """A file uses something that is not drawn as its editor draws it."""


class Source:
    """One reading of a file and all that it refers to."""

    def __init__(self, *, raw_colours: bool = False) -> None:
        self.raw_colours = raw_colours
        """Whether images keep the values that are stored, whatever their colour profiles say."""
        self.profiles = 0
        """How many colour profiles have been applied."""
        self.images: dict[tuple[Path, RGB | None], pygame.Surface] = {}
        """What a map's reader has decoded, by file and transparent colour, for drawing it too."""
        self._files: dict[Path, None] = {}
        self._trail: list[tuple[Path, list[str]]] = []
        self._warned: set[str] = set()
        self._bytes = self._cells = 0

    @property
    def files(self) -> tuple[Path, ...]:
        """Every file that was opened or referred to."""
        return tuple(self._files)

    @contextmanager
    def reading(self, path: Path, embedded: bytes | None = None) -> Iterator[bytes]:
        """A file's bytes. Inside the block, references are from it and faults are blamed on it.

        For bytes that are `embedded` in another file, `path` is only a name.
        """
        if any(path == other for other, _ in self._trail) or len(self._trail) >= DEEPEST:
            raise self.error(
                f"it refers to {path.name}, so the files refer to each other in a circle"
            )
        self._trail.append((path, []))
        try:
            with self.at(""):
                yield self._read(path) if embedded is None else embedded
        finally:
            self._trail.pop()

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Name a place, such as "layer 'Ground'". An ordinary error inside becomes a `BadFile`."""
        places = self._trail[-1][1]
        places.append(place)
        try:
            if len(places) > 2 * DEEPEST:
                raise self.error(f"it nests more than {DEEPEST} deep")
            yield
        except (BadFile, MissingFile):
            raise
        except KeyError as error:
            raise self.error(
                str(error) if isinstance(error, TickworkError) else f"it has no {error}"
            ) from None
        except _FAULTS as error:
            raise self.error(f"it is malformed: {error}") from None
        finally:
            places.pop()

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Give the limits back what is claimed inside the block, for a reading that is not kept."""
        before = self._bytes, self._cells, dict(self.images)
        yield
        self._bytes, self._cells, self.images = before

    def error(self, cause: str) -> BadFile:
        """The error for the present place, with what referred to it."""
        return BadFile(self._where(cause))

    def warn(self, feature: str) -> None:
        """Say, once, that a feature is not drawn."""
        if feature not in self._warned:
            self._warned.add(feature)
            warnings.warn(self._where(f"{feature} is not drawn"), UnsupportedFeature, stacklevel=2)

    def refer(self, name: str) -> Path:
        """The file that the present one names, whatever its slashes, letter case or accents."""
        path = self.look(name)
        if path is None:
            wanted = path_from(self._trail[-1][0].parent, name)
            hint = (
                suggest(wanted.name, os.listdir(wanted.parent))
                if os.path.isdir(wanted.parent)
                else ""
            )
            raise MissingFile(self._where(f"it refers to {name!r}, which is not there{hint}"))
        return path

    def look(self, name: str) -> Path | None:
        """As `refer`, but None if it is not there."""
        wanted = path_from(self._trail[-1][0].parent, name)
        path = wanted if os.path.exists(wanted) else _loosely(wanted)
        if path is None or not os.path.isfile(path):
            return None
        self._files[path := path.resolve()] = None
        return path

    def text(self, data: bytes, errors: str = "strict") -> str:
        """UTF-8, or UTF-16 with a byte-order mark."""
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        try:
            return data.decode("utf-16" if wide else "utf-8-sig", errors)
        except UnicodeDecodeError as error:
            raise self.error(f"it is not UTF-8 text, at byte {error.start:,}") from None

    def json(self, data: bytes, *, hand_written: bool = False, table: Table | None = None) -> Any:
        """Parsed JSON. One that is `hand_written` is read as TOML is: no key may come twice.

        In any other, `table` makes each object from its pairs.
        """
        if data.count(b"[") + data.count(b"{") > MOST_CONTAINERS:
            raise self.error(f"it has over the limit of {MOST_CONTAINERS:,} lists and objects")
        try:
            if hand_written:
                return json.loads(self._composed(data), object_pairs_hook=self._distinct)
            return json.loads(self.text(data), object_pairs_hook=table)
        except json.JSONDecodeError as error:
            if not error.doc.strip():
                raise self.error("it is empty") from None
            comma = error.doc[: error.pos].rstrip()[-1:] == ","
            near = "," * comma + error.doc[error.pos : error.pos + 80]
            cause = error.msg + _hint(near, _JSON_SLIPS)
            raise self.error(f"line {error.lineno}, column {error.colno}: {cause}") from None
        except RecursionError:
            raise self.error(f"it nests more than {DEEPEST} deep") from None

    def toml(self, data: bytes) -> dict[str, Any]:
        """Parsed TOML."""
        import tomllib  # most games have none

        text = self._composed(data)
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            # The parser gives only a line, so the entry is the last heading at or above it.
            at = re.search(r"at line (\d+)", str(error))
            above = text.split("\n")[: int(at[1]) if at else None]
            headings = [m[1] for line in above if (m := re.match(r"\s*\[+([^\]]+)\]", line))]
            with self.at(headings[-1] if headings else ""):
                raise self.error(f"{error}{_hint(above[-1], _TOML_SLIPS)}") from None

    def _composed(self, data: bytes) -> str:
        return composed(self.text(data))

    def _distinct(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(table := dict(pairs)) < len(pairs):
            ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
            raise self.error(f"it has the key {key!r} twice in one object")
        return table

    def claim(self, *, size: int = 0, cells: int = 0) -> None:
        """Count bytes or cells against the limits, before they are allocated."""
        self._bytes, self._cells = self._bytes + size, self._cells + cells
        if size < 0 or cells < 0:
            raise self.error("it has a negative size")
        if self._bytes > LARGEST_UNPACKED:
            raise self.error(f"it unpacks to over the limit of {LARGEST_UNPACKED:,} bytes")
        if self._cells > MOST_CELLS:
            raise self.error(f"it has over the limit of {MOST_CELLS:,} cells")

    def inflate(self, data: bytes, size: int) -> bytes:
        """zlib or gzip data that must unpack to exactly `size` bytes."""
        self.claim(size=size)
        try:
            result = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, size + 1)
        except zlib.error as error:
            raise self.error(f"its compressed data is damaged ({error})") from None
        return self.exactly(result, size)

    def exactly(self, data: bytes, size: int) -> bytes:
        """Unpacked data, if it is `size` bytes."""
        if len(data) != size:
            found = "more" if len(data) > size else f"{len(data):,}"
            raise self.error(f"its data should unpack to {size:,} bytes, not {found}")
        return data

    def _read(self, path: Path) -> bytes:
        if not os.path.isfile(path):
            raise MissingFile(self._where("there is no such file"))
        self._files[path] = None
        try:
            if path.stat().st_size > LARGEST_FILE:
                raise self.error(f"it is over the limit of {LARGEST_FILE:,} bytes")
            return path.read_bytes()
        except OSError as error:
            raise self.error(error.strerror or str(error)) from None

    def _where(self, cause: str) -> str:
        def name(path: Path, places: list[str]) -> str:
            return ", ".join([str(path), *list(filter(None, places))[-4:]])

        *outer, last = (name(*step) for step in self._trail)
        return f"{last}: {cause}" + "".join(f" (referred to by {each})" for each in outer[::-1][:4])


def is_xml(data: bytes) -> bool:
    """Whether a file starts with a tag, in any encoding."""
    return data[:4096].removeprefix(codecs.BOM_UTF8).lstrip(b"\xff\xfe\0 \t\r\n").startswith(b"<")


def path_from(folder: Path, name: str) -> Path:
    """The full path for a name in a file, which any system may have written."""
    return Path(os.path.abspath(folder / name.replace("\\", "/")))


def _hint(text: str, slips: dict[str, str]) -> str:
    return next((f"; {advice}" for slip, advice in slips.items() if re.search(slip, text)), "")


def _loosely(wanted: Path) -> Path | None:
    def fold(name: str) -> str:
        return composed(name).casefold()

    path = Path(wanted.anchor)
    for part in wanted.parts[1:]:
        if not os.path.exists(path / part):
            try:
                part = min(name for name in os.listdir(path) if fold(name) == fold(part))
            except (OSError, ValueError):
                return None
        path /= part
    return path
