"""Sprite sheets: frames and named animations."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

import pygame

from tickwork.components.sprite import LARGEST_IMAGE
from tickwork.content.directions import Directions, angles
from tickwork.content.names import ByName
from tickwork.content.primitive import Primitive
from tickwork.content.slices import Slices
from tickwork.core import checks
from tickwork.core.checks import Point
from tickwork.core.errors import BadType, BadValue

MIDDLE = 0.5, 0.5
LONGEST = 7200
"""Seconds of an animation in a file, since one of uneven frames plays from a table of its time."""


@dataclass(frozen=True)
class Frames:
    """An animation: a run of a sheet's frames."""

    frames: Sequence[int]
    """Frame numbers in the order shown, counted from 0 along the sheet's rows."""
    _: KW_ONLY
    seconds: float | Sequence[float] = 0.1
    """Seconds for each frame, at least 0.001: one number, or one each, kept to 1/6000 s."""
    loop: bool = True
    """Whether it starts again. Otherwise it holds the last frame and emits `AnimationEnded`."""
    events: Mapping[int, str | Sequence[str]] = field(default_factory=dict, hash=False)
    """The name of an `AnimationEvent`, or several, by place in `frames`, from 0."""

    def __post_init__(self) -> None:
        if not isinstance(self.frames, Iterable):
            raise BadType(f"Frames takes a list of frame numbers, not {self.frames!r}")
        frames = tuple(checks.whole("a frame number", frame, low=0) for frame in self.frames)
        if not frames:
            raise BadValue("Frames needs at least one frame")
        seconds: float | tuple[float, ...]
        if isinstance(self.seconds, Iterable):
            given = checks.items("Frames.seconds", self.seconds, len(frames), "one for each frame")
            seconds = tuple(checks.number("Frames.seconds", s, low=0.001, high=600) for s in given)
        else:
            seconds = checks.number("Frames.seconds", self.seconds, low=0.001, high=1e9)
        object.__setattr__(self, "frames", frames)
        object.__setattr__(self, "seconds", seconds)
        object.__setattr__(self, "loop", checks.flag("Frames.loop", self.loop))
        object.__setattr__(self, "events", _events(self.events, len(frames)))


def _events(events: Any, count: int) -> dict[int, str | tuple[str, ...]]:
    if not isinstance(events, Mapping):
        raise BadType(f'events are names by place in the run, as {{2: "hit"}}, not {events!r}')
    checked: dict[int, str | tuple[str, ...]] = {}
    for place, given in events.items():
        if not 0 <= (place := checks.whole("an event's place", place)) < count:
            raise BadValue(
                f"the event {given!r} is at {place}, but the run has places 0 to {count - 1}: "
                "count from the run's first frame, not the sheet's"
            )
        listed = given if isinstance(given, list | tuple) else (given,)
        if names := tuple(dict.fromkeys(checks.text("an event's name", each) for each in listed)):
            checked[place] = names if len(names) > 1 else names[0]
    return dict(sorted(checked.items()))


def names_at(run: Frames, place: int) -> Sequence[str]:
    """The events of one place in a run."""
    names = run.events.get(place, ())
    return (names,) if isinstance(names, str) else names


Picture = pygame.Surface | Primitive


@dataclass(frozen=True)
class Sheet:
    """An image asset: one frame or many, each 32-bit with straight alpha."""

    frames: Sequence[Picture]
    animations: Mapping[str, Frames] = field(default_factory=dict)
    directions: tuple[float, ...] = ()
    """The way that each row of a set faces, in degrees clockwise; empty if it has no sets."""
    columns: int = 1
    slices: Slices = field(default_factory=dict)
    pivots: Mapping[int, Point] = field(default_factory=dict)
    """By frame, what takes the place of `Sprite.anchor` while that is `MIDDLE`."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "animations", ByName(self.animations))
        object.__setattr__(self, "slices", ByName(self.slices))
        # Packers write the middle for every frame that was given no other.
        object.__setattr__(self, "pivots", {n: p for n, p in self.pivots.items() if p != MIDDLE})

    def anchor(self, frame: int, given: Point) -> Point:
        """The anchor of a sprite that shows a frame."""
        return self.pivots.get(frame, given) if given == MIDDLE else given

    def in_costume(self, animation: str, costume: str) -> str:
        """The animation that plays for this one in a costume."""
        worn = f"{costume}_{animation}"
        return worn if costume and worn in self.animations else animation


def blank(size: tuple[int, int]) -> pygame.Surface:
    """A transparent surface in the one pixel format that the engine uses."""
    return pygame.Surface(size, pygame.SRCALPHA, 32)


def adopt(what: str, surface: pygame.Surface) -> pygame.Surface:
    """A copy of any surface in the engine's format, with its colour key and alpha applied."""
    size = checks.size(f"the size of {what}", surface.get_size(), high=LARGEST_IMAGE)
    if surface.get_bitsize() > 8:
        result = surface.convert(blank((1, 1)))
        result.set_colorkey(None)
        result.set_alpha(255)
    else:
        solid = surface.copy()
        solid.set_alpha(None)
        result = blank(size)
        # tobytes turns a palette's alpha and a colour key into real alpha.
        pixels = pygame.image.frombytes(pygame.image.tobytes(solid, "RGBA"), size, "RGBA")
        result.blit(pixels, (0, 0))
    if (alpha := surface.get_alpha()) not in (None, 255):
        result.fill((255, 255, 255, alpha or 0), special_flags=pygame.BLEND_RGBA_MULT)
    return result


def cut(
    name: str,
    image: pygame.Surface,
    cell: tuple[int, int],
    animations: Mapping[str, Frames],
    directions: Directions = 1,
) -> Sheet:
    """Split an image into equal cells, row by row."""
    w, h = checks.size(f"the cell of {name!r}", cell, high=LARGEST_IMAGE)
    width, height = image.get_size()
    if width % w or height % h:
        raise BadValue(f"{name!r} is {width}x{height}, which cells of {w}x{h} do not divide")
    frames = [image.subsurface(x, y, w, h) for y in range(0, height, h) for x in range(0, width, w)]
    ways, columns = angles(name, directions, height // h), width // w
    if not isinstance(animations, Mapping):
        raise BadType(f"the animations of {name!r} must be {{name: Frames}}, not {animations!r}")
    sheet = Sheet(frames, {}, ways, columns)
    for title, run in animations.items():
        check_run(name, sheet, title, run)
    return replace(sheet, animations=animations)


def check_run(name: str, sheet: Sheet, title: str, run: Frames) -> None:
    """Raise unless a sheet can play a run."""
    checks.text("an animation's name", title)
    if not isinstance(run, Frames):
        raise BadType(f"animation {title!r} of {name!r} must be a Frames(...), not {run!r}")
    if max(run.frames) >= len(sheet.frames):
        raise BadValue(
            f"animation {title!r} uses frame {max(run.frames)}, but {name!r} has frames "
            f"0 to {len(sheet.frames) - 1}"
        )
    for frame in run.frames if sheet.directions else ():
        if row := frame // sheet.columns % len(sheet.directions):
            raise BadValue(
                f"animation {title!r} of {name!r} uses frame {frame}, but a sheet with "
                f"directions takes those of its first row: here {frame - row * sheet.columns}"
            )
