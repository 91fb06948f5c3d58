"""Silencing the stderr of C libraries while SDL looks for a device."""

import contextlib
import os
from collections.abc import Iterator


@contextlib.contextmanager
def muted_stderr() -> Iterator[None]:
    """The C libraries that SDL tries in turn complain straight to file descriptor 2."""
    with contextlib.ExitStack() as undo:
        with contextlib.suppress(OSError):  # a windowed program may have no stderr
            saved = os.dup(2)
            undo.callback(os.close, saved)
            undo.callback(os.dup2, saved, 2)
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), 2)
        yield
