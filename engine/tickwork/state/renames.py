"""The new names that one migration gives to assets, rooms, levels, layers and story entries."""

import re

ASSETS = "image", "animation", "font", "sound", "effect", "map", "tileset"
_ANY = "image", "animation", "font", "sound", "layer"
"""What a rename with no kind applies to. A map often has the name of its tileset's image."""

_TILE = re.compile(r".* \d+x\d+T?", re.DOTALL)
"""What follows the # in the name of a map's art. In that of a sheet's slice, it is the slice."""
_COPY = r"( \(\d+\))?( \(scaled\))?"
"""Follows the name of a layer that is the second of that name, or that parallax scales."""


class Renames:
    """They all apply at once, so two things may swap names. A new name of None means gone."""

    def __init__(self) -> None:
        self.names: dict[tuple[str | None, str], str | None] = {}
        """By kind and old name."""
        self.levels: dict[tuple[str, str], str] = {}
        """By map and old name."""
        self.layers: list[tuple[str, str | None, str, str | None]] = []
        """The map, the level if only one is meant, the old name and the new."""

    def name(self, kind: str, old: str) -> str | None:
        """What something is called after this migration."""
        for key in (kind, old), (None if kind in _ANY else kind, old):
            if key in self.names:
                return self.names[key]
        owner, mark, part = old.partition("#")
        if kind == "layer":
            return self._source(owner, part)
        if kind == "image" and mark:
            if _TILE.fullmatch(part):
                return f"{self._map(owner)}#{self._tile(part)}"
            return f"{self.name(kind, owner)}#{part}"
        return old

    def level(self, in_map: str, old: str) -> str:
        """What a level of a map is called after this migration."""
        found = (self.levels.get((each, old)) for each in self._both(in_map))
        return next(filter(None, found), old)

    def layer(self, in_map: str, level: str, name: str) -> str | None:
        """What a layer of a level is called after this migration."""
        stem = level.rpartition("/")[2]
        levels = None, level, stem, self.level(in_map, level), self.level(in_map, stem)
        # The longest name first, so that "Ground (2)" can be told from "Ground".
        for each, only, old, new in sorted(self.layers, key=lambda step: -len(step[2])):
            match = re.fullmatch(f"(.*/|){re.escape(old)}({_COPY})", name)
            if match and each in self._both(in_map) and only in levels:
                return None if new is None else match[1] + new + match[2]
        return name

    def _both(self, in_map: str) -> tuple[str, str]:
        """A map's names before and after, since a game may give either."""
        return in_map, self.names.get(("map", in_map)) or in_map

    def _map(self, owner: str) -> str:
        """A map, or one of a Tiled world as "WORLD:FOLDER/LEVEL"."""
        world, mark, key = owner.rpartition(":")
        if not mark or ("map", owner) in self.names:
            return self._both(owner)[1]
        folder, slash, level = key.rpartition("/")
        if (new := self.level(world, key)) == key:
            new = self.level(world, level)
            new = new if "/" in new else folder + slash + new
        return f"{self._both(world)[1]}:{new}"

    def _tile(self, part: str) -> str:
        tileset, slash, rest = part.rpartition("/")
        return f"{self.names.get(('tileset', tileset)) or tileset}{slash}{rest}"

    def _source(self, owner: str, part: str) -> str | None:
        """`Tilemap.source`, whose `part` starts with "LEVEL/" in an LDtk project."""
        world, mark, key = owner.rpartition(":")
        in_map, (path, slash, _) = world if mark else owner, part.rpartition("/")
        if (new := self.layer(in_map, key if mark else path, part)) is None:
            return None
        if slash and new.startswith(path + slash):
            new = self.level(in_map, path) + new.removeprefix(path)
        return f"{self._map(owner)}#{new}"
