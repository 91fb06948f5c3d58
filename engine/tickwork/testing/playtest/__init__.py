"""The play-tester, which explores a game and records its faults."""

from tickwork.testing.playtest.session import playtest

__all__ = ["playtest"]
