"""The audio device: opened at the first sound, and kept supplied through SDL's own queue.

SDL drains the queue without Python. pygame's mixer would wait for the GIL at the end of each block.
"""

import ctypes
import sys
import warnings
from collections.abc import Callable
from contextlib import ExitStack
from ctypes import c_char_p, c_int, c_uint8, c_uint16, c_uint32, c_void_p
from functools import partial
from typing import Any

import numpy as np
import pygame

from tickwork.audio.mixer import Mixer
from tickwork.audio.streams import Stream
from tickwork.content.clip import RATE, Samples
from tickwork.platform.sdl import function
from tickwork.platform.stderr import muted_stderr

_AUDIO = 0x10
_INT16 = 0x8010 if sys.byteorder == "little" else 0x9010
_FRAME_BYTES = 4
_BUFFER = 1024
_TRIES = 3

_init = function("InitSubSystem", c_int, c_uint32)
_quit = function("QuitSubSystem", None, c_uint32)
_error = function("GetError", c_char_p)
_open = function("OpenAudioDevice", c_uint32, c_char_p, c_int, c_void_p, c_void_p, c_int)
_close = function("CloseAudioDevice", None, c_uint32)
_pause = function("PauseAudioDevice", None, c_uint32, c_int)
_lock = function("LockAudioDevice", None, c_uint32)
_unlock = function("UnlockAudioDevice", None, c_uint32)
_queue = function("QueueAudio", c_int, c_uint32, c_void_p, c_uint32)
_queued = function("GetQueuedAudioSize", c_uint32, c_uint32)
_clear = function("ClearQueuedAudio", None, c_uint32)


class _AudioSpec(ctypes.Structure):
    _fields_ = (
        *(("freq", c_int), ("format", c_uint16), ("channels", c_uint8), ("silence", c_uint8)),
        *(("samples", c_uint16), ("padding", c_uint16), ("size", c_uint32)),
        *(("callback", c_void_p), ("userdata", c_void_p)),
    )


class Speakers:
    """Plays streams. Without a device it warns once, and drops them."""

    def __init__(self) -> None:
        self._tried = False
        self._device = 0
        self._opened = ExitStack()
        self._mixer = Mixer()
        self._end = 0
        """The frame at which the device's queue ends."""

    def start(self, streams: list[Stream]) -> None:
        """Begin some streams at once."""
        if streams and not self._tried:
            self._open()
        if self._device:
            self._mixer.add(streams)
            self.feed()

    def feed(self) -> None:
        """Keep the device supplied, with what the streams now wish."""
        if self._device and self._mixer.update(self._played):
            self._send()

    def close(self) -> None:
        """Fall silent, and give the device back."""
        self._mixer.close()
        self._opened.close()

    def _send(self) -> None:
        for tries_left in reversed(range(_TRIES)):
            now = self._played
            if self._replace(now, self._mixer.mix(now), late_too=not tries_left):
                break
        self._mixer.sent()

    @property
    def _played(self) -> int:
        return self._end - int(_queued(self._device)) // _FRAME_BYTES

    def _replace(self, now: int, mix: Samples, *, late_too: bool) -> bool:
        """Swap the queue, unless the device has moved on and would miss the start of a sound."""
        data = (mix.clip(-1, 1, out=mix) * 32767).astype(np.int16)
        address, device = data.ctypes.data, self._device
        _lock(device)
        try:
            late = min(self._played - now, len(data))
            if late and not late_too:
                return False
            _clear(device)
            _queue(device, address + late * _FRAME_BYTES, (len(data) - late) * _FRAME_BYTES)
            self._end = now + len(data)
        finally:
            _unlock(device)
        return True

    def _open(self) -> None:
        self._tried = True
        spec = _AudioSpec(RATE, _INT16, channels=2, samples=_BUFFER)
        with muted_stderr():
            started = _init(_AUDIO) == 0
            self._device = started and _open(None, False, ctypes.byref(spec), None, 0)
        if started:
            self._opened.callback(_quit, _AUDIO)
        if not self._device:
            cause = _error().decode("utf-8", "replace")
            self._opened.close()
            warnings.warn(f"there is no audio device, so the game is silent: {cause}", stacklevel=2)
            return
        self._opened.callback(setattr, self, "_device", 0)
        self._opened.callback(_close, self._device)
        _pause(self._device, False)
        # pygame takes SDL's audio for its own: `init` would do nothing, and `quit` would end ours.
        for name in "init", "quit":
            own = getattr(pygame.mixer, name)
            self._opened.callback(setattr, pygame.mixer, name, own)
            setattr(pygame.mixer, name, partial(self._while_closed, own))

    def _while_closed(self, call: Callable[..., None], *arguments: Any, **keywords: Any) -> None:
        """Give the device back for the length of a call, and then play on from the same frame."""
        if not self._device:  # the game has kept this function beyond its run
            return call(*arguments, **keywords)
        self._end = self._played
        self._opened.close()
        try:
            call(*arguments, **keywords)
        finally:
            self._open()
            if self._device:
                self._send()
