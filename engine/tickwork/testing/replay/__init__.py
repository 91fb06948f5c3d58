"""Recording a play-through, and playing it again."""

from tickwork.testing.replay.player import Player
from tickwork.testing.replay.recorder import record

__all__ = ["Player", "record"]
