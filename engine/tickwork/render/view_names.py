"""The warning for a `ShownIn` that misspells a view's name."""

import warnings
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from tickwork.core.slips import is_misspelt
from tickwork.ecs.interning import text_of

_MOST = 1024


class ViewNames:
    """A view may only be closed for now, so it warns of a near miss alone, and once for each."""

    def __init__(self) -> None:
        self._settled: set[str] = set()
        """Names that a view has had, or that have had their warning."""

    def check(self, views: Iterable[str | None], codes: NDArray[np.int32]) -> None:
        """Given the names of a room's views, and the codes that `views_by_row` gave."""
        if len(self._settled) > _MOST:
            self._settled.clear()
        self._settled.update(known := set(filter(None, views)))
        for code in np.bincount(codes)[1:].nonzero()[0].tolist():
            names = text_of(code + 1).split("\n")
            for name in names:
                if name in self._settled:
                    continue
                if alike := [view for view in known.difference(names) if is_misspelt(name, view)]:
                    self._settled.add(name)
                    warnings.warn(
                        f"ShownIn names the view {name!r}, which its room does not have; "
                        f"did you mean {min(alike)!r}?",
                        stacklevel=2,
                    )
