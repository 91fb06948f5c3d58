"""The arguments that a game was made with."""

from typing import NamedTuple

from tickwork.components.values.colour import ColourLike
from tickwork.content.folder import PathLike


class Options(NamedTuple):
    """A resource: the arguments of `Game`, checked."""

    title: str
    size: tuple[int, int]
    fit: str
    native_resolution: bool | None
    tick_rate: float
    background: ColourLike
    assets: PathLike | None
    seed: int | None
    max_entities: int
    y_sort: bool
    pixel_art: bool
    version: int
    rewind: float
    inspector: bool
    icon: str | None
