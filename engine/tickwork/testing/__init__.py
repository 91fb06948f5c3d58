"""Playing a game inside pytest, or any other test runner."""

from tickwork.testing.benchmark.comparing import compare
from tickwork.testing.benchmark.measuring import bench
from tickwork.testing.hidden_state import assert_no_hidden_state
from tickwork.testing.pictures import assert_picture
from tickwork.testing.playtest import playtest
from tickwork.testing.replay import record
from tickwork.testing.script import Script, play
from tickwork.testing.sounds import listen

__all__ = [
    "Script",
    "assert_no_hidden_state",
    "assert_picture",
    "bench",
    "compare",
    "listen",
    "play",
    "playtest",
    "record",
]
