"""Base classes for dataclass components with validation and change detection."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from tickwork.core.errors import BadField
from tickwork.ecs.keywords import check_positions, check_writable, field_hint, inherit, refuse_field

Rule = Callable[[str, Any], Any]
"""Takes the field's full name and a value; returns the value to store, or raises."""


def optional(rule: Rule) -> Rule:
    """`rule`, or None."""
    return lambda what, value: None if value is None else rule(what, value)


class Validated:
    """Checks every write against `_rules`, which has one entry for each field."""

    __slots__ = ()
    _rules: ClassVar[Mapping[str, Rule]] = {}
    _full_names: ClassVar[dict[str, str]]
    _internal: ClassVar[tuple[str, ...]] = ()
    """As for `Packed`. Declare each with `field(init=False, repr=False)`."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        inherit(cls, "_internal")
        cls._full_names = {}

    def _checked(self, name: str, value: Any) -> Any:
        if rule := self._rules.get(name):
            if (what := self._full_names.get(name)) is None:
                what = self._full_names[name] = f"{type(self).__name__}.{name}"
            return rule(what, value)
        if name.startswith("_"):
            return value
        if isinstance(getattr(type(self), name, None), property):
            check_writable(type(self), name)
            return value
        hint = field_hint(self, name, self._rules)
        raise BadField(f"{type(self).__name__} has no field {name!r}{hint}")

    def _unsaved(self) -> dict[str, Any]:
        """What a save holds in place of fields that are class data, or are not plain data."""
        return {}

    if not TYPE_CHECKING:  # or a type checker would accept any attribute

        def __new__(cls, /, *given, **fields):
            if given and len(given) > len(getattr(cls, "__match_args__", given)):
                check_positions(cls.__name__, cls.__init__, len(given))
            for name in fields:
                unknown = name not in cls._rules or name in cls._internal
                if unknown and hasattr(cls, "__dataclass_fields__"):
                    raise refuse_field(cls, name, cls._rules)
            return object.__new__(cls)

        def __setattr__(self, name, value):
            object.__setattr__(self, name, self._checked(name, value))


class Marks(set[int]):
    """The entities whose component of one type has changed since its one reader emptied this."""

    __slots__ = ("edited", "edits")

    def __init__(self) -> None:
        self.edits = [0]
        """How many times one has been written to or put in, for those that must not empty it."""
        self.edited: set[int] | None = None
        """Whose have been, for a second reader. None while there is none, or it has lost track."""


class Watched(Validated):
    """A component that marks its entity as changed when written to, so that nothing polls it.

    Adding, replacing or removing one, or killing its entity, leaves the same mark.
    """

    __slots__ = ("_encoded", "_watcher")
    _watcher: tuple[Marks, int] | None
    _sealed: ClassVar[bool] = False
    """Whether nothing that is saved of this very class can change without a mark.

    Then the rewind history keeps its bytes in `_encoded` until the next one.
    """

    def _mark(self) -> None:
        if watcher := getattr(self, "_watcher", None):
            marks, entity = watcher
            marks.add(entity)
            marks.edits[0] += 1
            if marks.edited is not None:
                marks.edited.add(entity)
            object.__setattr__(self, "_encoded", None)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__  # a copy belongs to no entity

    if not TYPE_CHECKING:

        def __new__(cls, /, *given, **fields):
            new = super().__new__(cls, *given, **fields)
            object.__setattr__(new, "_watcher", None)  # a slot that is unset is slow to ask for
            return new

        def __setattr__(self, name, value):
            value = self._checked(name, value)
            if getattr(self, "_watcher", None) and name[0] != "_":
                if hasattr(value, "ndim") or self.__dict__.get(name, ...) != value:
                    self._mark()
                elif vars(type(self)).get("_sealed"):
                    return  # an equal value may have other bytes, as -0.0 has
            object.__setattr__(self, name, value)
