"""Time each system of a game, or compare two, without a window."""

from tickwork.cli.bench.arguments import declare
from tickwork.cli.bench.modes import execute

__all__ = ["declare", "execute"]
