"""Resampling sounds into blocks for the device, so that pitch and volume can change."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.audio.spatial import AudibleSound
from tickwork.components.gameplay.timing import SLACK
from tickwork.content.asset_store import AssetStore
from tickwork.content.clip import RATE, Clip, ClipReader, Samples

_STRAY = 0.25
"""Seconds by which a sound's place may jump in the state before its stream starts again there."""


class Stream:
    """One sound on its way to the device. It keeps its own place, by the device's clock."""

    def __init__(self, clip: Clip, wish: AudibleSound, real_dt: float) -> None:
        self.wish = wish
        self.reader = ClipReader(clip, loop=wish.loop)
        self.cut = False
        """Whether it was stopped before its end."""
        fresh = wish.elapsed <= wish.speed * real_dt + SLACK  # begun between ticks, and run once
        self.speed = wish.speed
        self.gain = (wish.left, wish.right) if fresh else (0.0, 0.0)  # or it would click
        self._place: float = 0 if fresh else round(wish.elapsed * RATE)

    @property
    def remaining(self) -> float:
        """Frames that it has still to give, at its present speed."""
        if self.wish.loop:
            return math.inf
        return (self.reader.clip.frames - self._place_now()) / self.speed

    @property
    def over(self) -> bool:
        """Whether it has no more samples to give."""
        return self.cut or self.remaining <= 0

    def render(self, frames: int) -> Samples:
        """The next stereo frames. Speed and gain glide to the wish across them."""
        self.amplify(self.samples(frames), out := np.empty((frames, 2), np.float32), frames)
        return out

    def samples(self, frames: int) -> Samples:
        """The next frames at the recording's own volume. Speed glides to the wish across them."""
        place, wish = self._place_now(), self.wish
        if self.reader.loop != wish.loop:
            self.reader.close()
            self.reader = ClipReader(self.reader.clip, loop=wish.loop)
        first = int(place)
        if self.speed == wish.speed == 1 and first == place:
            self._place = first + frames
            return self.reader.read(first, frames)
        counts, rise = np.arange(frames + 1.0), (wish.speed - self.speed) / frames
        edges = counts * (self.speed + rise / 2 * (counts + 1) if rise else self.speed)
        edges += place - first
        fastest = max(self.speed, wish.speed)
        self._place, self.speed = first + float(edges[-1]), wish.speed
        source = self.reader.read(first, int(edges[-1]) + 2)
        if fastest <= 2:
            return _interpolated(source, edges[:-1])
        # The mean of each step, or what is now too high to hear would come back as a whine.
        sums = _interpolated(source.cumsum(axis=0, dtype=float) - source, edges)
        means: Samples = (np.diff(sums, axis=0) / np.diff(edges)[:, None]).astype(np.float32)
        return means

    def amplify(self, samples: Samples, out: Samples, glide: int) -> None:
        """Write samples in stereo, at a gain that glides to the wish across the first few."""
        was, self.gain = self.gain, (self.wish.left, self.wish.right)
        for side, (old, new) in enumerate(zip(was, self.gain, strict=True)):
            source = samples[:, -side]
            np.multiply(source, new, out=out[:, side])
            if old != new:
                ahead = np.arange(glide - 1, -1, -1, dtype=np.float32)[: len(out)]
                out[:glide, side] += source[:glide] * ahead * ((old - new) / glide)

    def take_back(self, frames: int) -> None:
        """Go back over frames that were given at the present speed, and will not be played."""
        self._place = max(self._place - frames * self.speed, 0)

    def _place_now(self) -> float:
        """Its place counts on through the laps of a loop, until it is to loop no more."""
        if self.reader.loop and not self.wish.loop:
            return self.reader.clip.wrapped(self._place / RATE) * RATE
        return self._place

    def follows(self, wish: AudibleSound, real_dt: float) -> bool:
        """Whether a tick leads from its wish to this one, rather than a load or a fresh start."""
        moved, length = wish.elapsed - self.wish.elapsed, self.reader.clip.loop_length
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
        return not wish.loop and due >= self.reader.clip.seconds - SLACK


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
            if stream and stream.reader.clip is clip and stream.follows(wish, self._real_dt):
                old.pop(wish.key).wish = wish
            else:
                new.append(stream := Stream(clip, wish, self._real_dt))
            live[wish.key] = stream
        for stream in old.values():  # the device runs a little late, so a last block may remain
            stream.cut = not stream.ran_out(self._real_dt)
        self._live = live
        return new
