"""`Span`: a quick way to see that nothing about some rows has changed."""

from collections.abc import Iterable

import numpy as np

from tickwork.ecs.markers import Killed
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table


class Span:
    """The memory of some columns, from the first of some rows to the last.

    For a few hundred rows, comparing that is several times quicker than gathering their fields.
    """

    def __init__(self, table: Table, rows: Rows, columns: Iterable[type]) -> None:
        first, end = (int(rows.min()), int(rows.max()) + 1) if len(rows) else (0, 0)
        used = [table.data(cls) for cls in columns if cls in table.pool.columns]  # they never move
        self._parts = [array[first:end].view(np.uint8).data for array in used]
        self._short = end - first <= min(4 * len(rows) + 256, 2048)

    def read(self, table: Table) -> tuple[object, ...] | None:
        """What differs once a row has changed, or any entity or component has come or gone.

        None if the rows are too many, or too far apart.
        """
        if not self._short:
            return None
        return table.select().version, table.select(Killed).version, *map(bytes, self._parts)
