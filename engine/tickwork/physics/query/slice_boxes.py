"""The boxes of `Hitbox(slice=...)`, on the frames that are showing."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Attached, Hitbox, Sprite
from tickwork.components.attachments.hierarchy import having
from tickwork.components.physics.hitbox import slice_of
from tickwork.components.sprite import scales
from tickwork.content.frame_table import FrameTable
from tickwork.content.sheet_edits import slice_keys
from tickwork.content.slices import key_at
from tickwork.core.arrays import Floats
from tickwork.core.errors import BadValue, TickworkError, blame
from tickwork.ecs.interning import text_of
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table


def are_slices(forms: NDArray[Any]) -> NDArray[np.bool_]:
    """Which of some codes of `Hitbox.form` name a slice."""
    codes = [code for code in set(forms.tolist()) if slice_of(text_of(code)) is not None]
    return np.isin(forms, codes) if codes else np.zeros(len(forms), np.bool_)


def slice_boxes(table: Table, frame_table: FrameTable, rows: Rows, forms: NDArray[Any]) -> Floats:
    """Rows of width, height and the centre's x and y, unflipped. A hidden slice has no size."""
    ids = table.pool.entity[rows]
    sprites = table.data(Sprite).take(_drawn_by(table, rows))
    frames = frame_table.numbers(sprites, ids)
    frame_table.apply_pivots(sprites)
    looks = np.stack([sprites["image"], sprites["frame"], forms], axis=1).astype(np.int32)
    distinct, first, which = np.unique(looks.view("V12").ravel(), True, True)
    bounds = np.zeros((len(distinct), 4))
    for at, (image, frame, form) in enumerate(looks[first].tolist()):
        sheet = frame_table.asset_store.sheet(text_of(image))
        try:
            keys = slice_keys(text_of(image), sheet, slice_of(text_of(form)) or "")
        except TickworkError as error:
            raise blame(error, ids[which == at].min()) from None
        if key := key_at(keys, frame):
            bounds[at] = key.bounds
    left, top, w, h = bounds[which].T
    across, down = scales(sprites)
    x = left + w / 2 - sprites["anchor"][:, 0] * frame_table.width.take(frames)
    y = top + h / 2 - sprites["anchor"][:, 1] * frame_table.height.take(frames)
    return np.array([w * across, h * down, x * across, y * down])


def slices_in_use(table: Table, image: str) -> set[str]:
    """The slices of an image that a room's hitboxes follow."""
    rows = table.select(Hitbox).rows
    forms = table.data(Hitbox)["form"][rows]
    rows, forms = rows[sliced := are_slices(forms)], forms[sliced]
    images = table.data(Sprite)["image"][_drawn_by(table, rows)].tolist()
    pairs = set(zip(images, forms.tolist(), strict=True))
    return {slice_of(text_of(form)) or "" for code, form in pairs if text_of(code) == image}


def _drawn_by(table: Table, rows: Rows) -> Rows:
    """The row of each one's Sprite: its own, or else its parent's."""
    if (own := having(table, Sprite, rows)).all():
        return rows
    found, children = rows.copy(), ~own & having(table, Attached, rows)
    found[children] = table.rows_of(table.data(Attached)["parent"][rows[children]].tolist())
    found = np.where(found < 0, rows, found)
    if not (drawn := having(table, Sprite, found)).all():
        entity = table.pool.entity[rows[~drawn]].min()
        raise BadValue(f"entity {entity}: a Hitbox of a slice needs a Sprite, or a parent with one")
    return found
