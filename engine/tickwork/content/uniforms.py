"""`Uniforms`: the fields of a game's component, as the numbers that an effect is given."""

import dataclasses
from collections.abc import Iterable, Sequence
from numbers import Integral, Real
from typing import Any

from tickwork.components.values.colour import rgba
from tickwork.core.errors import BadType, BadValue, TickworkError
from tickwork.ecs.naming import display_name
from tickwork.ecs.packed import Packed

Numbers = tuple[float, ...]


class Uniforms:
    """Lays a component out as four floats for each field that is a number, a point or a colour."""

    def __init__(self, kind: Any) -> None:
        if not isinstance(kind, type) or not (
            issubclass(kind, Packed) or dataclasses.is_dataclass(kind)
        ):
            raise BadType(f"uniforms= takes a dataclass or a Packed type, not {kind!r}")
        self.kind: type = kind
        try:
            default = kind()
        except TypeError:
            raise BadType(
                f"as uniforms, {display_name(kind)} needs a default for each field"
            ) from None
        if issubclass(kind, Packed):
            hints: dict[str, Any] = {member.name: "" for member in kind._members}
        else:
            hints = {field.name: field.type for field in dataclasses.fields(kind)}
        self._floats = {name for name, hint in hints.items() if "float" in str(hint)}
        self.counts: dict[str, int] = {}
        """How many numbers each field has, in the order of the layout."""
        for name in hints:
            try:
                self.counts[name] = len(self._numbers(name, getattr(default, name)))
            except TickworkError:
                continue  # the component may hold other things too
        self.defaults = self.values(default)

    def values(self, component: Any) -> Numbers:
        """All of one component."""
        return tuple(n for name in self.counts for n in self.field(name, getattr(component, name)))

    def field(self, name: str, value: Any) -> Numbers:
        """The four floats for a value of one field."""
        numbers, count = self._numbers(name, value), self.counts[name]
        if len(numbers) != count and {len(numbers), count} != {3, 4}:
            raise BadValue(f"{self._what(name)} is {value!r}, which is not like its default")
        return (*numbers, 1, 1, 1)[:4]

    def keywords(self, values: Sequence[float]) -> dict[str, float | Numbers]:
        """Laid-out values by name, for an effect in NumPy."""
        return {
            name: values[4 * at] if count == 1 else tuple(values[4 * at : 4 * at + count])
            for at, (name, count) in enumerate(self.counts.items())
        }

    def _numbers(self, name: str, value: Any) -> Numbers:
        parts = tuple(value) if isinstance(value, Iterable) else (value,)
        # As for a Fade, three or four whole numbers are a colour.
        whole = len(parts) in (3, 4) and all(isinstance(part, Integral) for part in parts)
        if isinstance(value, str) or (whole and name not in self._floats):
            return tuple(level / 255 for level in rgba(self._what(name), value))
        if not 0 < len(parts) <= 4 or not all(isinstance(part, Real) for part in parts):
            raise BadType(
                f"{self._what(name)} must be a number, a point or a colour, not {value!r}"
            )
        return tuple(map(float, parts))

    def _what(self, name: str) -> str:
        return f"{display_name(self.kind)}.{name}"
