"""Where a game keeps the player's data, and the temporary folder that a test gets instead."""

import atexit
import contextlib
import functools
import hashlib
import os
import re
import shutil
import sys
import tempfile
import uuid
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

from tickwork.core import atomic
from tickwork.state import files

_UNTITLED = "Tickwork"
_UNSAFE = r'[<>:"/\\|?*\x00-\x1f]'
_RESERVED = r"(?i)(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d\xb9\xb2\xb3]) *(\..*)?"
"""Windows takes these for devices, whatever the suffix."""

_command = ContextVar[str | None]("command", default=None)


class PlayerFolder:
    """One game's default folder for slots and persistent data."""

    def __init__(self, title: str) -> None:
        self._title = as_file_name(title) or _UNTITLED
        self._script = _calling_script() if self._title == _UNTITLED else None
        self._temporary: Path | None = None
        self.scripted = False
        """Whether a test's functions, rather than a player, were the last to play the game."""

    def path(self) -> Path:
        """The folder, which may not exist yet."""
        import platformdirs  # only a game with slots needs it

        if self._temporary:  # a game that a fixture shares between tests keeps its slots
            return self._temporary
        home = platformdirs.user_data_path(self._title, appauthor=False)
        inside = Path(_script_name(self._script) if self._script else "", "saves")
        if run := _command.get() or _running_test(home):
            self._temporary = _temporary_root() / _short_hash(run) / self._title / inside
            return self._temporary
        if self.scripted:
            return _temporary_root() / "scripted" / self._title / inside
        return _inherit(home / inside, home / "saves") if self._script else home / inside


@contextlib.contextmanager
def without_player() -> Iterator[None]:
    """Give the games that are played inside the block an empty temporary folder."""
    token = _command.set(uuid.uuid4().hex)
    try:
        yield
    finally:
        _command.reset(token)


def as_file_name(text: str) -> str:
    """The nearest that will do as a file's name, here and on any other system."""
    name = "".join(each if files.nameable(each) else "_" for each in text)
    name = re.sub(_UNSAFE, "_", name).strip(" .")
    return f"_{name}" if re.fullmatch(_RESERVED, name) else name


def _running_test(home: Path) -> str | None:
    """The name of the test that this code runs in, under pytest or unittest."""
    test = os.environ.get("PYTEST_CURRENT_TEST") or os.environ.get("PYTEST_VERSION")
    # A program that a test starts inherits those. If the test has also given it a temporary
    # home, that is where the test wants its data.
    if test and ("pytest" in sys.modules or not _is_temporary(home)):
        return test.rsplit(" ", 1)[0]  # without the phase, so that fixtures and test agree
    frame = sys._getframe()
    while frame.f_back:
        frame = frame.f_back
        in_runner = frame.f_globals.get("__name__") in ("unittest.case", "unittest.suite")
        if in_runner and frame.f_code.co_name == "run":
            return str(frame.f_locals["self"])
    return None


def _is_temporary(path: Path) -> bool:
    return path.resolve().is_relative_to(Path(tempfile.gettempdir()).resolve())


def _temporary_root() -> Path:
    return Path(_temporary_directory().name)


@functools.cache  # which keeps it until the process ends
def _temporary_directory() -> tempfile.TemporaryDirectory[str]:
    directory = tempfile.TemporaryDirectory(prefix="tickwork-", ignore_cleanup_errors=True)
    atexit.register(directory.cleanup)
    return directory


def _calling_script() -> str:
    """The nearest source file on the stack that is not the engine's, or else the current folder."""
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("tickwork."):
        frame = frame.f_back
    return os.path.abspath(frame.f_globals.get("__file__") or os.curdir)


def _script_name(script: str) -> str:
    if getattr(sys, "frozen", False):  # it is unpacked somewhere new at each start
        return as_file_name(f"{Path(sys.executable).stem}-{Path(script).stem}")
    path = Path(script).resolve()
    # An installed game is the same game in another environment.
    place = path.as_posix().rpartition("/site-packages/")[2]
    return f"{as_file_name(path.stem)[:40]}-{_short_hash(place)}"


def _short_hash(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:8]


def _inherit(own: Path, shared: Path) -> Path:
    """Start an untitled game with a copy of the folder in which the first release kept them all."""
    if os.path.exists(own) or not os.path.isdir(shared):
        return own
    partial = own.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        shutil.copytree(shared, partial, symlinks=True)
        atomic.replace(partial, own)
    except OSError:  # the disk is full, or another copy of the game was first
        shutil.rmtree(partial, ignore_errors=True)
    return own if os.path.exists(own) else shared
