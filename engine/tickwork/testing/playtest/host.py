"""The workers on one machine. An executor's thread only waits for one, so it can outlive it."""

import os
import pickle
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tickwork.core.errors import Refused
from tickwork.testing.benchmark.remote import Remote
from tickwork.testing.playtest import failures
from tickwork.testing.playtest.messages import Failure, Finding, Outcome, Source, Task, length

INSIDE = "TICKWORK_PLAYTEST_WORKER"
"""An environment variable that a worker has."""
_SERVE = (
    "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN);"
    "from tickwork.testing.playtest.worker import serve; serve()"
)


class Died(Exception):
    """A worker hung or crashed."""

    def __init__(self, failure: Failure, journal: Path) -> None:
        self.failure, self.journal = failure, journal


class _Process(NamedTuple):
    remote: Remote
    journal: Path
    dump: Path


class Host:
    """Starts a process for each thread that calls, and another when one dies."""

    def __init__(self, source: Source, folder: Path | None = None) -> None:
        self._source, self._folder = source, folder
        self._scratch = tempfile.TemporaryDirectory(prefix="tickwork-", ignore_cleanup_errors=True)
        self.scratch = Path(self._scratch.name)
        self._idle: list[_Process] = []
        self._all: list[_Process] = []
        self._lock, self._closed = threading.Lock(), False

    def call(self, method: str, *arguments: object, anew: bool = False) -> Any:
        """Call a method of a `Worker`. With `anew`, of one that has played nothing."""
        with self._lock:
            if self._closed:
                raise Refused("the playtest is over")
            if anew and self._idle:
                self._idle.pop().remote.kill()
            new = anew or not self._idle
            process = self._start() if new else self._idle.pop()
        try:
            if new:
                process.remote.call("open", self._source, process.journal, process.dump)
            answer = process.remote.call(method, *arguments)
        except ChildProcessError as error:
            process.remote.kill()
            dump = process.dump.read_text(encoding="utf-8", errors="replace")
            failure = failures.died(dump, str(error), self._source.timeout)
            raise Died(failure, process.journal) from None
        self._idle.append(process)
        return answer

    def explore(self, task: Task) -> Outcome:
        """Carry out a task. If that ends its worker, the journal says how."""
        try:
            outcome: Outcome = self.call("explore", task)
        except Died as death:
            entries = []
            with death.journal.open("rb") as file, suppress(EOFError, pickle.UnpicklingError):
                while True:
                    entries.append(pickle.load(file))
            (start, short), *moves = entries or [(None, 0)]
            outcome = Outcome(finding=Finding(death.failure, start, (*moves,), short), died=True)
            outcome.ticks = length((*moves,))
        return outcome

    def close(self) -> None:
        """End every process, whatever it is doing."""
        with self._lock:
            self._closed = True
        for process in self._all:
            process.remote.kill()
        self._scratch.cleanup()

    def _start(self) -> _Process:
        own = Path(tempfile.mkdtemp(dir=self.scratch))
        environment = {"PYTHONHASHSEED": "0", "TMPDIR": os.fspath(own), INSIDE: "1"}
        environment |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        for name in "journal", "dump":
            (own / name).touch()
        remote = Remote(["-c", _SERVE], folder=self._folder, environment=environment)
        self._all.append(process := _Process(remote, own / "journal", own / "dump"))
        return process
