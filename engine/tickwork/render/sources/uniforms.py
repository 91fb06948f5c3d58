"""The values of effects' uniforms, read from their entities' components."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from tickwork.content.asset_store import AssetStore
from tickwork.core.arrays import Floats, Ints
from tickwork.core.errors import TickworkError, blame
from tickwork.ecs.interning import find, text_of
from tickwork.ecs.packed import Packed
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table

if TYPE_CHECKING:
    from tickwork.content.uniforms import Uniforms


def uniforms_of(table: Table, rows: Rows, names: Ints, asset_store: AssetStore) -> Floats | None:
    """As `Batch.uniforms` has them, for rows whose effects have these codes."""
    groups = [
        (at, effect.uniforms)
        for name, effect in asset_store.effects.items()
        if effect.uniforms
        and (text := find(name))
        and len(at := np.flatnonzero(names == text.code))
    ]
    if not groups:
        return None
    values = np.zeros((max(len(uniforms.defaults) for _, uniforms in groups), len(rows)))
    for at, uniforms in groups:
        own = values[: len(uniforms.defaults)]
        own[:, at] = np.array(uniforms.defaults)[:, None]
        if len(at := at[table.within(table.select(uniforms.kind), rows[at])]):
            own[:, at] = _read(table, rows[at], uniforms)
    return values


def _read(table: Table, rows: Rows, uniforms: "Uniforms") -> Floats:
    values = np.ones((len(uniforms.defaults), len(rows)))
    if issubclass(uniforms.kind, Packed):
        records = table.data(uniforms.kind).take(rows)
        for at, name in enumerate(uniforms.counts):
            if name in uniforms.kind._text_fields:
                values[4 * at : 4 * at + 4] = _colours(records[name], name, uniforms)
            else:
                values[4 * at] = records[name]
        return values
    for at, entity in enumerate(table.pool.entity.take(rows).tolist()):
        try:
            values[:, at] = uniforms.values(table.fetch(entity, uniforms.kind))
        except TickworkError as error:
            raise blame(error, entity) from None
    return values


def _colours(codes: NDArray[np.int32], field: str, uniforms: "Uniforms") -> Floats:
    codes, which = np.unique(codes, return_inverse=True)
    return np.array([uniforms.field(field, text_of(code)) for code in codes.tolist()])[which].T
