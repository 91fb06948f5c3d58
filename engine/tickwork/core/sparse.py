"""`SparseGrid`: a grid that is nearly all zeros, such as a map with two islands far apart."""

from typing import Any, TypeAlias

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import DTypeLike, NDArray


class SparseGrid(NDArrayOperatorsMixin):
    """A read-only 2-D array that stores only some cells, and costs only as much as those.

    Reading cells and windows is cheap. Anything else that an array can do builds the whole one.
    """

    ndim = 2

    def __init__(self, shape: tuple[int, int], places: NDArray[np.int64], values: Any) -> None:
        self.shape, self.size = shape, shape[0] * shape[1]
        self.places = places
        """Of each stored cell, its row times the width plus its column, in rising order."""
        self.values: NDArray[Any] = values

    def holding(self, values: NDArray[Any]) -> "SparseGrid":
        """A grid with other values in the same cells."""
        return SparseGrid(self.shape, self.places, values)

    def copy(self) -> "SparseGrid":
        """One that `put` can change by itself."""
        return self.holding(self.values.copy())

    def put(self, row: int, column: int, value: int) -> None:
        """Change a cell, which is stored from then on."""
        at = self.places.searchsorted(place := row * self.shape[1] + column)
        if at < len(self.places) and self.places[at] == place:
            self.values[at] = value
        else:
            self.places = np.insert(self.places, at, place)
            self.values = np.insert(self.values, at, value)

    def take(self, places: Any) -> Any:
        """The values at some places."""
        at = np.minimum(self.places.searchsorted(places), len(self.places) - 1)
        return self.values[at] * (self.places[at] == places)

    def nonzero(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The rows and columns of the cells that are not 0."""
        return np.divmod(self.places[self.values != 0], self.shape[1])

    def __getitem__(self, key: Any) -> Any:
        pair: Any = key if isinstance(key, tuple) and len(key) == 2 else (None, None)
        rows, columns = pair
        if isinstance(rows, slice) and isinstance(columns, slice):
            down, across = range(self.shape[0])[rows], range(self.shape[1])[columns]
            if down.step > 0 and across.step > 0:
                return self._window(down, across)
        elif _within(rows, self.shape[0]) and _within(columns, self.shape[1]):
            return self.take(np.int64(self.shape[1]) * rows + columns)
        return np.asarray(self)[key]

    def _window(self, rows: range, columns: range) -> NDArray[Any]:
        width = self.shape[1]
        band = slice(*self.places.searchsorted([rows.start * width, rows.stop * width]))
        down, across = np.divmod(self.places[band], width)
        inside = (across >= columns.start) & (across < columns.stop)
        down, between_rows = np.divmod(down[inside] - rows.start, rows.step)
        across, between_columns = np.divmod(across[inside] - columns.start, columns.step)
        kept = (between_rows | between_columns) == 0
        window = np.zeros((len(rows), len(columns)), self.values.dtype)
        window[down[kept], across[kept]] = self.values[band][inside][kept]
        return window

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Any:
        return iter(np.asarray(self))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        whole = np.zeros(self.shape, dtype or self.values.dtype)
        whole.flat[self.places] = self.values
        whole.setflags(write=bool(copy))
        return whole

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, /, *inputs: Any, **options: Any) -> Any:
        if "out" in options:
            return NotImplemented
        arrays = (np.asarray(each) if isinstance(each, SparseGrid) else each for each in inputs)
        return getattr(ufunc, method)(*arrays, **options)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(np.ndarray, name):
            raise AttributeError(name)
        return getattr(np.asarray(self), name)


def _within(index: Any, length: int) -> bool:
    index = np.asarray(index)
    return bool(index.dtype.kind == "i" and ((index >= 0) & (index < length)).all())


Cells: TypeAlias = NDArray[Any] | SparseGrid


def stored(grid: Cells) -> NDArray[Any]:
    """The values that a grid holds: of an array, all of them."""
    return grid.values if isinstance(grid, SparseGrid) else grid


def like(grid: Cells, values: NDArray[Any]) -> Cells:
    """A grid with other values in place of those that `stored` gave."""
    return grid.holding(values) if isinstance(grid, SparseGrid) else values


def under(grid: Cells, other: Cells) -> NDArray[Any]:
    """The values of another grid of the same kind, in the cells that `stored` gives of this."""
    return other.take(grid.places) if isinstance(grid, SparseGrid) else np.asarray(other)


def put(grid: Cells, row: int, column: int, value: int) -> None:
    """Change one cell of a grid that is otherwise read-only."""
    if isinstance(grid, SparseGrid):
        return grid.put(row, column, value)
    grid.setflags(write=True)
    grid[row, column] = value
    grid.setflags(write=False)
