"""Playback state of one-shot sounds and music. It is the same with or without a device."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from tickwork.components.gameplay.sound import HIGHEST_PITCH, LOWEST_PITCH
from tickwork.components.gameplay.timing import SLACK
from tickwork.content.asset_store import AssetStore
from tickwork.core import checks
from tickwork.core.checks import Point
from tickwork.ecs.table import Table

MOST_VOICES = 256


class Room(Protocol):
    """A room, as far as sound cares."""

    table: Table


class Rooms(Protocol):
    """A game's rooms."""

    @property
    def all(self) -> Mapping[str, Room]:
        """Every room by name."""

    @property
    def stack(self) -> list[str]:
        """The current room, after those that it is laid over."""


@dataclass
class Voice:
    """A sound that `Audio.play` began."""

    name: str
    loop: bool
    volume: float
    pitch: float
    reach: float
    real_time: bool
    at: Point | None
    on: int | None
    room: str | None
    """None if it is the game's, or goes where its entity goes."""
    number: int
    elapsed: float = 0.0

    def __post_init__(self) -> None:
        self.name = checks.text("a sound's name", self.name)
        self.loop = checks.flag("loop", self.loop)
        self.volume = checks.number("volume", self.volume, low=0, high=1)
        self.pitch = checks.number("pitch", self.pitch, low=LOWEST_PITCH, high=HIGHEST_PITCH)
        self.reach = checks.number("reach", self.reach, low=1)
        self.real_time = checks.flag("real_time", self.real_time)
        self.at = None if self.at is None else checks.point("at", self.at)
        checks.number("a sound's place", self.elapsed, low=0)


@dataclass
class Track:
    """A piece of music."""

    name: str
    loop: bool
    level: float
    change: float
    """Of the level, each second: below 0 when it is on its way out."""
    elapsed: float = 0.0

    def __post_init__(self) -> None:
        checks.number("the music's level", self.level, low=0, high=1)
        checks.number("the music's fade", self.change)
        checks.number("the music's place", self.elapsed, low=0)


@dataclass
class PlaybackState:
    """The voices and the music, as plain data."""

    voices: list[Voice] = field(default_factory=list)
    tracks: list[Track] = field(default_factory=list)
    begun: int = 0
    """How many voices there have been."""


class Playback:
    """The engine's side of `Audio`."""

    def __init__(self, asset_store: AssetStore, rooms: Rooms) -> None:
        self.asset_store, self.rooms = asset_store, rooms
        self.now = PlaybackState()

    @property
    def table(self) -> Table:
        """The current room's."""
        return self.rooms.all[self.rooms.stack[-1]].table

    def add(self, voice: Voice) -> None:
        """Begin a voice. With too many, the oldest that does not loop makes way, or the oldest."""
        voices = self.now.voices
        if len(voices) >= MOST_VOICES:
            del voices[next((i for i, old in enumerate(voices) if not old.loop), 0)]
        voices.append(voice)
        self.now.begun += 1

    def room_of(self, entity: int) -> str | None:
        """Where an entity is, if it is alive."""
        return next((n for n, room in self.rooms.all.items() if room.table.alive(entity)), None)

    def home(self, voice: Voice) -> str | None:
        """The room in which a voice is heard; None once its entity has gone."""
        if voice.on is not None:
            return self.room_of(voice.on)
        return self.rooms.stack[-1] if voice.room is None else voice.room

    def advance(self, dt: float, real_dt: float) -> None:
        """Move everything on by a tick, and drop what is over."""
        now, stack = self.now, self.rooms.stack
        now.voices = [voice for voice in now.voices if self._lasts(voice, stack, dt, real_dt)]
        for track in now.tracks:
            track.level = min(max(track.level + track.change * real_dt, 0.0), 1.0)
        now.tracks = [
            track
            for track in now.tracks
            if (track.change >= 0 or track.level > SLACK) and self._run(track, real_dt)
        ]

    def _lasts(self, voice: Voice, stack: list[str], dt: float, real_dt: float) -> bool:
        home = self.home(voice)
        if home == stack[-1]:
            return self._run(voice, voice.pitch * (real_dt if voice.real_time else dt))
        return home in stack or (voice.loop and home is not None)  # it waits with its room

    def _run(self, what: Voice | Track, seconds: float) -> bool:
        clip = self.asset_store.sound(what.name)
        what.elapsed += seconds
        if what.loop:
            what.elapsed = clip.wrapped(what.elapsed)
        return what.loop or what.elapsed < clip.seconds - SLACK
