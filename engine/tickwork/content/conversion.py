"""Making plain data into a game's types, by msgspec, and finding the key that is at fault."""

import re
from bisect import bisect_left
from itertools import islice
from typing import Any

import msgspec
from msgspec import inspect

from tickwork.core.errors import BadType, TickworkError, suggest

_RECORDS = inspect.DataclassType, inspect.StructType, inspect.TypedDictType
_OWN_WORDS = re.compile(r"^(Expected|Invalid|Number|Object)\b")
"""How msgspec begins a message. Any other is a game's, and may begin with a class's name."""


class Mismatch(Exception):
    """Data that does not fit its type, at a place such as `.bat.drops[2]`."""

    def __init__(self, place: str, cause: str) -> None:
        self.place, self.cause = place, cause


def convert(value: Any, kind: Any) -> Any:
    """`value` as a `kind`. It may be changed, and become part of the result."""
    try:
        return _convert(value, kind)
    except msgspec.ValidationError as error:
        found = re.fullmatch(r"(?s)(.*?)(?: - at (`key` in )?`\$(.*)`)?", str(error))
        assert found
        cause = _OWN_WORDS.sub(lambda word: word[0].lower(), found[1])
        cause += ", as a key" if found[2] else ""
        raise Mismatch(_place(value, kind, found[3] or "", str(error)), cause) from None


def _convert(value: Any, kind: Any) -> Any:
    return msgspec.convert(value, kind, str_keys=True, dec_hook=_construct)


def _construct(cls: type, value: Any) -> Any:
    """A class that msgspec does not know, such as `pygame.Color`, from its arguments."""
    try:
        return cls(**value) if isinstance(value, dict) else cls(value)
    except TickworkError as error:
        raise ValueError(str(error)) from None


def _place(whole: Any, kind: Any, path: str, message: str) -> str:
    """msgspec's path, with the keys of dicts where it writes `[...]`.

    It stops at the first fault, so the key is the last of the fewest entries that give that fault.
    """
    value, place = whole, ""
    for field, index in re.findall(r"\.([^.\[]+)|\[([^\]]+)\]", path):
        key: Any = field or (int(index) if index.isdigit() else None)
        if key is None:
            key = _faulty_key(value, whole, kind, message)
        place += f"[{key}]" if isinstance(key, int) else f".{key}"
        try:
            value = value[key]
        except (LookupError, TypeError):  # a renamed field with a dot in its name
            return path
    return place


def _faulty_key(table: dict[str, Any], whole: Any, kind: Any, message: str) -> str:
    """The key in `table`, which is somewhere in `whole`. The table is left with that one alone."""
    entries = table.copy()

    def fails(count: int) -> bool:
        table.clear()
        table.update(islice(entries.items(), count + 1))
        try:
            _convert(whole, kind)
        except msgspec.ValidationError as error:
            return str(error) == message
        return False

    key = list(entries)[bisect_left(range(len(entries) - 1), True, key=fails)]
    table.clear()
    table[key] = entries[key]
    return key


def check_keys(value: Any, kind: Any) -> None:
    """Raise for a key that its type has no field for, which msgspec would pass over."""
    try:
        shape = inspect.type_info(kind)
    except (TypeError, NameError) as error:
        raise BadType(f"data cannot be read as {kind!r}: {error}") from None
    _check(value, shape, "")


def _check(value: Any, shape: inspect.Type, place: str) -> None:
    if not isinstance(value, dict | list):
        return
    if isinstance(shape, inspect.Metadata):
        _check(value, shape.type, place)
    elif isinstance(shape, inspect.UnionType):
        for each in shape.types:  # at most one takes a table, and one a list, but for tags
            tag = getattr(each, "tag_field", None)
            if not tag or (isinstance(value, dict) and value.get(tag) == getattr(each, "tag", 0)):
                _check(value, each, place)
    elif isinstance(value, list):
        for at, (each, inner) in enumerate(zip(value, _items(shape, len(value)), strict=False)):
            _check(each, inner, f"{place}[{at}]")
    elif isinstance(shape, inspect.DictType):
        for key, each in value.items():
            _check(each, shape.value_type, f"{place}.{key}")
    elif isinstance(shape, _RECORDS):
        fields = {field.encode_name: field.type for field in shape.fields}
        for key, each in value.items():
            if key in fields:
                _check(each, fields[key], f"{place}.{key}")
            elif key != getattr(shape, "tag_field", None):
                cause = f"{shape.cls.__name__} has no field {key!r}{suggest(key, fields)}"
                raise Mismatch(place, cause)


def _items(shape: inspect.Type, count: int) -> list[inspect.Type]:
    """The type of each thing in a list."""
    if isinstance(shape, inspect.CollectionType):
        return [shape.item_type] * count
    if isinstance(shape, inspect.TupleType):
        return list(shape.item_types)
    return [each.type for each in shape.fields] if isinstance(shape, inspect.NamedTupleType) else []
