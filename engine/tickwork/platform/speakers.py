"""pygame's mixer: opened at the first sound, and fed with a channel for each stream."""

import io
import struct
import warnings
from collections import deque

import numpy as np
import pygame

from tickwork.audio.spatial import CHANNELS
from tickwork.audio.streams import RATE, Stream
from tickwork.content.clip import Samples
from tickwork.platform.stderr import muted_stderr

_BLOCK = 0.07
"""Seconds. One block plays while one waits: a longer frame is a gap, a longer block more lag."""
_RELEASE_MS = 25


class _Channel:
    """A channel of the mixer."""

    def __init__(self, number: int, rate: int) -> None:
        self._channel, self._rate = pygame.mixer.Channel(number), rate
        # pygame corrupts memory if a channel holds the last reference to a sound that it plays.
        self._sent: deque[pygame.mixer.Sound] = deque(maxlen=4)

    @property
    def silent(self) -> bool:
        return self._channel.get_sound() is None

    def feed(self, stream: Stream) -> None:
        """Have one block playing and one waiting."""
        if self.silent and (missed := self._channel.get_queue()):
            self._channel.play(missed)  # it was queued just as the one before it ended
        for _ in range(2):
            if not stream.over and self._channel.get_queue() is None:
                self._queue(stream.render(round(_BLOCK * self._rate), self._rate))

    def release(self) -> None:
        """Fade out, quickly but without a click."""
        if not self.silent:
            self._queue(np.zeros((16, 2), np.float32))  # what waits would play after the fade
            self._channel.fadeout(_RELEASE_MS)

    def stop(self) -> None:
        for _ in range(2):  # stopping one block starts the next
            self._channel.stop()
        self._channel.set_volume(1)  # SDL undoes a fade only if that runs to its end

    def _queue(self, samples: Samples) -> None:
        # As a WAV file, so that SDL converts it for a mixer that the game opened in another format.
        data, rate = (samples.clip(-1, 1) * 32767).astype("<i2").tobytes(), self._rate
        header = struct.pack(
            "<4sI8sIHHIIHH4sI",
            *(b"RIFF", 36 + len(data), b"WAVEfmt ", 16, 1, 2, rate, 4 * rate, 4, 16),
            *(b"data", len(data)),
        )
        self._sent.append(sound := pygame.mixer.Sound(file=io.BytesIO(header + data)))
        if self.silent:
            self._channel.play(sound)
        else:
            self._channel.queue(sound)


class Speakers:
    """Plays streams. Without a device it warns once, and drops them."""

    def __init__(self) -> None:
        self._tried = self._opened = False
        self._idle: list[_Channel] = []
        """Those that have rested longest come first, as the others may still be ending."""
        self._busy: dict[Stream, _Channel] = {}

    def start(self, streams: list[Stream]) -> None:
        """Begin some streams at once."""
        if streams and not self._tried:
            self._open()
        self.feed()
        for stream in streams:
            if not self._idle:
                stream.reel.close()
                continue
            silent = (index for index, line in enumerate(self._idle) if line.silent)
            line = self._busy[stream] = self._idle.pop(next(silent, 0))
            line.stop()
            line.feed(stream)

    def feed(self) -> None:
        """Keep each stream's channel supplied, and take back those that are done with."""
        for stream, line in list(self._busy.items()):
            line.feed(stream)
            if stream.cut:
                line.release()
            if stream.cut or (stream.over and line.silent):
                stream.reel.close()
                self._idle.append(self._busy.pop(stream))

    def close(self) -> None:
        """Fall silent, and shut the mixer unless the game had opened it itself."""
        for stream in self._busy:
            stream.reel.close()
        if self._tried and pygame.mixer.get_init():
            for line in *self._idle, *self._busy.values():
                line.stop()
            if self._opened:
                pygame.mixer.quit()

    def _open(self) -> None:
        self._tried = True
        try:
            while not (opened := pygame.mixer.get_init()):
                with muted_stderr():
                    pygame.mixer.init(RATE, -16, 2, 1024, allowedchanges=0)
                self._opened = True
        except pygame.error as error:
            warnings.warn(f"there is no audio device, so the game is silent: {error}", stacklevel=2)
            return
        first = pygame.mixer.get_num_channels()
        last = first + 2 * CHANNELS  # room for music, and for sounds that are ending
        pygame.mixer.set_num_channels(last)
        self._idle = [_Channel(number, opened[0]) for number in range(first, last)]
