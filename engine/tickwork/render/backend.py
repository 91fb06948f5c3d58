"""The interface between the scene and a back end: frames, passes and `Backend`.

    components -> sources -> passes -> back end

Whatever is measured in pixels here is in the framebuffer's, unless it is said to be the world's.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Protocol

import numpy as np
import pygame

from tickwork.components.values.colour import RGB
from tickwork.content.frame_table import FrameTable
from tickwork.content.sheet import Picture
from tickwork.core.arrays import Floats, find
from tickwork.ecs.pool import Ids
from tickwork.kernels import Kernels
from tickwork.kernels.layout import RANK_BITS
from tickwork.render.batch import Batch, Box
from tickwork.render.camera import View
from tickwork.render.commands import Command
from tickwork.render.lines import Lines

if TYPE_CHECKING:
    from tickwork.render.walls import Wall

MOST_PICKED = 200
"""Entities that `Backend.entities_at` gives. A crowd can be thousands deep."""


class Lights(NamedTuple):
    """What a pass is multiplied by. Each light takes a share of the darkness that is left:

    `1 - (1 - ambient) * product(1 - colour * falloff)`, where at `d` radii from its centre a
    light's falloff is `1 - (1 - max(1 - d * d, 0) ** 2) ** power`, or 0 behind a wall.
    """

    ambient: RGB
    centres: Floats
    """In world pixels: shape (2, n)."""
    radius: Floats
    """In world pixels. It is the same array for as long as it, `colour` and `power` hold still."""
    colour: Floats
    """Red, green and blue to 255: shape (n, 3)."""
    power: Floats
    walls: Sequence["Wall"]


class PassEffect(NamedTuple):
    """An effect on all that has been drawn inside a pass's rectangle."""

    name: str
    amount: float
    """Above 0, and at most 1."""
    density: float = 1
    """The framebuffer's pixels to one of the game's, in which effects are measured."""
    uniforms: Sequence[float] = ()
    """As its `Uniforms` lays them out."""


@dataclass(slots=True, eq=False)
class Pass:
    """One view of a room's world, or of its overlay, drawn over the passes before it.

    Its batches are drawn first. Then the lights, each effect and the wash apply, in that order, to
    all that is by then inside `clip`.
    """

    view: View
    """Of the whole framebuffer: a point is drawn at `(point - centre) * zoom + size / 2`, turned
    anticlockwise by its angle about the middle. Clips are not turned."""
    clip: Box | None = None
    """The rectangle outside which the pass changes nothing; None is the whole framebuffer."""
    batches: list[Batch] = field(default_factory=list)
    """Each has at least one row. Their order in this list only breaks ties."""
    lines: list[Lines] = field(default_factory=list)
    """They are drawn among the batches, in the same order."""
    lights: Lights | None = None
    effects: Sequence[PassEffect] = ()
    wash: tuple[RGB, float] | None = None
    """A colour laid over everything, and its alpha."""
    background: bool = False
    """Whether the frame's background is first put back inside `clip`, as under a viewport."""
    members: tuple[Ids, Ids] | None = None
    """The ranks of the rows that are in groups, rising, and whose each row is."""

    def entities(self, ranks: Ids) -> Ids:
        """Whose some of its ranks are."""
        if self.members is None:
            return ranks >> RANK_BITS
        known, owners = self.members
        at, grouped = find(known, ranks)
        return np.where(grouped, owners.take(at, mode="clip"), ranks >> RANK_BITS)

    @property
    def plain(self) -> bool:
        """Whether it has nothing but batches and lines."""
        return not (self.lights or self.effects or self.wash)


class Frame(NamedTuple):
    """All that one picture shows. Its arrays are good from `prepare` until `draw` returns."""

    size: tuple[int, int]
    """Of the framebuffer. It may differ from the last frame's."""
    background: RGB | Picture
    """A colour, or a picture that is stretched over black. A picture's pixels never change."""
    passes: list[Pass]
    seconds: float
    """Game time, for effects that move."""


class Setup(NamedTuple):
    """What a back end is made from."""

    frame_table: FrameTable
    """The picture of each frame number. A back end moves `retired` numbers to `spare`."""
    kernels: Kernels
    size: tuple[int, int]
    """Of the framebuffer, until a frame says otherwise."""
    y_sort: bool
    pixel_art: bool


class Display(Protocol):
    """A window, as far as drawing knows it."""

    fullscreen: bool

    def fit(self, size: tuple[int, int]) -> tuple[int, int]:
        """Show a game of this size from now on, and say how many of its pixels that fills."""

    def present(self, framebuffer: pygame.Surface, rects: list[pygame.Rect] | None) -> None:
        """Show these rectangles of a picture, or with None all of it."""


class Backend(Protocol):
    """Turns frames into pixels."""

    tile_chunk: int
    """The visible part of a tile map is rounded out to a multiple of this many cells. The more, the
    longer its `static` batch lasts as the camera moves, and the more of it is out of view."""

    def prepare(self, frame: Frame) -> None:
        """Erase: get ready to draw a frame. What is next painted or read has the background."""

    def draw(self) -> None:
        """Draw: paint the prepared frame's passes."""

    def paint(self, command: Command) -> None:
        """Paint over what is there, for this frame only. It may wait for `present` or `read`."""

    def present(self) -> None:
        """Update: show the picture in the window, if there is one. It may be asked again."""

    def read(self) -> pygame.Surface:
        """The picture, opaque and 32 bits deep. It is only lent, until the next call."""

    def attach(self, window: Display | None) -> None:
        """Start or stop presenting to a window."""

    def close(self) -> None:
        """Free what it holds. It is not used again."""

    def repainted(self) -> list[pygame.Rect]:
        """The parts of the picture that the last frame painted, for the inspector."""

    def entities_at(self, probe: pygame.Rect) -> list[tuple[int, bool]]:
        """The foremost entities whose boxes meet `probe`, and whether each has pixels there."""

    def box_of(self, entity: int) -> pygame.Rect | None:
        """The box round all that the last frame showed of an entity."""
