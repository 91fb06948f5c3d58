"""Validation for a field that holds several names."""

from collections.abc import Iterable
from typing import Any

from tickwork.core import checks
from tickwork.core.errors import BadType


def names(what: str, value: Any) -> tuple[str, ...]:
    """Strings in order. A set is sorted, since its own order differs between runs."""
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise BadType(f"{what} must be a list of strings, not {value!r}")
    found = [checks.text(f"each of {what}", each) for each in value]
    return tuple(sorted(found) if isinstance(value, set | frozenset) else found)
