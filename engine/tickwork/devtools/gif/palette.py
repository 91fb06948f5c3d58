"""An adaptive GIF palette. Colours that are on screen keep their slots."""

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint32]
"""Colours as 0xRRGGBB."""

SIZE = 255
"""The 256th of a GIF's colours is transparency."""
_PLENTY = 96
"""With more free slots than this, any new colour gets one. The rest go to worse and worse fits."""
_SAMPLE = 6000
_BAD = 10_000
"""The misfit of one pixel that is out by 100 levels, or of 10,000 that are out by 10."""


def _channels(colours: Pixels) -> NDArray[np.float32]:
    return np.stack([colours >> 16, colours >> 8 & 255, colours & 255], axis=1).astype(np.float32)


class Palette:
    """Gives each colour a slot, which it keeps for as long as it is seen. So nothing flickers."""

    def __init__(self) -> None:
        self.colours = np.zeros((SIZE + 1, 3), np.float32)
        # A ticket has a slot in its low byte, and above it a count of the slot's refills.
        self._tickets = np.arange(SIZE + 1, dtype=np.uint32) + 256
        self._given = np.zeros(1 << 24, np.uint32)
        self._seen = np.zeros(SIZE, np.int64)
        """The last frame that used each slot; 0 if it is empty."""
        self._frame = 0
        self._bearable: float = _BAD

    def pixel_keys(self, pixels: Pixels) -> Pixels:
        """A number for each pixel, with its slot in the low byte. Equal numbers look the same."""
        self._frame += 1
        pixel_keys, misfit = self._assign(pixels)
        if misfit > self._bearable:  # a new sight, with no room left beside the old one
            self._tickets += 256
            self._seen[:] = 0
            pixel_keys, misfit = self._assign(pixels)
            self._bearable = max(_BAD, 4 * misfit)
        self._bearable = max(_BAD, 0.99 * self._bearable)
        return pixel_keys

    def _assign(self, pixels: Pixels) -> tuple[Pixels, float]:
        pixel_keys, misfit = self._given.take(pixels), 0.0
        slots = pixel_keys.astype(np.uint8)
        new = self._tickets.take(slots) != pixel_keys
        slots[new] = SIZE
        self._seen[np.bincount(slots.ravel(), minlength=SIZE)[:SIZE] > 0] = self._frame
        if len(wanted := pixels[new]):
            colours, counts = np.unique(wanted, return_counts=True)
            points = _channels(colours)
            misfit = self._insert(points, np.sqrt(counts, dtype=np.float32))
            nearest = self._nearest(points)[0]
            self._seen[nearest] = self._frame
            self._given[colours] = self._tickets[nearest]
            pixel_keys[new] = self._given.take(wanted)
        return pixel_keys, misfit

    def _insert(self, points: NDArray[np.float32], weights: NDArray[np.float32]) -> float:
        """Give free slots to the colours that fit worst, and return the worst misfit left."""
        if len(points) > _SAMPLE:  # the commonest, and an even spread of the others
            keep = np.argpartition(weights, -_SAMPLE // 2)[-_SAMPLE // 2 :]
            keep = np.union1d(keep, np.arange(0, len(points), 2 * len(points) // _SAMPLE))
            points, weights = points[keep], weights[keep]
        free = [slot for slot in np.argsort(self._seen) if self._seen[slot] < self._frame]
        misfits = self._nearest(points)[1] * weights
        planes = np.ascontiguousarray(points.T)
        for taken, slot in enumerate(free):
            worst, left = misfits.argmax(), len(free) - taken
            if misfits[worst] <= (0 if left > _PLENTY else 30 * (_PLENTY / left) ** 2):
                break
            if self._seen[slot]:  # what was nearest to the old colour must now look elsewhere
                orphans = _distances(planes, self.colours[slot]) * weights <= misfits
                self._seen[slot] = 0
                misfits[orphans] = self._nearest(points[orphans])[1] * weights[orphans]
            self.colours[slot], self._seen[slot] = points[worst], self._frame
            self._tickets[slot] += 256
            np.minimum(misfits, _distances(planes, points[worst]) * weights, out=misfits)
        return float(misfits.max())

    def _nearest(self, points: NDArray[np.float32]) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """Each point's nearest slot, and the square of its distance."""
        slots, squares = np.zeros(len(points), np.intp), np.full(len(points), 1e6, np.float32)
        if len(filled := self._seen.nonzero()[0]):
            colours = self.colours[filled]
            for start in range(0, len(points), 2048):
                part = slice(start, start + 2048)
                scores = points[part] @ (-2 * colours.T)
                scores += (colours**2).sum(axis=1)
                slots[part] = filled[scores.argmin(axis=1)]
            squares = ((points - self.colours[slots]) ** 2).sum(axis=1)
        return slots, squares


def _distances(planes: NDArray[np.float32], colour: NDArray[np.float32]) -> NDArray[np.float32]:
    squares: NDArray[np.float32] = ((planes - colour[:, None]) ** 2).sum(axis=0)
    return squares
