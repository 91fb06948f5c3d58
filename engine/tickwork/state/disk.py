"""The file operations of saving, which a recorder or a replay can replace."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tickwork.state import files


class Disk(NamedTuple):
    """The ways to the player's saves, for which a recorder or a replay can stand in."""

    read: Callable[[Path], bytes] = files.read
    write: Callable[[Path, files.Label, bytes, bool], None] = files.write
    remove: Callable[[Path], None] = files.remove
    scan: Callable[[Path], list[files.SaveFile]] = files.scan
    exists: Callable[[Path], bool] = files.exists
    hints: Callable[[Path], list[str]] = files.names
    """The slots' names, for the error about one that is missing."""
    recorded: bool = False
    """Whether its failures are a recording's, and so neither raise nor warn."""
