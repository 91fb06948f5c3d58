"""Audio clips, from samples or a file, and reading them at the rate of what is heard."""

import itertools
import math
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from tickwork.core.errors import BadType, BadValue

if TYPE_CHECKING:
    from tickwork.content.sound_file import SoundFile

Samples = NDArray[np.float32]
"""Frames from -1 to 1, one to a row."""

RATE = 44_100
"""Frames a second, of what is heard and of a sound made from an array."""
_KEPT = 10
"""Seconds up to which a recording is kept in memory. A longer one is streamed from its file."""
_BLOCK = 8192
_RUN_UP = 256
"""Frames at the lower rate that the resampler needs before its output is right."""
_HISTORY = 2 * RATE
"""Frames that a reader keeps behind it, since seeking back in a compressed file is slow."""


class Clip:
    """A recording, in one channel or two."""

    def __init__(self, source: Path | NDArray[Any]) -> None:
        self._source: Samples | SoundFile
        if isinstance(source, Path):
            from tickwork.content import sound_file  # slow to import, and a silent game needs none

            self._source = file = sound_file.SoundFile(source)
            self._rate, self._length, self.channels = file.rate, file.frames, file.channels
            self._loop = file.loop
            if file.frames <= _KEPT * file.rate:
                self._source = np.concatenate([*file.blocks(0, file.frames)])
        else:
            self._source = _adopt(source)
            self._rate, (self._length, self.channels) = RATE, self._source.shape
            self._loop = 0, self._length
        self.seconds = self._length / self._rate
        self.frames = math.ceil(self._length * RATE / self._rate)
        """At `RATE`."""
        self.loop_start = self._loop[0] / self._rate
        self.loop_length = (self._loop[1] - self._loop[0]) / self._rate
        """In seconds, as `loop_start` is."""
        self.whole: Samples | None = None
        """All of it at `RATE`, unless it is streamed."""
        if isinstance(self._source, np.ndarray):
            self.whole = (
                self._source if self._rate == RATE else _resampled(self._source, self._rate)
            )

    def wrapped(self, seconds: float) -> float:
        """Where in the recording it is, when it has looped for this long."""
        start = self.loop_start
        return seconds if seconds < start else start + (seconds - start) % self.loop_length

    def played(self, start: int, *, loop: bool) -> Generator[Samples]:
        """Blocks at `RATE` from a frame on, for ever: after the end comes the loop, or silence."""
        if self._rate == RATE:
            yield from self._unrolled(start, loop)
            return
        import soxr

        # The loop is unrolled first, so that its seam is resampled as any other place is. The
        # resampler begins a little early, at a moment that is a whole frame at both rates.
        beat = RATE // math.gcd(RATE, self._rate)
        early = start - _RUN_UP * math.ceil(RATE / self._rate)
        at = max(early // beat * beat, 0)
        resampler = soxr.ResampleStream(self._rate, RATE, self.channels)
        for block in self._unrolled(at * self._rate // RATE, loop):
            made = resampler.resample_chunk(block)
            yield made[max(start - at, 0) :]
            at += len(made)

    def _unrolled(self, start: int, loop: bool) -> Iterator[Samples]:
        first, stop = self._loop if loop else (0, self._length)
        if loop and start >= stop:
            start = first + (start - first) % (stop - first)
        yield from self._blocks(min(start, stop), stop)
        if not loop:
            yield from itertools.repeat(np.zeros((_BLOCK, self.channels), np.float32))
        if stop - first < _BLOCK:
            lap = np.concatenate([*self._blocks(first, stop)])
            yield from itertools.repeat(np.tile(lap, (_BLOCK // len(lap), 1)))
        while True:
            yield from self._blocks(first, stop)

    def _blocks(self, start: int, stop: int) -> Iterator[Samples]:
        if not isinstance(source := self._source, np.ndarray):
            return source.blocks(start, stop)
        return (source[at : min(at + _BLOCK, stop)] for at in range(start, stop, _BLOCK))


class ClipReader:
    """One listener's way through a clip. Its frames count on through every lap of a loop."""

    def __init__(self, clip: Clip, *, loop: bool) -> None:
        self.clip, self.loop = clip, loop
        self._start = 0
        self._held = np.zeros((0, clip.channels), np.float32)
        self._blocks: Generator[Samples] | None = None

    def read(self, start: int, count: int) -> Samples:
        """Exactly `count` frames at `RATE`, which must not be written to."""
        if not self.loop and self.clip.whole is not None:
            part = self.clip.whole[start : start + count]
            return part if len(part) == count else np.pad(part, ((0, count - len(part)), (0, 0)))
        end = self._start + len(self._held)
        if self._blocks is None or not self._start <= start <= end:
            self.close()
            self._blocks = self.clip.played(start, loop=self.loop)
            self._start, self._held, end = start, self._held[:0], start
        if end < start + count:
            first = max(start - _HISTORY, self._start)
            parts = [self._held[first - self._start :]]
            while end < start + count:
                parts.append(next(self._blocks))
                end += len(parts[-1])
            self._start, self._held = first, np.concatenate(parts)
        return self._held[start - self._start :][:count]

    def close(self) -> None:
        """Let go of the file."""
        if self._blocks is not None:
            self._blocks.close()
            self._blocks = None


def _resampled(samples: Samples, rate: int) -> Samples:
    import soxr

    made: Samples = soxr.resample(samples, rate, RATE)
    return made


def _adopt(samples: NDArray[Any]) -> Samples:
    """A copy of a game's array. What is too loud is clipped, as a WAV file would have it."""
    kind = samples.dtype
    if kind.kind != "f" and (kind.kind, kind.itemsize) != ("i", 2):
        raise BadType(f"a sound's samples must be floats from -1 to 1, or int16, not {kind}")
    if not samples.size:
        raise BadValue("a sound needs at least one sample")
    if samples.ndim == 0 or samples.shape[1:] not in ((), (1,), (2,)):
        hint = "; transpose it with .T" if samples.ndim == 2 and len(samples) <= 2 else ""
        raise BadValue(f"a sound's shape must be (n,) or (n, 2), not {samples.shape}{hint}")
    if not np.isfinite(samples).all():
        raise BadValue("a sound's samples must be finite, and some are NaN or infinite")
    scaled = samples.clip(-1, 1) if kind.kind == "f" else samples / 32768
    copy: Samples = np.array(scaled, np.float32, order="C").reshape(len(samples), -1)
    return copy
