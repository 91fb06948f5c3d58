"""`Audio`: sounds, music and their volumes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from tickwork.audio.playback import Playback, PlaybackState, Track, Voice
from tickwork.components.gameplay.sound import REACH, Sound
from tickwork.components.gameplay.timing import SLACK
from tickwork.core import checks
from tickwork.core.errors import BadValue, NotFound
from tickwork.ecs.arguments import as_id
from tickwork.ecs.interning import code_of
from tickwork.ecs.resources import provided
from tickwork.ecs.watched import Rule, Validated

_volume = partial(checks.number, low=0, high=1)


@provided()
class Audio(Validated):
    """Plays sounds by asset name. All but `master_volume` is state, and none needs a device."""

    master_volume: float
    """A factor on everything, from 0 to 1. No load or restart changes it."""
    music_volume: float
    """A factor on the music, from 0 to 1."""
    effects_volume: float
    """A factor on everything but the music, from 0 to 1."""

    _preferences: ClassVar = ("master_volume",)
    _rules: ClassVar[dict[str, Rule]] = dict.fromkeys(
        ("master_volume", "music_volume", "effects_volume"), _volume
    )

    def __init__(self, playing: Playback) -> None:
        self._playing = playing
        self.master_volume = self.music_volume = self.effects_volume = 1

    def play(
        self,
        name: str,
        *,
        volume: float = 1,
        pitch: float = 1,
        at: Iterable[float] | None = None,
        on: int | None = None,
        loop: bool = False,
        reach: float = REACH,
        real_time: bool = False,
    ) -> None:
        """Begin a sound: everywhere, `at` a world point, or `on` an entity, with which it ends.

        `volume` is from 0 to 1. `pitch` is from 1/16 to 16, and 2 is an octave up. `reach` is the
        world pixels from the camera's centre at which it is silent. With `real_time`, `time.scale`
        leaves it alone.
        """
        playing = self._playing
        playing.table.allow("play a sound", in_block=True)
        room = None
        if on is not None:
            if at is not None:
                raise BadValue("give at= or on=, not both")
            if playing.room_of(on := as_id(on)) is None:
                raise NotFound(
                    f"entity {on} cannot play {name!r}, because it is not alive; use at="
                )
        elif at is not None or loop:
            room = playing.rooms.stack[-1]
        spot = None if at is None else checks.point("at", at)
        begun = playing.now.begun
        voice = Voice(name, loop, volume, pitch, reach, real_time, spot, on, room, begun)
        playing.asset_store.sound(voice.name)
        playing.add(voice)

    def stop(self, name: str | None = None, *, on: int | None = None) -> None:
        """End what `play` began: all of it, or only what has this name or is on this entity."""
        self._playing.table.allow("stop a sound", in_block=True)
        ended = {voice.number for voice in self._voices(name, on)}
        now = self._playing.now
        now.voices = [voice for voice in now.voices if voice.number not in ended]

    def playing(self, name: str, *, on: int | None = None) -> bool:
        """Whether a sound is under way in the current room, from `play` or from a `Sound`."""
        playing, name = self._playing, checks.text("a sound's name", name)
        table, here = playing.table, playing.rooms.stack[-1]
        if any(playing.home(voice) == here for voice in self._voices(name, on)):
            return True
        sounds = table.select(Sound)
        if not sounds.count:
            return False
        ids = sounds.ids[table.data(Sound)["name"][sounds.ordered] == code_of(name)]
        return len(ids) > 0 if on is None else as_id(on) in ids

    @property
    def music(self) -> str | None:
        """The music that is playing or fading in."""
        return next((track.name for track in self._playing.now.tracks if track.change >= 0), None)

    def play_music(self, name: str | None, *, fade: float = 0, loop: bool = True) -> None:
        """Change to this music, or with None to silence, crossing over in `fade` real seconds.

        Music that is playing already carries on from where it is.
        """
        playing = self._playing
        playing.table.allow("change the music", in_block=True)
        fade, loop = checks.number("fade", fade, low=0), checks.flag("loop", loop)
        if name is not None:
            playing.asset_store.sound(name := checks.text("the music's name", name))
        tracks, cut = playing.now.tracks, fade < SLACK
        if name is not None and all(track.name != name for track in tracks):
            tracks.append(Track(name, loop, 0.0, 0.0))
        for track in tracks:
            if track.name == name:
                track.loop = loop
                track.level, track.change = (1.0, 0.0) if cut else (track.level, 1 / fade)
            elif not cut:
                track.change = -1 / fade
        playing.now.tracks = [track for track in tracks if track.name == name or not cut]

    def _voices(self, name: str | None, on: int | None) -> list[Voice]:
        if name is not None:
            self._playing.asset_store.sound(checks.text("a sound's name", name))
        entity = None if on is None else as_id(on)
        voices = self._playing.now.voices
        return [each for each in voices if name in (None, each.name) and entity in (None, each.on)]


@dataclass(frozen=True)
class SavedAudio:
    """`Audio` as plain data."""

    music_volume: float
    effects_volume: float
    sounding: PlaybackState

    def __post_init__(self) -> None:
        for volume in self.music_volume, self.effects_volume:
            _volume("a volume", volume)

    @staticmethod
    def of(audio: Audio) -> "SavedAudio":
        """Its state, to be encoded at once."""
        return SavedAudio(audio.music_volume, audio.effects_volume, audio._playing.now)

    def restore(self, audio: Audio) -> None:
        """Give it this state."""
        audio.music_volume, audio.effects_volume = self.music_volume, self.effects_volume
        audio._playing.now = self.sounding
