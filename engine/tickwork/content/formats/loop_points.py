"""Loop points: a WAV's `smpl` chunk, or the tags LOOPSTART with LOOPLENGTH or LOOPEND."""

import struct
from pathlib import Path

_MOST_CHUNKS = 1000


def of_wav(path: Path) -> tuple[int, int | None]:
    """The first frame of its first loop, and the frame after the last if it says."""
    with open(path, "rb") as file:
        file.seek(12)
        for _ in range(_MOST_CHUNKS):
            if len(head := file.read(8)) < 8:
                break
            name, size = struct.unpack("<4sI", head)
            if name == b"smpl":
                if len(body := file.read(min(size, 60))) < 60:
                    break
                loops, start, last = struct.unpack("<28xI12x2I8x", body)
                return (start, last + 1) if loops and last else (0, None)
            file.seek(size + size % 2, 1)
    return 0, None


def of_tags(path: Path, rate: int, counted_at: int) -> tuple[int, int | None]:
    """The same from tags, which count samples at some rate, or give a time such as 1:02.5."""
    from tinytag import TinyTag, TinyTagException

    try:
        with open(path, "rb") as file:  # without its name, which may be of another format
            other = TinyTag.get(file_obj=file, duration=False).other
    except TinyTagException:  # the sound itself can be read
        return 0, None
    tags = {key.replace("_", "").replace("-", ""): values[0] for key, values in other.items()}

    def frames(key: str) -> int:
        text = tags.get(key, "0").strip()
        try:
            if text.isdecimal():
                return int(text) * rate // counted_at
            parts = reversed(text.split(":", 2))
            return round(sum(float(part) * 60**i for i, part in enumerate(parts)) * rate)
        except (ValueError, OverflowError):
            raise ValueError(f"its {key.upper()} is {text[:40]!r}, not samples or a time") from None

    start, length = frames("loopstart"), frames("looplength")
    return start, (start + length if length else frames("loopend") or None)
