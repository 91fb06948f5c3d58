"""Following a game's sound from tick to tick, for a window's speakers or for a test."""

from tickwork.audio.audio import Audio
from tickwork.audio.playback import Playback
from tickwork.audio.spatial import hear
from tickwork.audio.streams import Stream, Streams
from tickwork.clock.time import Time
from tickwork.components import Preferences
from tickwork.components.graphics.viewpoint import pose
from tickwork.components.graphics.viewport import players_views
from tickwork.ecs.resources import Resources
from tickwork.render.camera import Camera


class Listener:
    """Reads the state, and never changes it."""

    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self._streams = Streams(resources[Playback].asset_store, resources[Time].real_dt)

    def silence(self) -> None:
        """Cut every stream. The next `follow` takes each sound up where the state has it."""
        self._streams.follow([])

    def follow(self) -> list[Stream]:
        """Bring the streams into line with the tick just past, and return the new ones."""
        audio, playing, camera, time = map(
            self._resources.__getitem__, (Audio, Playback, Camera, Time)
        )
        levels = self._resources[Preferences]
        ears = list(map(pose, players_views(playing.table, camera)))
        return self._streams.follow(hear(audio, levels, playing, ears, time.scale))
