"""The rule for Actor.costume."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Actor, Animation, Sprite
from tickwork.content.asset_store import AssetStore
from tickwork.core.errors import TickworkError
from tickwork.ecs.interning import code_of, text_of
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table


def costumed(table: Table, rows: Rows, asset_store: AssetStore) -> NDArray[Any]:
    """The code of the animation that each of these actors plays."""
    names, costumes = table.data(Animation)["name"][rows], table.data(Actor)["costume"][rows]
    wearing = (costumes != code_of("")).nonzero()[0]
    if not len(wearing):
        return names
    images = table.data(Sprite)["image"][rows[wearing]]
    looks = np.stack([images, costumes[wearing], names[wearing]], axis=1)
    kinds, which = np.unique(looks.view("V12").ravel(), return_inverse=True)
    played = []
    for image, costume, name in kinds.view(np.int32).reshape(-1, 3).tolist():
        try:
            sheet = asset_store.sheet(text_of(image))
        except TickworkError:
            return names  # playing it reports the missing sheet, with its entity
        played.append(code_of(sheet.in_costume(text_of(name), text_of(costume))))
    names[wearing] = np.take(played, which)
    return names
