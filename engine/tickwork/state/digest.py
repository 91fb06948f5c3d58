"""Checksums of a state."""

import hashlib
from collections.abc import Iterator

from tickwork.ecs.naming import PREFIX
from tickwork.state.schema import State, encode


def _pieces(state: State) -> Iterator[tuple[str, object]]:
    yield "next id", state.next_id
    yield "rooms", (state.stack, list(state.rooms))
    yield from state.parts.items()
    yield from state.resources.items()
    for name, room in state.rooms.items():
        yield "entities", (name, room.entities)
        for pieces in (room.components, room.events, room.resources, room.parts):
            for label, piece in pieces.items():
                yield label, (name, piece)


def digests(state: State) -> dict[str, bytes]:
    """A short hash for each component, resource and event type, and each part of the engine."""
    hashes: dict[str, bytes] = {}
    for label, piece in _pieces(state):
        label = label.removeprefix(PREFIX)
        hashes[label] = hashlib.sha256(hashes.get(label, b"") + encode(piece)).digest()[:8]
    return hashes


def checksum(state: State) -> str:
    """One hash of the whole, as 16 hexadecimal digits."""
    return hashlib.sha256(encode(digests(state))).hexdigest()[:16]


def differences(one: dict[str, bytes], other: dict[str, bytes]) -> list[str]:
    """The labels whose hashes differ."""
    return sorted(label for label in one | other if one.get(label) != other.get(label))
