"""Bodies' shapes as `Hitbox` records, so that an overlap query needs no Python for each body."""

from functools import lru_cache

import numpy as np

from tickwork.components import Body, Hitbox
from tickwork.components.values.shapes import Shape
from tickwork.core.arrays import grown, repeated
from tickwork.ecs.pool import Records, Rows
from tickwork.ecs.table import Table


class _Cache:
    """One room's, by row."""

    def __init__(self) -> None:
        self.records: Records = np.zeros(0, Hitbox._dtype)
        self.entities = np.zeros(0, np.int64)
        """Whose shape each record is known to be."""
        self.held: dict[int, Hitbox] = {}
        """So that the code of a polygon keeps its meaning."""


def body_outlines(table: Table, rows: Rows) -> Records:
    """A record for each of some rows that have a Body."""
    cache = table.cache(_Cache)
    pool, marks = table.pool, table.changed[Body]
    cache.records, cache.entities = grown(cache.records, pool.top), grown(cache.entities, pool.top)
    if marks.edited is None:
        cache.entities[:] = 0
    elif marks.edited:
        edited = table.rows_of(list(marks.edited))
        cache.entities[edited[edited >= 0]] = 0
    marks.edited = set()
    for row in rows[pool.entity.take(rows) != cache.entities.take(rows)].tolist():
        entity = pool.entity_at[row]
        cache.held[row], cache.records[row] = _as_hitbox(table.records[entity][Body].shape)
        cache.entities[row] = entity
    return cache.records.take(rows)


@lru_cache(maxsize=64)
def _as_hitbox(shape: Shape | None) -> tuple[Hitbox, np.void]:
    return (hitbox := Hitbox(shape)), repeated(hitbox, 1)[0]
