"""The GIF encoder's process, which keeps the work off the game's core and GIL.

It writes an empty line when it is ready, reads messages from standard input and answers in JSON.
If the game dies, the input just ends, and the GIF is finished all the same.
"""

import contextlib
import itertools
import json
import math
import os
import sys
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image

from tickwork.core.atomic import AtomicFile
from tickwork.devtools.gif.capture import ENDED, FRAME, MESSAGE
from tickwork.devtools.gif.writer import Writer


def _encode(source: BinaryIO, path: Path, width: int, height: int, shrink: int) -> dict[str, str]:
    size, length = (math.ceil(width / shrink), math.ceil(height / shrink)), 4 * width * height
    try:
        with AtomicFile(path) as output:
            writer, kind, time = Writer(output.file, size), None, 0
            while len(message := source.read(MESSAGE.size)) == MESSAGE.size:
                kind, time = MESSAGE.unpack(message)
                if kind != FRAME or len(frame := source.read(length)) < length:
                    break
                if shrink > 1:  # each byte is averaged alone, so their order does not matter
                    frame = Image.frombytes("RGBX", (width, height), frame).reduce(shrink).tobytes()
                pixels = np.frombuffer(frame, np.uint32) & np.uint32(0xFFFFFF)
                writer.add(pixels.reshape(size[::-1]), time)
            writer.finish(time)
            if not writer.time:
                return {}
            output.commit(path := path if kind == ENDED else _free(path))
        megabytes = path.stat().st_size / 1e6
        about = f"{size[0]}x{size[1]}, {writer.time / 100:,.1f} s, {megabytes:,.2f} MB"
        return {"path": str(path), "about": about}
    except OSError as error:
        return {"problem": error.strerror or str(error)}


def _free(path: Path) -> Path:
    """Where a failed run's GIF goes: it replaces nothing."""
    others = (path.with_stem(f"{path.stem}-crash-{number}") for number in itertools.count(1))
    return next(p for p in itertools.chain([path], others) if not os.path.lexists(p))


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(5)  # where cores are few, the game comes first
    os.write(1, b"\n")
    answer = _encode(sys.stdin.buffer, Path(sys.argv[1]), *map(int, sys.argv[2:]))
    with contextlib.suppress(OSError):  # the game may be gone
        os.write(1, json.dumps(answer).encode())
