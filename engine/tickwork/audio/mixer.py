"""Mixing sound well ahead of the device, so that a slow tick leaves no gap.

What is mixed ahead is a guess that nothing will change. When something does, it is mixed again.
Times are frames, counted as the device has played them.
"""

import math

import numpy as np

from tickwork.audio.streams import Stream
from tickwork.content.clip import RATE, Samples

_MUSIC_AHEAD, _EFFECT_AHEAD = RATE, RATE // 2
"""The least that is ready, and so the longest tick that is not heard."""
_BENDING_AHEAD = RATE // 6
"""The same while a pitch is changing, or is very high, since that is costly to work out again."""
_TOP_UP = RATE // 5
_GLIDE = RATE // 20
"""How long a change of volume, pan or pitch takes. The next change waits for it."""
_RELEASE = RATE // 40
_TURNS = 4
"""Channels worked out again in one update, unless more are running low. The rest take turns."""
_NOTICE = 1024
"""How far ahead a change begins, since the device may take more while it is worked out."""


class _Channel:
    """The frames of one stream that the device has not yet taken."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.start = 0
        self.waiting = True
        """Whether its frames begin wherever the device has got to."""
        self.frames: Samples = np.zeros((0, 2), np.float32)
        self._dry: Samples = np.zeros((0, stream.reader.clip.channels), np.float32)
        """The same, before their gain."""
        self._settled = 0
        """How many of them are needed to end a glide."""
        self._released = False

    @property
    def done(self) -> bool:
        return self.stream.over and not len(self.frames)

    @property
    def urgent(self) -> bool:
        return self.stream.cut or len(self.frames) < 2 * _GLIDE

    def move_to(self, now: int) -> None:
        """Drop what has been played."""
        if not self.waiting:
            played = now - self.start
            self.frames, self._dry = self.frames[played:], self._dry[played:]
            self._settled -= played
            self.waiting = not len(self.frames)
        self.start = now

    def update(self) -> bool:
        """Follow the stream's wish and keep enough ready, and say whether the frames changed."""
        stream, wish = self.stream, self.stream.wish
        if stream.cut:
            if released := not self._released:
                self._release()
            return released
        keep, free = min(_NOTICE, len(self.frames)), self._settled <= _NOTICE
        bends = free and (stream.speed, stream.reader.loop) != (wish.speed, wish.loop)
        swells = free and stream.gain != (wish.left, wish.right)
        ahead = _MUSIC_AHEAD if wish.key[0] == "music" else _EFFECT_AHEAD
        ahead = _BENDING_AHEAD if bends or wish.speed > 4 else ahead
        if bends:
            stream.take_back(len(self._dry) - keep)
            self._dry = self._dry[:keep]
        if bends or swells:
            self.frames, self._settled = self.frames[:keep], keep + _GLIDE
        elif not free or stream.over or len(self.frames) >= ahead:
            return False
        parts = [self._dry]
        if bends and not stream.over:
            parts.append(stream.samples(_GLIDE))
        if (lacking := ahead - sum(map(len, parts))) > 0 and not stream.over:
            wanted = lacking + (0 if bends else _TOP_UP)
            parts.append(stream.samples(math.ceil(min(wanted, stream.remaining))))
        self._dry = np.concatenate(parts) if len(parts) > 1 else self._dry
        kept, frames = len(self.frames), np.empty((len(self._dry), 2), np.float32)
        frames[:kept], self.frames = self.frames, frames
        stream.amplify(self._dry[kept:], frames[kept:], _GLIDE)
        return True

    def _release(self) -> None:
        """Fade out, quickly but without a click."""
        self._released = True
        self.frames = self.frames[: 0 if self.waiting else _NOTICE + _RELEASE]
        tail = self.frames[_NOTICE:]
        tail *= np.linspace(1, 0, _RELEASE, dtype=np.float32)[: len(tail), None]


class Mixer:
    """The sum of some streams, from the device's place onwards."""

    def __init__(self) -> None:
        self._channels: list[_Channel] = []

    def add(self, streams: list[Stream]) -> None:
        """Begin some streams together."""
        self._channels += map(_Channel, streams)

    def update(self, now: int) -> bool:
        """Bring every stream up to date, and say whether the mix has changed."""
        changed, rest = list[_Channel](), list[_Channel]()
        for channel in self._channels:
            channel.move_to(now)
            due = channel.urgent or len(changed) < _TURNS
            (changed if due and channel.update() else rest).append(channel)
            if channel.done:
                channel.stream.reader.close()
        self._channels = [channel for channel in rest + changed if not channel.done]
        return bool(changed)

    def mix(self, now: int) -> Samples:
        """All that is ready, from this frame on."""
        for channel in self._channels:
            channel.move_to(now)
        longest = max((len(channel.frames) for channel in self._channels), default=0)
        total = np.zeros((longest, 2), np.float32)
        for channel in self._channels:
            total[: len(channel.frames)] += channel.frames
        return total

    def sent(self) -> None:
        """The device has the last mix, so what was waiting has begun."""
        for channel in self._channels:
            channel.waiting = not len(channel.frames)

    def close(self) -> None:
        """Let go of every file."""
        for channel in self._channels:
            channel.stream.reader.close()
