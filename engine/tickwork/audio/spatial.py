"""Positional audio: each sound's volume, pan and pitch, and which sounds get a channel."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from tickwork.audio.audio import Audio
from tickwork.audio.playback import Playback
from tickwork.components import Overlay, Position, Preferences, Sound
from tickwork.components.graphics.groups import groups, in_overlay
from tickwork.components.graphics.viewpoint import Pose, turned
from tickwork.ecs.interning import text_of
from tickwork.ecs.table import Table

CHANNELS = 32
"""How many effects are heard at once. Music does not count."""
ALIKE = 4
"""How many of those may have one name, so that a hundred explosions do not drown the rest."""

_FASTEST = 100
"""The speed past which a sound is left out: all of it over 200 Hz is then too high to hear."""


class AudibleSound(NamedTuple):
    """One sound, as the mixer should have it now."""

    key: tuple[str, int, str]
    """Stays the same while it plays."""
    name: str
    loop: bool
    elapsed: float
    speed: float
    left: float
    right: float


def hear(
    audio: Audio, levels: Preferences, playing: Playback, views: Sequence[Pose], scale: float
) -> list[AudibleSound]:
    """The music, then the effects that win a channel: the loudest, and of equals the newest."""
    master = audio.master_volume * levels.master
    heard = [
        AudibleSound(("music", 0, track.name), track.name, track.loop, track.elapsed, 1, gain, gain)
        for track in playing.now.tracks
        if (gain := track.level * audio.music_volume * levels.music * master)
    ]
    if not (gain := audio.effects_volume * levels.effects * master):
        return heard
    effects = [*_voices(playing, views, scale), *_components(playing.table, views, scale)]
    effects.sort(key=lambda each: (-max(each.left, each.right), 0 if each.loop else each.elapsed))
    most, alike = len(heard) + CHANNELS, Counter[str]()
    for each in effects:
        alike[each.name] += 1
        if alike[each.name] <= ALIKE and len(heard) < most:
            heard.append(each._replace(left=each.left * gain, right=each.right * gain))
    return heard


def _sides(views: Sequence[Pose], x: Any, y: Any, reach: Any) -> Any:
    """The gain in each ear, for numbers or arrays, in whichever view that is the most.

    A view's edge is half way to one side.
    """
    gains = []
    for view in views:
        dx, dy = turned(x - view.x, y - view.y, -view.angle)
        near = np.maximum(1 - np.hypot(dx, dy) / reach, 0)
        pan = dx * view.zoom / max(view.rect[2], 1)
        gains.append([near * np.minimum(np.maximum(1 + way * pan, 0), 1) for way in (-1, 1)])
    return gains[0] if len(gains) == 1 else np.max(gains, axis=0)


def _voices(playing: Playback, views: Sequence[Pose], scale: float) -> Iterator[AudibleSound]:
    table, here = playing.table, playing.rooms.stack[-1]
    for voice in playing.now.voices:
        speed, at = voice.pitch * (1 if voice.real_time else scale), voice.at
        if not 0 < speed <= _FASTEST or playing.home(voice) != here:
            continue
        if voice.on is not None:
            types = table.archetype_of(voice.on).types
            if Position in types and not in_overlay(table, voice.on):
                place = table.data(Position)[table.rows[voice.on]]
                at = place["x"], place["y"]
        sides = (1, 1) if at is None else _sides(views, *at, voice.reach)
        left, right = (float(voice.volume * side) for side in sides)
        if left or right:
            key = "voice", voice.number, voice.name
            yield AudibleSound(key, voice.name, voice.loop, voice.elapsed, speed, left, right)


def _components(table: Table, views: Sequence[Pose], scale: float) -> Iterator[AudibleSound]:
    selection = table.select(Sound)
    if not (selection.count and scale):
        return
    rows = selection.ordered
    sounds = table.data(Sound).take(rows)
    sides = np.ones((2, len(rows)))
    placed = table.within(table.select(Sound, Position, without=(Overlay,)), rows)
    if found := groups(table):
        placed &= ~np.isin(rows, found.lifted)
    if placed.any():
        at = table.data(Position).take(rows[placed])
        sides[:, placed] = _sides(views, at["x"], at["y"], sounds["reach"][placed])
    sides *= sounds["volume"] * (sounds["pitch"] * scale <= _FASTEST)
    loudness = sides.max(axis=0)
    audible = np.flatnonzero(loudness)
    age = np.where(sounds["loop"], 0, sounds["elapsed"])
    order = audible[np.lexsort((age[audible], -loudness[audible]))]
    names = sounds["name"][order]
    for code in np.unique(names).tolist():
        for index in order[names == code][:ALIKE].tolist():
            sound, name = sounds[index], text_of(code)
            yield AudibleSound(
                ("entity", int(selection.ids[index]), name),
                *(name, bool(sound["loop"]), float(sound["elapsed"])),
                *(float(sound["pitch"]) * scale, float(sides[0, index]), float(sides[1, index])),
            )
