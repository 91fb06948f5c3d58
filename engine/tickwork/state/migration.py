"""`Migration`: what changed between one version of a game and the next."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tickwork.core import checks
from tickwork.core.errors import BadType, suggest
from tickwork.ecs.naming import PREFIX
from tickwork.ecs.watched import optional
from tickwork.state.renames import ASSETS, Renames
from tickwork.state.revisions import RENAMED
from tickwork.state.schema import SaveError

Fields = dict[str, Any]
Converter = Callable[[Fields], Fields]


@dataclass(frozen=True)
class FieldRename:
    """The converter of `rename_field`."""

    old: str
    new: str

    def __call__(self, fields: Fields) -> Fields:
        return {self.new if name == self.old else name: value for name, value in fields.items()}


@dataclass(frozen=True)
class FieldDrop:
    """The converter of `drop_field`."""

    old: str

    def __call__(self, fields: Fields) -> Fields:
        return {name: value for name, value in fields.items() if name != self.old}


class Migration:
    """The steps that bring a save up by one version, applied in the order given.

    Types are named as strings, by the name that they have at that step. Each step returns the
    migration, so they chain.
    """

    _provided = True  # by Saves.migrate

    def __init__(self) -> None:
        self._steps: list[tuple[str, str | Converter | None]] = []
        self._renames = Renames()

    def rename(self, old: str, new: str) -> "Migration":
        """A class has a new name."""
        self._steps.append((checks.text("a type's name", old), checks.text("a type's name", new)))
        return self

    def drop(self, name: str) -> "Migration":
        """A class is gone: forget its components, resources and events. In a field it is None."""
        self._steps.append((checks.text("a type's name", name), None))
        return self

    def rename_field(self, name: str, old: str, new: str) -> "Migration":
        """A field of a class, or a member of an enum, has a new name."""
        old, new = checks.text("a field's name", old), checks.text("a field's name", new)
        return self.convert(name, FieldRename(old, new))

    def drop_field(self, name: str, field: str) -> "Migration":
        """A field of a class is gone, and no new one is meant to take its value.

        A dropped member of an enum becomes None, and one of a flag is left out.
        """
        return self.convert(name, FieldDrop(checks.text("a field's name", field)))

    def convert(self, name: str, change: Converter) -> "Migration":
        """Pass each instance's fields through `change`, which takes a dict and returns one."""
        if not callable(change):
            raise BadType(f"convert takes a function from a dict to a dict, not {change!r}")
        self._steps.append((checks.text("a type's name", name), change))
        return self

    def rename_asset(self, old: str, new: str, *, kind: str | None = None) -> "Migration":
        """An image, animation, font or sound has a new name.

        `kind` says which, where several share the name. A "map", a map's "tileset" or an "effect"
        is renamed only with its `kind`.
        """
        kind = None if kind is None else checks.choice("an asset's kind", kind, ASSETS)
        return self._rename(kind, old, checks.text("an asset's name", new))

    def rename_room(self, old: str, new: str | None) -> "Migration":
        """A room has a new name. With None the game no longer has it, and a save keeps its own."""
        return self._rename("room", old, optional(checks.text)("a room's name", new))

    def rename_level(self, map: str, old: str, new: str) -> "Migration":
        """A level of an LDtk project or a Tiled world has a new name."""
        key = checks.text("a map's name", map), checks.text("a level's name", old)
        self._renames.levels[key] = checks.text("a level's name", new)
        return self

    def rename_layer(
        self, map: str, old: str, new: str | None, *, level: str | None = None
    ) -> "Migration":
        """A tile layer has a new name, in every level of a map or in one. With None it is gone."""
        where = checks.text("a map's name", map), optional(checks.text)("a level's name", level)
        names = checks.text("a layer's name", old), optional(checks.text)("a layer's name", new)
        self._renames.layers.append((*where, *names))
        return self

    def rename_item(self, old: str, new: str | None) -> "Migration":
        """An item, in an `Inventory` or the story, has a new name. With None it is gone."""
        return self._rename("item", old, optional(checks.text)("an item's name", new))

    def rename_dialogue(self, old: str, new: str | None) -> "Migration":
        """A dialogue entry or a topic has a new name. With None it is gone."""
        return self._rename("dialogue", old, optional(checks.text)("an entry's name", new))

    def _rename(self, kind: str | None, old: str, new: str | None) -> "Migration":
        self._renames.names[kind, checks.text("the old name", old)] = new
        return self


