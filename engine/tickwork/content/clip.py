"""Audio clips, from samples or a file. libsndfile reads files without an audio device."""

import os
import sys
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.content.source import BadFile
from tickwork.core.errors import BadType, BadValue

Samples = NDArray[np.float32]
"""Frames from -1 to 1, one to a row."""

RATE = 44_100
"""Frames a second, of what is heard and of a sound made from an array."""
_KEPT = 10
"""Seconds up to which a recording is kept in memory. A longer one is streamed from its file."""


class Clip:
    """A recording, in one channel or two."""

    def __init__(self, source: Path | NDArray[Any]) -> None:
        self.path: Path | None = None
        self.frames: int
        self.channels: int
        self._kept: Samples | None = None
        if isinstance(source, Path):
            self._open(source)
        else:
            self._kept, self.rate = _adopt(source), RATE
            self.frames, self.channels = self._kept.shape
        self.seconds = self.frames / self.rate

    def _open(self, path: Path) -> None:
        import soundfile  # slow to import, and a silent game never needs it

        self.path = path
        try:
            with soundfile.SoundFile(_native(path)) as file:
                self.rate = file.samplerate
                self.frames = file.frames
                self.channels = file.channels
                if self.frames <= _KEPT * self.rate:
                    self._kept = np.nan_to_num(file.read(self.frames, "float32", always_2d=True))
                    self.frames = len(self._kept)
        except soundfile.LibsndfileError as error:
            raise BadFile(f"{path} cannot be read as a sound: {error.error_string}") from None
        if not self.frames:
            raise BadFile(f"{path} has no samples in it")
        if self.channels > 2:
            raise BadFile(f"{path} has {self.channels} channels; export it as mono or stereo")


class ClipReader:
    """One listener's way through a clip."""

    def __init__(self, clip: Clip, *, loop: bool) -> None:
        self.clip, self.loop = clip, loop
        self._start = 0
        self._held = np.zeros((0, clip.channels), np.float32) if clip._kept is None else clip._kept
        self._file = None
        if clip._kept is None and clip.path:
            import soundfile

            try:
                self._file = soundfile.SoundFile(_native(clip.path))
                # Or it seeks after every read, which garbles an MP3. `seek` itself still works.
                self._file.seekable = lambda: False
            except soundfile.LibsndfileError as error:
                raise BadFile(f"{clip.path} can no longer be read: {error.error_string}") from None

    def read(self, start: int, count: int) -> Samples:
        """Exactly `count` frames. Past the end comes the beginning, or else silence."""
        frames = self.clip.frames
        if self.loop and self._file is None:
            return self._held.take(np.arange(start, start + count) % frames, axis=0)
        out, done = np.zeros((count, self.clip.channels), np.float32), 0
        while done < count and (self.loop or start + done < frames):
            first = (start + done) % frames
            wanted = min(count - done, frames - first)
            piece = self._piece(first, wanted)
            out[done : done + len(piece)] = piece
            done += wanted
        return out

    def close(self) -> None:
        """Let go of the file."""
        if self._file is not None:
            self._file.close()

    def _piece(self, first: int, count: int) -> Samples:
        file, end = self._file, self._start + len(self._held)
        if file is not None and not self._start <= first <= first + count <= end:
            # Reads overlap a little, and seeking back in a compressed file is slow and inexact.
            try:
                if not self._start <= first <= end:
                    self._start = end = file.seek(first)
                fresh = file.read(first + count - end, "float32", always_2d=True)
            except RuntimeError:  # libsndfile's: a damaged stretch is silence
                self._held = self._held[:0]
                return self._held
            kept = self._held[first - self._start : end - self._start]
            self._start, self._held = first, np.concatenate([kept, np.nan_to_num(fresh)])
        return self._held[first - self._start :][:count]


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


def _native(path: Path) -> str | bytes:
    """soundfile refuses a name that is not in the locale's encoding, unless it comes as bytes."""
    return str(path) if sys.platform == "win32" else os.fsencode(path)
