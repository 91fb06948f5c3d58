"""Saved parts: getters and setters for the engine's own state, such as the time or a camera."""

import functools
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import msgspec

from tickwork.state.schema import SaveError, unpack

_encode = msgspec.msgpack.Encoder(order="sorted").encode
_SMALL = 4096
"""Bytes."""


class Part(NamedTuple):
    """State of a type that msgspec can check: a dataclass, whose `__post_init__` may validate."""

    kind: Any
    read: Callable[[], Any]
    write: Callable[[Any], None]
    """Must not fail for a value that was decoded as `kind`."""
    optional: bool = False
    """Whether it is left out while it is None, so that it costs other games nothing."""
    later: Callable[[], tuple[Callable[[], Any], int]] | None = None
    """If `read` is slow: gives what returns the present value at any time, and its bytes."""


class Deferred:
    """Stands for a part's bytes in the rewind history, until they are wanted."""

    def __init__(self, read: Callable[[], Any], size: int) -> None:
        self._read, self._size = read, size

    def __len__(self) -> int:
        return self._size

    def __bytes__(self) -> bytes:
        return _encode(self._read())


def part_of(owner: Any, kind: Any) -> Part:
    """The part for a dataclass with `kind.of(owner)` and `saved.restore(owner)`."""
    return Part(kind, lambda: kind.of(owner), lambda saved: saved.restore(owner))


def attribute(owner: Any, name: str, kind: Any) -> Part:
    """The part for one attribute that is plain data already."""
    return Part(kind, lambda: getattr(owner, name), lambda value: setattr(owner, name, value))


Parts = Mapping[str, Part]


def capture(parts: Parts, *, defer: bool = False) -> dict[str, bytes]:
    """Each part's state, with its fields in an order that does not depend on their declaration."""
    captured: dict[str, Any] = {}
    for name, part in sorted(parts.items()):
        if defer and part.later:
            captured[name] = Deferred(*part.later())
        elif (value := part.read()) is not None or not part.optional:
            captured[name] = _encode(value)
    return captured


def prepare(parts: Parts, saved: dict[str, bytes], otherwise: dict[str, bytes]) -> dict[str, Any]:
    """Decode saved parts. One that the engine has gained since comes from `otherwise`."""
    if unknown := saved.keys() - parts.keys():
        raise SaveError(f"it holds the state of {min(unknown)!r}, which a newer Tickwork wrote")
    absent = {name: msgspec.msgpack.encode(None) for name, part in parts.items() if part.optional}
    values = {}
    for name, data in (otherwise | absent | saved).items():
        try:
            values[name] = _decoded(bytes(data), parts[name].kind)
        except msgspec.MsgspecError as error:
            raise SaveError(f"its {name} is malformed: {error}") from None
    return values


def _decoded(data: bytes, kind: Any) -> Any:
    """Restarts and rewinds meet the same bytes again and again, so what cannot change is shared."""
    if len(data) <= _SMALL and (found := _constant(data, kind)):
        return found[0]
    return unpack(data, kind)


@functools.lru_cache(maxsize=64)
def _constant(data: bytes, kind: Any) -> tuple[Any] | None:
    value = unpack(data, kind)
    try:
        hash(value)
    except TypeError:
        return None
    return (value,)


def apply(parts: Parts, values: dict[str, Any]) -> None:
    """Give each part its decoded state."""
    for name, part in parts.items():
        if name in values:
            part.write(values[name])
