"""Deferring Ctrl-C and termination signals until the game can quit cleanly."""

import functools
import signal
import sys
import threading
import time
from types import FrameType, TracebackType

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
"""Each system has only some of these."""
_ECHO = 0.1
"""Seconds within which a launcher passes on a signal that the game has also had directly."""


class Signalled(SystemExit):
    """Ends the program with the status that a shell gives for the signal."""


class Interrupted(KeyboardInterrupt, Signalled):
    """Ctrl-C: a program can catch it as usual, and otherwise exits with 130 and no traceback."""


class QuitSignals:
    """In its `with` block, the first signal is raised only at the end, and a second at once."""

    def __init__(self) -> None:
        self.received: int | None = None
        self._when = 0.0
        self._before: dict[int, signal._HANDLER] = {}

    def __enter__(self) -> "QuitSignals":
        if threading.current_thread() is threading.main_thread():  # no other is sent signals
            for number in (getattr(signal, name) for name in _NAMES if hasattr(signal, name)):
                # A signal that the program handles or ignores stays its own affair.
                if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                    self._before[number] = signal.signal(number, self._receive)
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: object, trace: TracebackType | None
    ) -> None:
        for number, handler in self._before.items():
            if signal.getsignal(number) == self._receive:
                signal.signal(number, handler)
        if self.received and kind is None:
            raise _ending(self.received)

    def _receive(self, number: int, frame: FrameType | None) -> None:
        if self.received is None:
            self.received, self._when = number, time.monotonic()
            return
        # PyInstaller's launcher passes on even Ctrl-C, which the terminal sends to both.
        echoes = number != signal.SIGINT or hasattr(sys, "frozen")
        if not echoes or time.monotonic() - self._when > _ECHO:
            # A plain one has a traceback, which shows where the game was stuck.
            raise KeyboardInterrupt if number == signal.SIGINT else _ending(number)


def _ending(number: int) -> Signalled:
    ending = Interrupted() if number == signal.SIGINT else Signalled()
    ending.code = 128 + number
    if isinstance(ending, Interrupted):
        _exit_quietly_if_uncaught()
    return ending


@functools.cache
def _exit_quietly_if_uncaught() -> None:
    """Newer Pythons print the traceback of a KeyboardInterrupt even if it is a SystemExit."""
    report = sys.excepthook

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, Interrupted):
            sys.exit(error.code)
        report(kind, error, trace)

    sys.excepthook = hook
