"""`Text` as pictures, rendered only when it changes."""

import numpy as np
import pygame

from tickwork.components import Killed, Sprite, Text
from tickwork.components.sprite import LARGEST_IMAGE
from tickwork.content.asset_store import AssetStore
from tickwork.content.frame_table import FrameTable
from tickwork.content.sheet import adopt
from tickwork.core.arrays import reserved
from tickwork.core.errors import BadValue, TickworkError, blame
from tickwork.ecs.pool import Records
from tickwork.ecs.table import Table

SIDES = {"left": 0.0, "centre": 0.5, "right": 1.0}
_ALIGNMENTS = {0.0: pygame.FONT_LEFT, 0.5: pygame.FONT_CENTER, 1.0: pygame.FONT_RIGHT}

Wording = tuple[str, str | None, int, str, int | None]
"""What decides the white letters: text, font, size, alignment and wrapping width."""


def letter(asset_store: AssetStore, wording: Wording) -> pygame.Surface | None:
    """White letters on transparency, or None if there is nothing to see."""
    text, name, size, align, width = wording
    font = asset_store.font(name, size)
    text = text.replace("\0", "").replace("\t", "    ")
    if not text.strip():
        return None
    lines = text.splitlines()
    if len(lines) * size > LARGEST_IMAGE or (
        width is None and max(font.size(line)[0] for line in lines) > LARGEST_IMAGE
    ):
        raise BadValue(f"a text of {len(text):,} characters is over {LARGEST_IMAGE} pixels long")
    font.align = _ALIGNMENTS[SIDES[align]]
    try:
        image = font.render("\n".join(lines), True, "white", None, width or 0)
    except pygame.error:  # nothing but characters without width
        return None
    return adopt("the text", image) if image.width and image.height else None


class Lettering:
    """Keeps a Sprite record, by row, for each entity that has a `Text`."""

    def __init__(self, frame_table: FrameTable, capacity: int) -> None:
        self._frame_table = frame_table
        self._capacity = capacity
        self._revision = frame_table.asset_store.revision
        self._shown: dict[int, tuple[Table, Wording, int | None]] = {}
        self._tables: list[Table] = []
        self.sprites: Records = np.zeros(0, Sprite._dtype)

    def keep_only(self, tables: list[Table]) -> None:
        """Drop the pictures of other rooms. They are made again if one comes back."""
        if tables != self._tables:
            self._tables = tables
            for entity, (owner, _, _) in list(self._shown.items()):
                if owner not in tables:
                    self._forget(entity)
                    owner.changed[Text].add(entity)

    def update(self, table: Table) -> None:
        """Render what has changed in a room."""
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
        if not len(self.sprites):
            self.sprites = reserved((self._capacity,), Sprite._dtype)
        self.sprites[table.rows[entity]] = (
            *(0, number or 0, text.anchor or (SIDES[text.align], 0), 1, text.alpha, 0),
            *(text.colour, False, False, text.visible and number is not None),
        )

    def _forget(self, entity: int) -> None:
        number = self._shown.pop(entity, (None, None, None))[2]
        if number is not None:
            self._frame_table.retire(number)
