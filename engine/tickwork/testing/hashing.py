"""Python orders a set of text by a hash seed, which is random in each process unless it is given.

Nothing can change that seed once Python has started, so a command that records or replays starts
again with the right one, and a test is told when a set's order is what differs.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Iterable
from enum import Enum
from pathlib import Path
from typing import Any

from tickwork.state.loaded import Loaded
from tickwork.state.sharing import within

VARIABLE = "PYTHONHASHSEED"
ADVICE = "loop over sorted(...) of a set wherever its order affects play"

_GIVEN = "" if sys.flags.ignore_environment else os.environ.get(VARIABLE, "")
"""Read before any game is loaded, since some set it in the belief that it then has an effect."""


def hash_seed() -> int | None:
    """This process's, or None if it is random."""
    if not sys.flags.hash_randomization:
        return 0
    return int(_GIVEN) or None if _GIVEN.isdecimal() else None  # -R overrules a 0


def fingerprint() -> int:
    """The same in two processes only if they hash alike."""
    return hash("tickwork")


def restart_with(seed: int) -> None:
    """Run this very command again in place of this process, unless it has that seed already."""
    if seed == hash_seed() or str(seed) == _GIVEN or sys.flags.ignore_environment:
        return
    if not _is_the_program():
        return
    command, environment = [sys.executable, *sys.orig_argv[1:]], {**os.environ, VARIABLE: str(seed)}
    if sys.platform != "win32":
        os.execve(sys.executable, command, environment)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the child too
    sys.exit(subprocess.call(command, env=environment))


def _is_the_program() -> bool:
    """Whether Python was started for `tickwork`. Another program would do its own work twice."""
    if getattr(sys, "frozen", False) or len(sys.orig_argv) <= len(sys.argv):
        return False
    program, *arguments = sys.orig_argv[-len(sys.argv) :]
    names = "tickwork", "-mtickwork", "tickwork-script"
    return Path(program).stem.lower() in names and arguments == sys.argv[1:]


def text_sets(loaded: Loaded) -> list[Any]:
    """The sets in a state whose order depends on the seed."""
    values = loaded.resources + [each for room in loaded.rooms.values() for each in room.values()]
    sets = (each for each in within(values) if type(each) in (set, frozenset) and len(each) > 1)
    return [each for each in sets if _has_text(each)]


def _has_text(members: Iterable[Any]) -> bool:
    found = (each for each in within(members) if not isinstance(each, int))
    return any(isinstance(each, str | bytes | Enum) for each in found)


def reorder(members: set[Any]) -> None:
    """Give a set another order, as another seed would: that of a larger hash table."""
    before = list(members)
    for size in (len(before) << doublings for doublings in range(1, 9)):
        members.clear()
        members.update(range(size))
        for filler in range(size):
            members.discard(filler)
        members.update(reversed(before))
        if list(members) != before:
            return
