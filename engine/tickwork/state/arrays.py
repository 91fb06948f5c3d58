"""Encoding and decoding of entity ids and packed columns."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import repeated
from tickwork.core.errors import TickworkError
from tickwork.ecs.fields import Name
from tickwork.ecs.interning import text_of
from tickwork.ecs.naming import display_name
from tickwork.ecs.packed import Member, Packed
from tickwork.ecs.pool import Ids, Records
from tickwork.state.migration import Fields, Route
from tickwork.state.reading import default, numeric
from tickwork.state.schema import LARGEST_VALUES, Array, SaveError


def pack_ids(ids: Ids) -> bytes:
    """Rising ids as (first, count) for each unbroken run."""
    if not len(ids) or ids[-1] - ids[0] + 1 == len(ids):
        return np.array([ids[0], len(ids)] if len(ids) else [], "<i8").tobytes()
    starts = np.concatenate([[0], (ids[1:] != ids[:-1] + 1).nonzero()[0] + 1, [len(ids)]])
    runs = np.empty((len(starts) - 1, 2), "<i8")
    runs[:, 0], runs[:, 1] = ids[starts[:-1]], starts[1:] - starts[:-1]
    return runs.tobytes()


def unpack_ids(data: bytes, most: int) -> Ids:
    """The ids, unless there are more than `most`."""
    if not data:
        return np.zeros(0, np.int64)
    firsts, counts = np.frombuffer(data, "<i8").reshape(-1, 2).T
    if (total := counts.sum(dtype=float)) > most:
        raise SaveError(f"it needs room for {total:,.0f} more entities than Game(max_entities=...)")
    if (counts < 1).any() or (firsts < 1).any() or (firsts[1:] < firsts[:-1] + counts[:-1]).any():
        raise SaveError("its entities are out of order")
    ids: Ids = np.arange(int(total)) + (firsts - counts.cumsum() + counts).repeat(counts)
    return ids


def pack_columns(cls: type[Packed], records: Records) -> dict[str, Array]:
    """Each field of some records. Text goes as itself, in an order that no code decides."""
    arrays = {}
    for member in sorted(cls._members, key=lambda member: member.name):
        values = records[member.name]
        data = values.astype(values.dtype.newbyteorder("<"), copy=False).tobytes()
        one = data[: len(data) // len(values)]
        shared = data == one * len(values)
        if isinstance(member.field, Name):
            arrays[member.name] = _texts(values[:1] if shared else values)
        else:
            width = values.shape[1] if values.ndim > 1 else 0
            arrays[member.name] = Array(
                values.dtype.newbyteorder("<").str, width, one if shared else data
            )
    return arrays


def _texts(codes: NDArray[Any]) -> Array:
    used = sorted(np.bincount(codes).nonzero()[0].tolist(), key=text_of)
    index = np.zeros(max(used) + 1, "u1" if len(used) <= 256 else "<u4")
    index[used] = range(len(used))
    return Array(index.dtype.str, 0, index.take(codes).tobytes(), list(map(text_of, used)))


def _values(array: Array, count: int) -> NDArray[Any]:
    values = np.frombuffer(array.data, numeric(array.dtype))
    values = values.reshape(-1, array.width) if array.width else values
    if len(values) not in (1, count):
        raise SaveError(f"a column has {len(values)} values for {count} entities")
    return values.view(np.uint8) != 0 if values.dtype == bool else values


def samples(arrays: dict[str, Array], count: int) -> Fields:
    """A value of the type of each column."""
    return {
        name: "" if array.texts is not None else _values(array, count)[0].tolist()
        for name, array in arrays.items()
    }


def unpack_columns(cls: Any, arrays: dict[str, Array], count: int, route: Route) -> Records:
    """Records of a packed type. New fields take their defaults, and old ones are dropped."""
    blank = cls.__new__(cls)
    for member in cls._members:
        if member.name not in arrays:
            setattr(blank, member.name, default(cls, member.name))
    records = repeated(blank, count)
    for member in cls._members:
        if array := arrays.get(member.name):
            records[member.name] = _column(cls, member, array, _values(array, count), route)
    return records


def _column(cls: Any, member: Member, array: Array, values: NDArray[Any], route: Route) -> Any:
    wanted, label = cls._dtype[member.name], f"{display_name(cls)}.{member.name}"
    if isinstance(member.field, Name) and array.texts is not None:
        kind = getattr(cls, "_assets", {}).get(member.name)
        try:
            codes = [member.field.encode(route.asset(kind, t) if kind else t) for t in array.texts]
        except TickworkError as error:
            raise SaveError(str(error)) from None
        return np.array(codes, np.int32).take(values)
    fits = np.can_cast(values.dtype, wanted.base) and values.shape[1:] == wanted.shape
    if not fits or array.texts is not None or isinstance(member.field, Name):
        raise SaveError(f"{label} has changed its type, which needs a migration")
    if member.field and not member.field.in_columns:
        _check_encoding(cls, member, values.astype(wanted.base))
    return values


def _check_encoding(cls: Any, member: Member, values: NDArray[Any]) -> None:
    """Refuse numbers that no write to the field could have stored, such as a false length."""
    assert member.field is not None
    blank = cls.__new__(cls)
    stored = np.frombuffer(blank, cls._dtype)[member.name]
    for value in np.unique(values, axis=0):
        setattr(blank, member.name, member.field.decode(value.tolist()))
        if (stored[0] != value).any():
            raise SaveError(f"a {display_name(cls)}.{member.name} is malformed")


def as_fields(cls: type, arrays: dict[str, Array], count: int) -> list[Fields]:
    """Saved columns as a dict for each entity, for a migration or a type no longer packed."""
    fields = {member.name: member.field for member in getattr(cls, "_members", ())}
    if count * len(arrays) > LARGEST_VALUES // 4:  # a shared value takes no room in the file
        raise SaveError(f"its {display_name(cls)} components unpack to more values than the limit")
    columns = {}
    for name, array in arrays.items():
        values = _values(array, count).tolist()
        if array.texts is not None:
            values = [array.texts[index] for index in values]
        elif (field := fields.get(name)) and not isinstance(field, Name):
            values = list(map(field.decode, values))
        columns[name] = values * (count // len(values))
    return [{name: values[i] for name, values in columns.items()} for i in range(count)]
