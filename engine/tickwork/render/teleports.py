"""Which entities have jumped, for whatever is drawn along the way that they moved."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Position
from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.core.arrays import reserved
from tickwork.ecs.pool import Pool, Rows
from tickwork.ecs.table import Table


class Teleports:
    """One reader's note of the rows that have teleported, wrapped or changed room."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._flags: NDArray[np.bool_] = reserved((pool.capacity,), np.bool_)

    def note(self, rows: Sequence[int] | Rows) -> None:
        """These have jumped."""
        self._flags.put(rows, True)

    def among(self, table: Table, rows: Rows, kind: type) -> NDArray[np.bool_]:
        """Which of some rows with a `kind` of component have jumped, or their parents have."""
        flags = self._flags[: self._pool.top]
        if flags.any():
            hierarchy(table, kind).pass_down(flags := flags.copy())
        return flags.take(rows)

    def forget(self, table: Table) -> None:
        """Start again in one room. The others keep theirs until they tick."""
        if (flags := self._flags[: self._pool.top]).any():
            flags &= self._pool.kind[: self._pool.top] != 0
            flags[table.select(Position).index] = False
