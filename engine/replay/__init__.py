"""Recording a play-through, and playing it again."""

from tickwork.replay.player import Player
from tickwork.replay.recorder import record

__all__ = ["Player", "record"]
