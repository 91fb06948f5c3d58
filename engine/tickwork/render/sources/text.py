"""`Text` as sprites, whose pictures are rendered only when it changes."""

from collections.abc import Sequence

import numpy as np

from tickwork.components import Killed, Sprite, Text
from tickwork.components.sprite import NORMAL
from tickwork.core.arrays import reserved
from tickwork.core.errors import TickworkError, blame
from tickwork.ecs.pool import Records
from tickwork.ecs.selection import Selection
from tickwork.ecs.table import Table
from tickwork.kernels.layout import RANK_BITS
from tickwork.render.batch import Batch
from tickwork.render.scene import Layer, Scene, Shown
from tickwork.render.sources.sprites import Sprites
from tickwork.render.text.lettering import SIDES, Wording, letter

_ABOVE_THE_SPRITE = 1 << RANK_BITS - 1


class Texts(Sprites):
    """Keeps a Sprite record, by row, for each entity that has a `Text`."""

    kind = Text

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._capacity = scene.capacity
        self._revision = scene.frame_table.asset_store.revision
        self._shown: dict[int, tuple[Table, Wording, int | None]] = {}
        self._tables: list[Table] = []
        self._sprites: Records = np.zeros(0, Sprite._dtype)

    def begin(self, rooms: Sequence[Shown]) -> None:
        """Render what has changed."""
        self._keep_only([room.table for room in rooms])
        for room in rooms:
            self._update(room.table)

    def _batch(self, layer: Layer, selection: Selection) -> Batch:
        return Batch(
            *(layer.positions, self._sprites, layer.table.pool.entity),
            *(selection.ordered, selection.ordered_index),
            numbered=True,
            part=_ABOVE_THE_SPRITE,
            crisp=True,
        )

    def _keep_only(self, tables: list[Table]) -> None:
        """Drop the pictures of other rooms. They are made again if one comes back."""
        if tables != self._tables:
            self._tables = tables
            for entity, (owner, _, _) in list(self._shown.items()):
                if owner not in tables:
                    self._forget(entity)
                    owner.changed[Text].add(entity)

    def _update(self, table: Table) -> None:
        if self._revision != self._frame_table.asset_store.revision:
            self._revision = self._frame_table.asset_store.revision
            for entity, (owner, _, _) in list(self._shown.items()):
                self._forget(entity)
                owner.changed[Text].add(entity)
        changed = table.changed[Text]
        if 0 in changed:
            changed.update(self._shown.keys() - table.rows.keys())
        for entity in sorted(changed):
            if (text := table.find(entity, Text)) and not table.find(entity, Killed):
                try:
                    self._show(table, entity, text)
                except TickworkError as error:
                    raise blame(error, entity) from None
            elif entity in self._shown and self._shown[entity][0] is table:
                self._forget(entity)
            changed.discard(entity)

    def _show(self, table: Table, entity: int, text: Text) -> None:
        wording = text.text, text.font, text.size, text.align, text.width
        _, before, number = self._shown.get(entity, (None, None, None))
        if wording != before:
            picture = letter(self._frame_table.asset_store, wording)
            self._forget(entity)
            number = None if picture is None else self._frame_table.enter(picture)
        self._shown[entity] = table, wording, number
        if not len(self._sprites):
            self._sprites = reserved((self._capacity,), Sprite._dtype)
        self._sprites[table.rows[entity]] = (
            *(0, number or 0, text.anchor or (SIDES[text.align], 0), 1, (1, 1), text.alpha, 0),
            *(text.colour, False, False, text.visible and number is not None, NORMAL),
        )

    def _forget(self, entity: int) -> None:
        number = self._shown.pop(entity, (None, None, None))[2]
        if number is not None:
            self._frame_table.retire(number)
