"""Calling an object that lives in another process."""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self


class Remote:
    """A Python process that runs `serve`. What it prints goes to standard error."""

    def __init__(
        self,
        arguments: Sequence[str],
        *,
        folder: Path | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder,
            # Every side gets the same order of sets, and the same collisions in dicts.
            env={"PYTHONHASHSEED": "0", **os.environ, **(environment or {})},
        )

    def call(self, method: str, *arguments: object) -> Any:
        """Call a method of the served object. Raises ChildProcessError if the process has died."""
        assert self._process.stdin and self._process.stdout
        try:
            os.write(self._process.stdin.fileno(), pickle.dumps((method, arguments)))
            answer = pickle.load(self._process.stdout)
        except (EOFError, OSError):
            raise ChildProcessError(f"it ended with status {self._process.wait()}") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def kill(self) -> None:
        """End the process, whatever it is doing."""
        with self._process:
            self._process.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        with self._process:  # closes its input, which ends it
            if kind is not None:
                self._process.kill()


def serve(answer: Callable[..., object]) -> None:
    """Answer each `Remote.call` with `answer(method, *arguments)`, which may return an error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    with (
        open(os.dup(0), "rb") as requests,
        open(os.dup(1), "wb") as answers,
        open(os.devnull, "rb") as nothing,
    ):
        os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        while requests.peek(1):
            method, arguments = pickle.load(requests)
            pickle.dump(answer(method, *arguments), answers)
            sys.stdout.flush()
            answers.flush()