class Route:
    """The migrations between a save's version and the game's."""

    def __init__(self, migrations: Sequence[Migration] = ()) -> None:
        self._migrations = migrations
        self._steps = [step for migration in migrations for step in migration._steps]

    def __bool__(self) -> bool:
        return bool(self._steps)

    def new_names(self) -> set[str]:
        """The present name of every type that a step concerns."""
        names = (self.follow(subject, at)[0] for at, (subject, _) in enumerate(self._steps))
        return set(filter(None, names))

    def follow(self, name: str, start: int = 0) -> tuple[str | None, list[Converter]]:
        """What a saved type is called now (None if dropped), and the changes to its fields."""
        name, converters = RENAMED.get(name, name), []
        for subject, step in self._steps[start:]:
            if subject in (name, name.removeprefix(PREFIX)):
                if step is None:
                    return None, []
                if isinstance(step, str):
                    name = step
                else:
                    converters.append(step)
        return name, converters

    def field(self, name: str, field: str) -> tuple[str | None, str, bool]:
        """What a saved type and its field are called now, and whether `convert` had a hand."""
        now, converters = self.follow(name)
        for step in converters:
            if isinstance(step, FieldRename) and step.old == field:
                field = step.new
        return now, field, not all(isinstance(step, FieldRename | FieldDrop) for step in converters)

    def check(self, types: Mapping[str, Collection[str]], *, whole: bool = True) -> None:
        """Raise for a step that leads to none of these types and fields: it would lose data.

        Unless they are the `whole` of the game's, a step for another type is passed over.
        """
        for at, (subject, step) in enumerate(self._steps):
            name, later = self.follow(subject, at)
            if name is None:
                continue
            if (fields := types.get(name, types.get(PREFIX + name))) is None:
                if not whole:
                    continue
                raise SaveError(
                    f"a migration names the type {name}, which this game does not know; drop it "
                    f"in a later step, or register it{suggest(name, types)}"
                )
            if isinstance(step, FieldRename) and len(later) == 1 and step.new not in fields:
                hint = suggest(step.new, fields)
                raise SaveError(
                    f"a migration renames to {name}.{step.new}, which is not there{hint}"
                )

    def name(self, kind: str, name: str) -> str | None:
        """What a saved asset, layer or story entry is called now, or None if it is gone."""
        for migration in self._migrations:
            if (new := migration._renames.name(kind, name)) is None:
                return None
            name = new
        return name

    def asset(self, kind: str, name: str) -> str:
        """The same, for a kind that cannot be gone."""
        return self.name(kind, name) or name

    def room(self, name: str) -> str:
        """What a saved room is called now. One that is gone keeps its last name."""
        for migration in self._migrations:
            if (new := migration._renames.name("room", name)) is None:
                break
            name = new
        return name

    def level(self, in_map: str, level: str) -> tuple[str, str]:
        """What a saved map and its level are called now."""
        for renames in (migration._renames for migration in self._migrations):
            in_map, level = renames.name("map", in_map) or in_map, renames.level(in_map, level)
        return in_map, level

    def layer(self, in_map: str, level: str, name: str) -> str:
        """What a saved level's layer is called now. One that is gone keeps its name."""
        for migration in self._migrations:
            name = migration._renames.layer(in_map, level, name) or name
            in_map, level = Route([migration]).level(in_map, level)
        return name
