"""Running tasks on a Dask cluster, whose workers are sent the game."""

import io
import os
import sys
import tempfile
import uuid
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from distributed import Client, WorkerPlugin, get_worker

from tickwork.core.errors import BadValue, Refused
from tickwork.devtools import loading
from tickwork.testing.playtest.host import Host
from tickwork.testing.playtest.messages import Outcome, Source, Survey, Task

_LARGEST = 256 << 20


class _Game(WorkerPlugin):  # type: ignore[misc]
    """The scheduler gives this to every worker, and to any that joins or is restarted."""

    def __init__(self, source: Source, files: bytes, folder: str) -> None:
        self._source, self._files, self._folder = source, files, folder

    def setup(self, worker: Any) -> None:
        self._copy = tempfile.TemporaryDirectory(dir=worker.local_directory)
        zipfile.ZipFile(io.BytesIO(self._files)).extractall(self._copy.name)
        self.host = Host(self._source, Path(self._copy.name, self._folder))

    def teardown(self, worker: Any) -> None:
        self.host.close()
        self._copy.cleanup()


def _explore(name: str, task: Task) -> Outcome:
    outcome: Outcome = get_worker().plugins[name].host.explore(task)
    return outcome


@contextmanager
def connected(
    address: str, source: Source, survey: Survey
) -> Iterator[tuple[Callable[[Task], "Future[Outcome]"], int]]:
    """A function that submits a task, and how many the cluster can run at once."""
    game, name = _packed(source, survey), f"tickwork-{uuid.uuid4().hex}"
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Refused(f"there is no Dask scheduler at {address}: {error}") from None
    with client:
        if not (threads := sum(client.nthreads().values())):
            raise Refused(f"the Dask scheduler at {address} has no workers")
        client.register_plugin(game, name=name)
        try:
            yield (
                partial(client.get_executor(pure=False, retries=2).submit, _explore, name),
                threads,
            )
        finally:
            with suppress(OSError):  # a worker, or the scheduler, has gone
                client.unregister_worker_plugin(name)


def _packed(source: Source, survey: Survey) -> _Game:
    """The game's folder and its assets, in their places relative to each other."""
    archive = io.BytesIO()
    if survey.folder is None:  # a demo is installed with the engine
        zipfile.ZipFile(archive, "w").close()
        return _Game(source._replace(paths=()), archive.getvalue(), "")
    files, size = dict[Path, None](), 0
    for path in (file for top in (survey.code, *survey.assets) for file in _files(top)):
        size += path.stat().st_size * (path not in files)
        files[path] = None
        if size > _LARGEST:
            raise BadValue(
                f"{survey.code} and the game's assets are over {_LARGEST >> 20} MiB, the most that "
                "is sent to a cluster: give the game a folder of its own"
            )
    root = os.path.commonpath([survey.folder, *files])
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
        for path in files:
            packed.write(path, path.relative_to(root))
    print(f"Sending {len(files):,} files, {size / 1e6:.1f} MB, from {survey.code}", file=sys.stderr)
    target = Path(source.target).resolve().name if loading.is_file(source.target) else source.target
    folder = survey.folder.relative_to(root).as_posix()
    return _Game(source._replace(target=target, paths=()), archive.getvalue(), folder)


def _files(top: Path) -> Iterator[Path]:
    """Less what is hidden, where secrets are kept, and virtual environments."""
    if top.is_file():
        yield top
    elif top.is_dir() and top.name != "__pycache__" and not (top / "pyvenv.cfg").exists():
        for path in sorted(top.iterdir()):
            if not path.name.startswith(".") and not top.resolve().is_relative_to(path.resolve()):
                yield from _files(path)
