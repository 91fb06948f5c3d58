"""Making an MP3 state its length. Without a Xing frame, libsndfile guesses one and stops there."""

import re
import struct
from typing import NamedTuple

_KILOBITS = {
    True: (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0),
    False: (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0),
}
"""Of layer III, by whether it is MPEG 1."""
_RATES = (44_100, 48_000, 32_000, 0)
_HALVINGS = {3: 0, 2: 1, 0: 2}
"""Of the rate, for MPEG 1, 2 and 2.5."""
_SYNC = re.compile(rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb]")
_JUNK = 4096
"""False starts of a frame, after which the rest of a file is taken to be no sound."""


class _Frame(NamedTuple):
    size: int
    kind: tuple[int, bool]
    """Its rate and whether it is mono, which must not change."""
    body: int
    """Where its data begins, after the header and the side information."""


def with_length(data: bytes) -> bytes | None:
    """The file's frames after a Xing frame that counts them, or None if it needs no such help."""
    at, false_starts = _next_frame(data, 0, _JUNK)
    if not (first := _frame(data, at)):
        return None
    if first.size >= first.body + 16 and data.startswith((b"Xing", b"Info"), at + first.body):
        flags, _, size = struct.unpack_from(">3I", data, at + first.body + 4)
        # More frames after its stated end are those of another file, joined on.
        if flags & 3 == 3 and not _frame(data, _next_frame(data, at + size, _JUNK)[0]):
            return None
    header, count, runs = data[at : at + 4], 0, []
    while at < len(data):
        begin = at
        while (frame := _frame(data, at)) and frame.kind == first.kind:
            at, count = at + frame.size, count + 1
        runs.append(data[begin:at])
        at, false_starts = _next_frame(data, at + bool(frame), false_starts - 1)
    # Its own header, without a checksum or padding, at a rate of bits that leaves room.
    header = bytes((255, header[1] | 1, header[2] & 0x0C | 0x90, header[3]))
    xing = _frame(header + bytes(2048), 0)
    assert xing
    tag = header.ljust(xing.body, b"\0") + b"Xing" + struct.pack(">2I", 1, count)
    return b"".join([tag.ljust(xing.size, b"\0"), *runs])


def _frame(data: bytes, at: int) -> _Frame | None:
    """The whole frame that begins here, if one does."""
    if at + 4 > len(data) or not _SYNC.match(data, at):
        return None
    version, rates, mono = data[at + 1] >> 3 & 3, data[at + 2], data[at + 3] >> 6 == 3
    first = version == 3
    kilobits, rate = _KILOBITS[first][rates >> 4], _RATES[rates >> 2 & 3] >> _HALVINGS[version]
    if not (kilobits and rate):
        return None
    size = (144_000 if first else 72_000) * kilobits // rate + (rates >> 1 & 1)
    body = (21 if mono else 36) if first else (13 if mono else 21)
    return _Frame(size, (rate, mono), body) if at + size <= len(data) else None


def _next_frame(data: bytes, at: int, false_starts: int) -> tuple[int, int]:
    """Past tags and junk, the next frame that another follows, or else the end of the file."""
    while false_starts > 0:
        if data.startswith(b"TAG", at):
            at += 128
        elif data.startswith(b"ID3", at):
            at += 10 + sum((b & 127) << 7 * (3 - i) for i, b in enumerate(data[at + 6 : at + 10]))
        elif found := _SYNC.search(data, at):
            frame = _frame(data, at := found.start())
            if frame and (after := _frame(data, at + frame.size)) and after.kind == frame.kind:
                return at, false_starts
            at += 1
        else:
            break
        false_starts -= 1
    return len(data), 0
