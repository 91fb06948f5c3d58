"""`FrameTable`: the frames in use, as arrays, for measuring sprites in bulk."""

import itertools
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.content.asset_store import AssetStore
from tickwork.content.primitive import Primitive
from tickwork.content.sheet import MIDDLE, Picture
from tickwork.core.arrays import Ints, any_of, grown
from tickwork.core.errors import BadValue, TickworkError, blame
from tickwork.ecs.interning import Interned, Watcher, code_count, hold, intern, text_of
from tickwork.ecs.pool import Ids, Records

FRAME, DISC, POLYGON = range(3)
"""What an image's outline is taken to be."""


class FrameTable:
    """Numbers every frame. An image has `count[code]` of them, from `first[code]` on."""

    def __init__(self, asset_store: AssetStore) -> None:
        self.asset_store = asset_store
        self.pictures: list[Picture | None] = []
        self.width: NDArray[np.float64] = np.zeros(16)
        self.height: NDArray[np.float64] = np.zeros(16)
        self.serial: NDArray[np.int64] = np.zeros(16, np.int64)
        """For each frame, a number that no other picture has had."""
        self._serials = itertools.count(1)
        self.first: Ints = np.zeros(0, np.int32)
        self.count: Ints = np.zeros(0, np.int32)
        self.longest: NDArray[np.float64] = np.zeros(0)
        """For each image, the longest side of any of its frames."""
        self.radius: NDArray[np.float64] = np.zeros(0)
        """For each image, how far any of its frames reaches from its own centre, or its pivot."""
        self.form: NDArray[np.int8] = np.zeros(0, np.int8)
        """For each image, `FRAME`, `DISC` or `POLYGON`."""
        self.pivoted: NDArray[np.bool_] = np.zeros(0, np.bool_)
        """For each image, whether any of its frames has a pivot. See `apply_pivots`."""
        self.aside: NDArray[np.float64] = np.zeros(0)
        """For each image, the most that a pivot can be from its frame's centre; 0 with none."""
        self.pivoted_loads = 0
        """How many such images have been entered."""
        self.pivots: NDArray[np.complex128] = np.zeros(0, complex)
        """For each of their frames, x and y as one number: NumPy is slow over a short axis."""
        self.lasting: NDArray[np.bool_] = np.zeros(16, np.bool_)
        """Whether each frame is art, which is worth mipmaps as a changing text is not."""
        self.retired: list[int] = []
        """Numbers whose pictures are gone, which the image cache may still know."""
        self.spare: list[int] = []
        self.cached: set[int] = set()
        """The numbers that the image cache has had looks of since they were last spare."""
        self.generation = 0
        """Rises when images are forgotten, after which their codes may mean others."""
        self._revision = asset_store.revision
        self._assets: dict[int, Interned] = {}
        self._figures = Watcher()

    def refresh(self) -> None:
        """Make the tables long enough for every code, and forget dead or replaced images."""
        if self._revision != self.asset_store.revision:
            self._revision = self.asset_store.revision
            self._forget(self.count.nonzero()[0].tolist())
        if ended := self._figures.ended():
            self._forget(ended)
        if len(self.count) < code_count():
            self.first = grown(self.first, code_count())
            self.count = grown(self.count, code_count())
            self.longest = grown(self.longest, code_count())
            self.radius = grown(self.radius, code_count())
            self.form = grown(self.form, code_count())
            self.pivoted = grown(self.pivoted, code_count())
            self.aside = grown(self.aside, code_count())

    def _forget(self, codes: list[int]) -> None:
        for code in codes:
            numbers = range(self.first[code], self.first[code] + self.count[code])
            for number in numbers:
                self.pictures[number] = None
            # Together, or the run would have a gap and be too short for the image's next version.
            (self.spare if self.cached.isdisjoint(numbers) else self.retired).extend(numbers)
        self.count[codes] = self.longest[codes] = self.pivoted[codes] = self.aside[codes] = 0
        self.generation += 1

    def enter(self, picture: Picture, *, lasting: bool = False) -> int:
        """Number a picture that belongs to no asset, such as rendered text."""
        number = self.spare.pop() if self.spare else self._extend(1)
        self._set(number, picture)
        self.lasting[number] = lasting
        return number

    def retire(self, number: int) -> None:
        """Let a picture go."""
        self.pictures[number] = None
        self.retired.append(number)

    def numbers(self, sprites: Records, entities: Ids) -> Ints:
        """The frame number of each Sprite record, loading images as needed."""
        self.refresh()
        image, frame = sprites["image"].astype(np.intp), sprites["frame"]
        # As unsigned, a negative frame is too large as well.
        if any_of(frame.view(np.uint32) >= self.count.take(image).view(np.uint32)):
            self.load(image, entities)
            wrong = ((frame < 0) | (frame >= self.count.take(image))).nonzero()[0]
            if len(wrong):
                at = wrong[0]
                raise BadValue(
                    f"entity {entities[at]}: Sprite.frame is {frame[at]}, but "
                    f"{text_of(image[at])!r} has frames 0 to {self.count[image[at]] - 1}"
                )
        numbers: Ints = self.first.take(image) + frame
        return numbers

    def apply_pivots(self, sprites: Records) -> None:
        """In copies of Sprite records, put the frame's pivot for an anchor that is in the middle.

        It knows only the images that have been entered.
        """
        if not self.pivoted_loads:
            return
        image, anchors = sprites["image"].astype(np.intp), sprites["anchor"].view(complex)[:, 0]
        due = self.pivoted.take(image) & (anchors == complex(*MIDDLE))
        numbers = self.first.take(image) + sprites["frame"]  # `numbers` refuses a wrong frame
        np.copyto(anchors, self.pivots.take(numbers, mode="clip"), where=due)

    def numbers_of(self, name: str) -> slice:
        """The frame numbers of an image that the game has."""
        image = intern(name)
        self.refresh()
        self.load(np.array([image.code]), np.zeros(1, np.int64))
        return slice(first := self.first[image.code], first + self.count[image.code])

    def load(self, codes: NDArray[Any], entities: Ids) -> None:
        """Enter the images that have not been seen yet."""
        for code in sorted(set(codes[self.count.take(codes) == 0].tolist())):
            try:
                sheet = self.asset_store.sheet(text_of(code))
            except TickworkError as error:
                raise blame(error, entities[codes == code].min()) from None
            frames = sheet.frames
            if isinstance(frames[0], Primitive):
                self._figures.watch(code)
            else:
                self._assets[code] = hold(code)
            first = self._reserve(len(frames))
            for number, picture in enumerate(frames, first):
                self._set(number, picture)
            self.first[code], self.count[code] = first, len(frames)
            self.lasting[first : first + len(frames)] = True
            self.longest[code] = max(max(picture.get_size()) for picture in frames)
            self.form[code], self.radius[code] = max(map(_bounds, frames))
            if sheet.pivots:
                pivots = [sheet.pivots.get(number, MIDDLE) for number in range(len(frames))]
                self.pivots = grown(self.pivots, len(self.pictures))
                self.pivots[first : first + len(frames)] = [complex(*p) for p in pivots]
                self.aside[code] = self.longest[code] * max(math.dist(p, MIDDLE) for p in pivots)
                self.radius[code] += self.aside[code]
                self.pivoted[code] = True
                self.pivoted_loads += 1

    def _reserve(self, count: int) -> int:
        """The first of `count` numbers in a row: spare ones if possible, or reloads would leak."""
        if count == 1 and self.spare:
            return self.spare.pop()
        spare = np.sort(self.spare)
        if len(spare) >= count:
            fits = (spare[count - 1 :] - spare[: len(spare) - count + 1] == count - 1).nonzero()[0]
            if len(fits):
                self.spare = np.delete(spare, slice(fits[0], fits[0] + count)).tolist()
                return int(spare[fits[0]])
        return self._extend(count)

    def _extend(self, count: int) -> int:
        self.pictures += [None] * count
        length = len(self.pictures)
        self.width, self.height = grown(self.width, length), grown(self.height, length)
        self.serial = grown(self.serial, length)
        self.lasting = grown(self.lasting, length)
        return length - count

    def _set(self, number: int, picture: Picture) -> None:
        self.pictures[number], self.serial[number] = picture, next(self._serials)
        self.width[number], self.height[number] = picture.get_size()


def _bounds(picture: Picture) -> tuple[int, float]:
    if isinstance(picture, Primitive) and picture.round:
        return DISC, picture.width / 2
    if isinstance(picture, Primitive) and picture.polygon:
        return POLYGON, float(np.hypot(*picture.corners.T).max())
    return FRAME, math.hypot(*picture.get_size()) / 2
