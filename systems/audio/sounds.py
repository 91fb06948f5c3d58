"""Sounds run on with time, and end."""

import numpy as np

from tickwork.audio.playback import Playback
from tickwork.clock.time import Time, sound_dt
from tickwork.components.gameplay.sound import Sound
from tickwork.components.gameplay.timing import SLACK
from tickwork.ecs.interning import text_of
from tickwork.ecs.table import Table


def run_sounds(table: Table, playing: Playback, time: Time) -> None:
    """Advance each `Sound`, and remove those that are over."""
    selection = table.select(Sound)
    if not selection.count:
        return
    rows, ids, sounds = selection.ordered, selection.ids, table.data(Sound)
    names, which = np.unique(sounds["name"][rows], return_inverse=True)
    length = np.array([playing.asset_store.sound(text_of(n)).seconds for n in names.tolist()])[
        which
    ]
    elapsed = sounds["elapsed"][rows] + sounds["pitch"][rows] * sound_dt(time)
    loop = sounds["loop"][rows]
    sounds["elapsed"][rows] = np.where(loop, elapsed % length, elapsed)
    for entity in ids[~loop & (elapsed >= length - SLACK)].tolist():
        if Sound in table.archetype_of(entity).types:  # an earlier one's hook may remove it
            table.remove(entity, (Sound,))
