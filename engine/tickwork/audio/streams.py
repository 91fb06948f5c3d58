"""Resampling sounds into blocks for the mixer, so that pitch and volume can change."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.audio.spatial import AudibleSound
from tickwork.components.gameplay.timing import SLACK
from tickwork.content.asset_store import AssetStore
from tickwork.content.clip import RATE as RATE
from tickwork.content.clip import Clip, ClipReader, Samples

_STRAY = 0.25
"""Seconds by which a sound's place may jump in the state before its stream starts again there."""


class Stream:
    """One sound on its way to the mixer. It keeps its own place, by the device's clock."""

    def __init__(self, clip: Clip, wish: AudibleSound, real_dt: float) -> None:
        self.wish = wish
        self.reel = ClipReader(clip, loop=wish.loop)
        self.cut = False
        """Whether it was stopped before its end."""
        fresh = wish.elapsed <= wish.speed * real_dt + SLACK  # begun between ticks, and run once
        self._place = 0.0 if fresh else wish.elapsed * clip.rate
        self._speed = wish.speed
        self._gain = np.array((wish.left, wish.right), np.float32) * fresh  # or it would click

    @property
    def over(self) -> bool:
        """Whether it has no more samples to give."""
        return self.cut or (not self.wish.loop and self._place >= self.reel.clip.frames)

    def render(self, frames: int, rate: int) -> Samples:
        """The next stereo frames. Speed and gain glide to the wish across them."""
        clip, wish = self.reel.clip, self.wish
        ramp = np.arange(1, frames + 1) / frames
        speed, gain = wish.speed, np.array((wish.left, wish.right), np.float32)
        steps = (self._speed + (speed - self._speed) * ramp) * (clip.rate / rate)
        first = int(self._place)
        places = steps.cumsum() - steps + (self._place - first)
        self.reel.loop = wish.loop
        source = self.reel.read(first, int(places[-1] + steps[-1]) + 2)
        if steps.max() <= 2:
            samples = _interpolated(source, places)
        else:  # the mean of each step, or what is now too high to hear would come back as a whine
            sums = source.cumsum(axis=0, dtype=float) - source
            ends = _interpolated(sums, np.append(places, places[-1] + steps[-1]))
            samples = (np.diff(ends, axis=0) / steps[:, None]).astype(np.float32)
        gains = self._gain[:, None] + (gain - self._gain)[:, None] * ramp.astype(np.float32)
        self._place, self._speed, self._gain = first + places[-1] + steps[-1], speed, gain
        if wish.loop:
            self._place %= clip.frames
        block: Samples = (samples.T * gains).T
        return block

    def follows(self, wish: AudibleSound, real_dt: float) -> bool:
        """Whether a tick leads from its wish to this one, rather than a load or a fresh start."""
        moved, length = wish.elapsed - self.wish.elapsed, self.reel.clip.seconds
        error = moved - self.wish.speed * real_dt
        if wish.loop:
            error = (error + length / 2) % length - length / 2
        elif moved < 0 or (moved == 0 == wish.elapsed and self._place > 0):
            return False
        return abs(error) <= _STRAY + wish.speed * real_dt

    def ran_out(self, real_dt: float) -> bool:
        """Whether its sound was due to end in the tick just past."""
        wish = self.wish
        due = wish.elapsed + wish.speed * real_dt
        return not wish.loop and due >= self.reel.clip.seconds - SLACK


def _interpolated(rows: NDArray[Any], places: NDArray[Any]) -> NDArray[Any]:
    before = places.astype(np.intp)
    low, high = rows.take(before, axis=0), rows.take(before + 1, axis=0)
    between: NDArray[Any] = low + (high - low) * (places - before).astype(rows.dtype)[:, None]
    return between


class Streams:
    """A stream for each sound that is heard."""

    def __init__(self, asset_store: AssetStore, real_dt: float) -> None:
        self._asset_store, self._real_dt = asset_store, real_dt
        self._live: dict[tuple[str, int, str], Stream] = {}

    def follow(self, heard: list[AudibleSound]) -> list[Stream]:
        """Take up a tick's wishes, and return the streams that are new."""
        old, live, new = dict(self._live), {}, []
        for wish in heard:
            stream, clip = old.get(wish.key), self._asset_store.sound(wish.name)
            if stream and stream.reel.clip is clip and stream.follows(wish, self._real_dt):
                old.pop(wish.key).wish = wish
            else:
                new.append(stream := Stream(clip, wish, self._real_dt))
            live[wish.key] = stream
        for stream in old.values():  # the device runs a little late, so a last block may remain
            stream.cut = not stream.ran_out(self._real_dt)
        self._live = live
        return new
