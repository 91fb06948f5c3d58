"""`SoundFile`: a sound's file, as libsndfile decodes it. That needs no audio device."""

import io
import os
import sys
import warnings
from bisect import bisect_left
from collections.abc import Generator
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
from numpy.typing import NDArray

from tickwork.content.formats import loop_points, mp3
from tickwork.content.source import LARGEST_FILE, BadFile

LOWEST_RATE, HIGHEST_RATE = 1000, 384_000
_BLOCK = 8192
_LEAD = 8192
"""Frames decoded before the place of a seek, since each frame of an MP3 draws on earlier ones."""
_LAST_PAGE = 255 * 2048
"""Frames that the last page of an Ogg may hold. libsndfile's seek into that page lands late."""
_MOST_FRAMES = 1 << 36
"""As many as a FLAC can have."""


class SoundFile:
    """Its rate, its true length and its loop. It holds nothing open."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._mended: bytes | None = None
        try:
            with self._open() as file:
                self.rate: int = file.samplerate
                self.channels: int = file.channels
                self._format, self._codec = file.format, file.subtype
            self._check()
            if self._codec == "MPEG_LAYER_III" and self._format == "MP3":
                self._mended = mp3.with_length(path.read_bytes())
            self.frames = self._length()
        except soundfile.LibsndfileError as error:
            raise BadFile(f"{path} cannot be read as a sound: {error.error_string}") from None
        except OSError as error:
            raise BadFile(f"{path} cannot be read: {error.strerror or error}") from None
        if not self.frames:
            raise BadFile(f"{path} has no samples in it")
        self.loop = self._loop()

    def blocks(self, start: int, stop: int) -> Generator[NDArray[np.float32]]:
        """Exactly these frames, clipped to -1 and 1. What is damaged or gone is silence."""
        try:
            with self._open() as file:
                if start:
                    last = self.frames - _LAST_PAGE if self._codec == "VORBIS" else start
                    file.read(start - file.seek(max(min(start - _LEAD, last), 0)), "float32")
                while len(block := file.read(min(_BLOCK, stop - start), "float32", True)):
                    start += len(block)
                    yield np.nan_to_num(block.clip(-1, 1), copy=False)
        except soundfile.LibsndfileError:
            pass
        for first in range(start, stop, _BLOCK):
            yield np.zeros((min(_BLOCK, stop - first), self.channels), np.float32)

    def _open(self) -> Any:
        # soundfile refuses a name that is not in the locale's encoding, unless it comes as bytes.
        name = str(self.path) if sys.platform == "win32" else os.fsencode(self.path)
        file = soundfile.SoundFile(io.BytesIO(self._mended) if self._mended else name)
        # Or it seeks after every read, which garbles an MP3. `seek` itself still works.
        file.seekable = lambda: False
        return file

    def _check(self) -> None:
        if self.channels > 2:
            raise BadFile(f"{self.path} has {self.channels} channels; export it as mono or stereo")
        if not LOWEST_RATE <= self.rate <= HIGHEST_RATE:
            raise BadFile(
                f"{self.path} has {self.rate:,} samples a second, and the limits are "
                f"{LOWEST_RATE:,} and {HIGHEST_RATE:,}"
            )
        if self._format == "MP3" and self.path.stat().st_size > LARGEST_FILE:
            raise BadFile(f"{self.path} is over the limit of {LARGEST_FILE:,} bytes for an MP3")

    def _length(self) -> int:
        """What it states, unless it states nothing or was cut short."""
        with self._open() as file:
            stated = min(int(file.frames), _MOST_FRAMES)
        if self._format not in ("FLAC", "MP3") or not stated or not self._lacks(stated - 1):
            return stated  # libsndfile measures the other formats itself
        return bisect_left(range(stated), True, key=self._lacks)

    def _lacks(self, frame: int) -> bool:
        try:
            with self._open() as file:  # anew, since a failed seek spoils it
                return bool(file.seek(frame) != frame or not len(file.read(1, "float32")))
        except soundfile.LibsndfileError:
            return True

    def _loop(self) -> tuple[int, int]:
        try:
            if self._format in ("WAV", "WAVEX"):
                start, end = loop_points.of_wav(self.path)
            else:
                counted_at = 48_000 if self._codec == "OPUS" else self.rate
                start, end = loop_points.of_tags(self.path, self.rate, counted_at)
            stop = self.frames if end is None else min(end, self.frames)
            if 0 <= start < stop:
                return start, stop
            fault = f"its loop from sample {start:,} to {stop:,} is empty"
        except (ValueError, OSError) as error:
            fault = str(error)
        warnings.warn(f"{self.path}: {fault}, so all of it loops", stacklevel=2)
        return 0, self.frames
