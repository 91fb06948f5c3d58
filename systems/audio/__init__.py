"""Sounds and music."""

from tickwork.audio.audio import Audio, SavedAudio
from tickwork.audio.playback import Playback
from tickwork.clock.time import Time, sound_dt
from tickwork.components import Sound
from tickwork.content.asset_store import AssetStore
from tickwork.plugin.hooks import Hooks
from tickwork.plugin.protocols import GameLike, RoomLike, RoomsLike
from tickwork.plugin.rules import Rules
from tickwork.state.parts import part_of


def audio(game: GameLike) -> None:
    """The plugin for `Audio` and `Sound`."""
    rules, hooks, time = game.resource(Rules), game.resource(Hooks), game.resource(Time)
    playing = Playback(game.resource(AssetStore), game.resource(RoomsLike))
    game.add_resource(playing, Audio(playing))
    hooks.parts["Audio"] = part_of(game.resource(Audio), SavedAudio)

    def silence(room: RoomLike) -> None:
        playing.now.voices = [voice for voice in playing.now.voices if voice.room != room.name]

    def advance_audio() -> None:
        if playing.now.voices or playing.now.tracks:
            playing.advance(sound_dt(time), time.real_dt)

    hooks.removed.append(silence)
    rules.add(advance_audio)

    @rules.on_first(Sound)
    def load() -> None:
        from tickwork.systems.audio.sounds import run_sounds

        rules.add(run_sounds, needs=Sound)
