"""Saved parts: getters and setters for the engine's own state, such as the time or a camera."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import msgspec

from tickwork.state.schema import SaveError, unpack


class Part(NamedTuple):
    """State of a type that msgspec can check: a dataclass, whose `__post_init__` may validate."""

    kind: Any
    read: Callable[[], Any]
    write: Callable[[Any], None]
    """Must not fail for a value that was decoded as `kind`."""
    optional: bool = False
    """Whether it is left out while it is None, so that it costs other games nothing."""


def part_of(owner: Any, kind: Any) -> Part:
    """The part for a dataclass with `kind.of(owner)` and `saved.restore(owner)`."""
    return Part(kind, lambda: kind.of(owner), lambda saved: saved.restore(owner))


def attribute(owner: Any, name: str, kind: Any) -> Part:
    """The part for one attribute that is plain data already."""
    return Part(kind, lambda: getattr(owner, name), lambda value: setattr(owner, name, value))


Parts = Mapping[str, Part]


def capture(parts: Parts) -> dict[str, bytes]:
    """Each part's state, with its fields in an order that does not depend on their declaration."""
    encode = msgspec.msgpack.Encoder(order="sorted").encode
    values = ((name, parts[name].read()) for name in sorted(parts))
    return {name: encode(v) for name, v in values if v is not None or not parts[name].optional}


def prepare(parts: Parts, saved: dict[str, bytes], otherwise: dict[str, bytes]) -> dict[str, Any]:
    """Decode saved parts. One that the engine has gained since comes from `otherwise`."""
    if unknown := saved.keys() - parts.keys():
        raise SaveError(f"it holds the state of {min(unknown)!r}, which a newer Tickwork wrote")
    absent = {name: msgspec.msgpack.encode(None) for name, part in parts.items() if part.optional}
    values = {}
    for name, data in (otherwise | absent | saved).items():
        try:
            values[name] = unpack(data, parts[name].kind)
        except msgspec.MsgspecError as error:
            raise SaveError(f"its {name} is malformed: {error}") from None
    return values


def apply(parts: Parts, values: dict[str, Any]) -> None:
    """Give each part its decoded state."""
    for name, part in parts.items():
        if name in values:
            part.write(values[name])
