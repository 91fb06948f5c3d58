"""The shape of a saved state. docs/save-format.md describes it; change the two together."""

from typing import Annotated, Any

import msgspec
import numpy as np

from tickwork.core.errors import TickworkError
from tickwork.ecs.naming import PREFIX

REVISION = 2
"""Rises with each release whose saves hold something new, so that an older one refuses them."""

LARGEST_FILE = 512 << 20
LARGEST_VALUES = 32 << 20
"""Bytes of state that are not arrays. Decoding them takes up to 60 times as much memory."""
DEEPEST = 64
"""How deeply user data may nest."""

_Few = msgspec.Meta(max_length=10_000)


class SaveError(TickworkError, ValueError):
    """A state that cannot be saved, or a save or recording that cannot be read."""


class Missing(SaveError):
    """A state that needs an asset, a level or a story entry which the game lacks."""

    def __init__(self, message: str, steps: str = "") -> None:
        super().__init__(message)
        self.steps = steps
        """What a migration would say, if that has a new name."""


class TooNew(SaveError):
    """A file that is not damaged, but is from a later Tickwork."""


class Array(msgspec.Struct, array_like=True):
    """One field of a packed type: a value for each entity, or a single value that all share."""

    dtype: str
    width: int
    """Numbers in each value, or 0 for a lone number."""
    data: bytes
    texts: list[str] | None = None
    """For a text field, the strings that the numbers index."""


class Group(msgspec.Struct, omit_defaults=True):
    """Every component of one type in a room, in id order."""

    entities: bytes
    arrays: Annotated[dict[str, Array], _Few] = {}
    fields: Annotated[list[str], _Few] | None = None
    """For a dataclass, the names for each row in `values`; without them, values stand whole."""
    values: bytes = b""


class RoomState(msgspec.Struct):
    """One room."""

    entities: bytes
    components: Annotated[dict[str, Group], _Few]
    events: Annotated[dict[str, bytes], _Few]
    parts: Annotated[dict[str, bytes], _Few]
    hints: Annotated[dict[str, bytes], _Few] = {}
    """What helps a load to continue exactly, but follows from the rest and so is not hashed."""
    resources: Annotated[dict[str, bytes], _Few] = {}
    """Its copies of the per-room resources."""


class Description(msgspec.Struct, omit_defaults=True):
    """One of the game's own types as it was, for a load to find it and see what has changed."""

    module: str = ""
    fields: dict[str, str] = {}
    """The annotation of each field."""
    bits: dict[str, str] = {}
    """For a flag, the number of each member, in decimal."""


Descriptions = dict[str, Description]
Shared = dict[str, list[tuple[int, int]]]
"""For some packed values, by their `label`: a place in them, and the number of the object there.

A number below 0 is minus the id of the entity whose packed component it is.
"""


def label(kind: str, name: str, room: str = "") -> str:
    """The key in `Shared` for the "components", "events" or "resources" of one type."""
    return f"{kind}/{name}/{room}"


class State(msgspec.Struct):
    """A whole game."""

    version: int
    """The game's own version, for its migrations."""
    next_id: int
    stack: Annotated[list[str], _Few]
    rooms: Annotated[dict[str, RoomState], _Few]
    resources: Annotated[dict[str, bytes], _Few]
    parts: Annotated[dict[str, bytes], _Few]
    revision: int = REVISION
    types: Descriptions = {}
    shared: Shared = {}
    entries: list[tuple[str, str]] = []
    """The story's entries that inventories and topics hold."""
    named_rooms: list[str] | msgspec.UnsetType = msgspec.UNSET
    """In a save, the rooms that `build` made or gave a system. None of these four is hashed."""


class _Revision(msgspec.Struct):
    """Read first and alone, since a later revision may shape the rest differently."""

    revision: int = 1


encode = msgspec.msgpack.encode


def unpack(data: bytes, kind: Any) -> Any:
    """Decode MessagePack, once a pass that allocates nothing has shown its lengths to be true."""
    msgspec.msgpack.decode(data, type=msgspec.Raw)
    return msgspec.msgpack.decode(data, type=kind)


def is_snapshot(value: object) -> bool:
    """Whether a value came from `world.snapshot`: a state with no stack and one room called ""."""
    return (
        type(value) is bytes
        and value[1:9] == b"\xa7version"
        and b"\xa5stack\x90\xa5rooms\x81\xa0" in value[:64]
    )


def decode(data: bytes | memoryview) -> State:
    """A state from its bytes, with its shape and size checked but nothing built."""
    try:
        if (revision := msgspec.msgpack.decode(data, type=_Revision).revision) > REVISION:
            raise TooNew(f"a newer Tickwork wrote it: revision {revision}, not {REVISION}")
        state = msgspec.msgpack.decode(data, type=State)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise SaveError(f"its state is malformed: {error}") from None
    state.revision = revision
    loose = [*state.resources.values()]
    for room in state.rooms.values():
        loose += [*room.events.values(), *room.resources.values()]
        loose += [group.values for group in room.components.values()]
    if (size := sum(map(len, loose))) > LARGEST_VALUES:
        raise SaveError(f"it holds {size:,} bytes of plain data; the limit is {LARGEST_VALUES:,}")
    for room in state.rooms.values():
        for name, group in room.components.items():
            if name.startswith(PREFIX):
                _check_finite(name.removeprefix(PREFIX), group)
    return state


def _check_finite(name: str, group: Group) -> None:
    for field, array in group.arrays.items():
        if array.dtype == "<f8":
            values = np.frombuffer(array.data, "<f8", len(array.data) // 8)
            # An infinite z is a fair way to say "in front of everything".
            if np.isnan(values).any() if field == "z" else not np.isfinite(values).all():
                raise SaveError(f"a {name}.{field} is not a finite number")
