"""Detecting changes to a class since a save that need a migration."""

import re
from typing import Any

from tickwork.ecs.naming import display_name
from tickwork.state.annotations import describe, fits, hints_of, is_of
from tickwork.state.classes import field_names
from tickwork.state.migration import Fields, Route
from tickwork.state.schema import Description, SaveError


class Patch:
    """Compares a type as a save describes it with the class that it has become."""

    def __init__(self, name: str, saved: Description, cls: Any, route: Route) -> None:
        def renamed(word: re.Match[str]) -> str:
            return route.follow(word[0])[0] or word[0]

        now = describe(cls)
        self._cls, self._hints, self._now = cls, hints_of(cls), now.fields
        self._names = frozenset(field_names(cls) or ())
        self._was = {
            route.field(name, field)[1]: re.sub(r"[\w.]+", renamed, hint) if route else hint
            for field, hint in saved.fields.items()
        }
        """The saved annotations, under the present names. Revision 1 has none."""
        self._changed = [f for f, hint in self._was.items() if self._now.get(f, hint) != hint]
        moved = saved.bits != now.bits or bool(route.follow(name)[1])
        bits = [(member, int(number)) for member, number in saved.bits.items()] if moved else []
        self._bits = sorted(bits, key=lambda pair: pair[1].bit_count())

    def check(self, fields: Fields) -> None:
        """Raise if these migrated fields would lose a value, or give one of a wrong type."""
        owner = display_name(self._cls)
        for field in self._changed:
            if field in fields and not fits(fields[field], self._hints[field]):
                raise SaveError(
                    f"{owner}.{field} has changed its type from {self._was[field]} to "
                    f"{self._now[field]}, which needs a migration with convert"
                )
        if self._names.issuperset(fields):
            return
        for lost in sorted(fields.keys() - self._names):
            for gained in sorted(self._hints.keys() - fields.keys()):
                if self._alike(lost, fields[lost], gained):
                    raise SaveError(
                        f"{owner} has lost the field {lost} and gained {gained}, of the same type: "
                        f'say in a migration either rename_field("{owner}", "{lost}", "{gained}") '
                        f'or drop_field("{owner}", "{lost}")'
                    )

    def members_in(self, number: int) -> tuple[list[str], int]:
        """The saved names of the members in a flag's number, and the bits that are left."""
        names, rest = [], number
        for name, bits in self._bits:
            if bits & rest and bits & number == bits:
                names.append(name)
                rest &= ~bits
        return names, rest

    def _alike(self, lost: str, value: Any, gained: str) -> bool:
        if lost in self._was:
            return self._was[lost] == self._now[gained]
        return is_of(value, self._hints[gained])
