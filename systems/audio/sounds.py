"""Sounds run on with time, and end."""

from typing import Any

import numpy as np

from tickwork.audio.playback import Playback
from tickwork.clock.time import Time, sound_dt
from tickwork.components.gameplay.sound import Sound
from tickwork.components.gameplay.timing import SLACK
from tickwork.content.clip import Clip
from tickwork.core.elementwise import ON_ARRAYS, ON_NUMBERS, Operations
from tickwork.ecs.interning import text_of
from tickwork.ecs.table import Table

_FEW = 16


def run_sounds(table: Table, playing: Playback, time: Time) -> None:
    """Advance each `Sound`, and remove those that are over."""
    selection = table.select(Sound)
    if not selection.count:
        return
    sound, dt, ended = playing.asset_store.sound, sound_dt(time), []
    if selection.count <= _FEW:
        live = table.pool.column(Sound).live
        for row in selection.ordered.tolist():
            each = live[row]
            each._elapsed, over = _advance(ON_NUMBERS, each, _times(sound(each.name)), dt)
            ended += [table.pool.entity_at[row]] * over
    else:
        rows, sounds = selection.ordered, table.data(Sound)
        names, which = np.unique(sounds["name"][rows], return_inverse=True)
        times = np.array([_times(sound(text_of(name))) for name in names.tolist()])[which].T
        crowd = sounds.take(rows).view(np.recarray)
        sounds["elapsed"][rows], over = _advance(ON_ARRAYS, crowd, times, dt)
        ended = selection.ids[over].tolist()
    for entity in ended:
        if Sound in table.archetype_of(entity).types:  # an earlier one's hook may remove it
            table.remove(entity, (Sound,))


def _times(clip: Clip) -> tuple[float, float, float]:
    return clip.seconds, clip.loop_start, clip.loop_length


def _advance(ops: Operations, sound: Any, times: Any, dt: float) -> tuple[Any, Any]:
    """Its new `elapsed`, and whether it is over."""
    elapsed, loop = sound.elapsed + sound.pitch * dt, sound.loop
    length, start, lap = times
    wrapped = ops.where(elapsed < start, elapsed, start + (elapsed - start) % lap)
    return ops.where(loop, wrapped, elapsed), ops.no(loop) & (elapsed >= length - SLACK)
