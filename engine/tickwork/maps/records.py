"""What a room remembers of the levels that were spawned in it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from msgspec import msgpack

from tickwork.core.checks import Point
from tickwork.maps.level import Level

Layers = list[tuple[str, int]]
"""Each layer's name and entity."""
Objects = list[tuple[int | str, int]]
"""Each object's id and entity. One that became several entities comes once for each."""


@dataclass
class LevelRecord:
    """One call of `Maps.spawn`."""

    map: str
    level: str
    at: Point
    solid: str | None
    parallax: bool
    classes: list[str]
    """Those that had a bundle function."""
    ground: int
    """The place of the layer at z 0."""
    packed: bytes
    """Its `Layers` and `Objects`, so that thousands of them cost a snapshot nothing."""

    def __post_init__(self) -> None:
        self.members()

    def members(self) -> tuple[Layers, Objects]:
        """The entities that it became, some of which may be gone."""
        return msgpack.decode(self.packed, type=tuple[Layers, Objects])

    def rename_layers(self, renamed: Callable[[str], str]) -> None:
        """Follow layers whose names have changed."""
        layers, objects = self.members()
        self.packed = msgpack.encode(([(renamed(name), e) for name, e in layers], objects))

    def renumber(self, ids: Mapping[int, int]) -> None:
        """Follow entities whose ids have changed."""
        groups = [[(key, ids.get(e, e)) for key, e in group] for group in self.members()]
        self.packed = msgpack.encode(groups)


@dataclass
class LevelRecords:
    """A room's resource."""

    records: list[LevelRecord] = field(default_factory=list)
    """Oldest first. It is replaced, never changed."""
    described: tuple[object, int, list[tuple[list[int], Level]]] = (None, 0, [])
    """For some `records` and a revision of the assets: each one's layers, and its `Level`."""

    def saved(self) -> list[LevelRecord] | None:
        """None in a room without levels, which so has nothing to save."""
        return self.records or None

    def restore(self, records: list[LevelRecord] | None = None) -> None:
        """Take what a save had, or forget them all."""
        self.records = records or []
