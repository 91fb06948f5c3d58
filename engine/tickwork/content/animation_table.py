"""`AnimationTable`: the animations in use, as arrays, for choosing frames in bulk."""

import math
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.components.gameplay.timing import SLACK
from tickwork.content.asset_store import AssetStore
from tickwork.content.sheet import Frames
from tickwork.core.arrays import Floats, Ints, all_of, grown
from tickwork.core.errors import NotFound, TickworkError, blame, suggest
from tickwork.ecs.interning import Interned, code_count, hold, text_of
from tickwork.ecs.pool import Ids, Records

RUN = np.dtype(
    [
        *(("total", "f8"), ("rate", "f8"), ("start", "i4"), ("last", "i4")),
        *(("loop", "i4"), ("has_events", "i4")),
    ]
)
STEP = np.dtype([("frame", "i4"), ("place", "i4"), ("marks", "i8")])
"""`marks` counts the run's places that have events, up to and including this step's."""
_GRID = 6000  # parts of a second, so that milliseconds, sixtieths and 24ths are all whole


class AnimationTable:
    """Each run is cut into equal steps of time: it is at `steps[start + elapsed * rate]`.

    The run for a sprite is `table[image_slot[image], name_slot[name]]`; 0 means not yet entered.
    """

    def __init__(self, asset_store: AssetStore) -> None:
        self.asset_store = asset_store
        self._reset()

    def _reset(self) -> None:
        self._revision = self.asset_store.revision
        self.image_slot: Ints = np.zeros(0, np.int32)
        self.name_slot: Ints = np.zeros(0, np.int32)
        self.table: Ints = np.zeros((1, 1), np.int32)
        self.runs = np.zeros(1, RUN)
        self.steps = np.zeros(0, STEP)
        self.with_events: dict[int, Frames] = {}
        """The runs that have any, by number."""
        self._texts: list[Interned] = []

    def refresh(self) -> None:
        """Make the tables long enough for every code, and forget sheets that were replaced."""
        if self._revision != self.asset_store.revision:
            self._reset()
        if len(self.image_slot) < code_count():
            self.image_slot = grown(self.image_slot, code_count())
            self.name_slot = grown(self.name_slot, code_count())

    def numbers(self, images: NDArray[Any], names: NDArray[Any], entities: Ids) -> Ints:
        """The run for each pair of an image's code and an animation's, entered as needed."""
        self.refresh()
        cells = self.image_slot.take(images) * self.table.shape[1] + self.name_slot.take(names)
        numbers: Ints = self.table.take(cells)
        if all_of(numbers):
            return numbers
        new = numbers == 0
        for image, name in np.unique(np.stack([images[new], names[new]], 1), axis=0).tolist():
            try:
                self._enter(image, name)
            except TickworkError as error:
                raise blame(error, entities[(images == image) & (names == name)].min()) from None
        return self.numbers(images, names, entities)

    def at(self, runs: Records, elapsed: Floats) -> Records:
        """The step that each of some runs is at, from 0 seconds to its total."""
        step = np.minimum(((elapsed + SLACK) * runs["rate"]).astype(np.int32), runs["last"])
        found: Records = self.steps.take(runs["start"] + step)
        return found

    def _enter(self, image: int, name: int) -> None:
        animations = self.asset_store.sheet(text_of(image)).animations
        run = animations.get(text_of(name))
        if run is None:
            hint = suggest(text_of(name), animations) or "; see game.assets.add_sheet"
            raise NotFound(f"{text_of(image)!r} has no animation {text_of(name)!r}{hint}")
        for axis, (slots, code) in enumerate([(self.image_slot, image), (self.name_slot, name)]):
            if not slots[code]:
                slots[code] = self.table.shape[axis]
                self._texts.append(hold(code))
                self.table = np.pad(self.table, [(0, 1 - axis), (0, axis)])
        step, lengths = _steps(run)
        places = np.arange(len(lengths), dtype=np.int32).repeat(lengths)
        added, marked = np.zeros(len(places), STEP), sorted(run.events)
        added["frame"], added["place"] = np.take(run.frames, places), places
        added["marks"] = np.searchsorted(marked, places, side="right")
        extent = len(places) * step, 1 / step, len(self.steps), len(places) - 1
        if marked:
            self.with_events[len(self.runs)] = run
        self.table[self.image_slot[image], self.name_slot[name]] = len(self.runs)
        self.runs = np.append(self.runs, np.array((*extent, run.loop, bool(marked)), RUN))
        self.steps = np.concatenate([self.steps, added])


def _steps(run: Frames) -> tuple[float, list[int]]:
    """The longest step of time that divides every frame's, and how many steps each frame lasts."""
    if not isinstance(run.seconds, Iterable):
        return run.seconds, [1] * len(run.frames)
    if len(set(run.seconds)) == 1:
        return run.seconds[0], [1] * len(run.frames)
    lengths = [round(seconds * _GRID) for seconds in run.seconds]
    step = math.gcd(*lengths)
    return step / _GRID, [each // step for each in lengths]


def frame_at(run: Frames, seconds: float) -> int:
    """The frame that a run shows so long after it began."""
    step, lengths = _steps(run)
    ends, index = list(accumulate(lengths)), int((seconds + SLACK) / step)
    index = index % ends[-1] if run.loop else min(index, ends[-1] - 1)
    return run.frames[bisect_right(ends, index)]
