"""`playtest`: exploring a game, and then making a recording of each fault."""

import hashlib
import importlib.machinery
import math
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from tickwork.app.game import Game
from tickwork.content.folder import PathLike
from tickwork.core import checks
from tickwork.core.errors import BadType, BadValue, Refused
from tickwork.devtools import loading
from tickwork.ecs.keywords import suggesting
from tickwork.testing.playtest.exploration import Exploration
from tickwork.testing.playtest.host import INSIDE, Died, Host
from tickwork.testing.playtest.messages import Outcome, Source, Survey, Task, length
from tickwork.testing.playtest.report import Fault, Report, SlowTick
from tickwork.testing.playtest.shrinking import reproduce

_SHRINK_TICKS, _SHRINK_SECONDS = 40_000, 20
"""The most that is spent on shortening one recording. Seconds count only without a tick budget."""


@suggesting
def playtest(
    game: Callable[..., Game] | PathLike,
    *,
    seconds: float | None = None,
    ticks: int | None = None,
    seed: int = 0,
    timeout: float = 2,
    jobs: int = 1,
    cluster: str | None = None,
    out: PathLike = "playtest",
    progress: Callable[[str], object] | None = None,
) -> Report:
    """Explore a game in other processes, and return a report with its `faults`.

    - `game`: a `build` function at the top level of its module; or a demo, a file or a module.
    - `seconds`, `ticks`: it stops at the first of these; with neither, after 60 seconds.
    - `seed`: for its choices, and for `build(seed=...)`. With only `ticks`, it fixes the result.
    - `timeout`: a tick that takes more seconds than this is a fault.
    - `jobs`: how many processes play. `cluster` is instead the address of a Dask scheduler.
    - `out`: the folder for the recordings, which is made when there is one.
    - `progress`: is often called with a line that says how it is going.
    """
    if INSIDE in os.environ:
        raise Refused(
            'importing the game starts a playtest: put it under `if __name__ == "__main__":`'
        )
    if seconds is not None or ticks is None:
        seconds = checks.number("seconds", 60 if seconds is None else seconds, low=0)
    ticks = None if ticks is None else checks.whole("ticks", ticks, low=1)
    seed = checks.whole("the seed", seed, low=0, high=2**64 - 1)
    timeout = checks.number("the timeout", timeout, low=0.01, high=86_400)
    if checks.whole("jobs", jobs, low=1, high=1024) > 1 and cluster is not None:
        raise BadValue(
            "give jobs or a cluster, not both: a cluster runs a job on each of its threads"
        )
    folder = next(each for each in (Path(out), *Path(out).absolute().parents) if each.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise Refused(f"the recordings cannot be written in {out}")
    source, say = Source(*_located(game), seed, timeout), progress or (lambda line: None)
    found, interrupted, took = Exploration(seed), False, 0.0

    def show() -> None:
        nonlocal took
        took, rooms = time.monotonic() - start, found.total.rooms
        say(
            f"{survey.name}: {took:.0f} s, {found.total.ticks:,} ticks, "
            f"{len(found.archive.entries):,} discovered, {sum(rooms.values())} of {len(rooms)} "
            f"rooms, {len(found.findings)} fault{'s' * (len(found.findings) != 1)}"
        )

    with closing(Host(source)) as host:
        say("Starting the game")
        try:
            survey: Survey = host.call("survey")
        except Died as death:
            raise Refused(f"the game cannot be built: {death.failure.message}") from None
        try:
            with _workers(host, jobs, cluster, source, survey) as (submit, count):
                deadline = (start := time.monotonic()) + (math.inf if seconds is None else seconds)
                found.run(submit, count, ticks or math.inf, deadline, show)
        except KeyboardInterrupt:
            interrupted = True
    if found.error and not found.findings:
        raise Refused(f"the workers cannot play the game: {found.error}")
    faults: dict[str, Fault | None] = {}
    limit = math.inf if seconds is None else _SHRINK_SECONDS
    for effort in (_SHRINK_TICKS, 0)[interrupted:]:  # after Ctrl-C, without shrinking
        try:
            with closing(Host(source)) as host:
                for number, identity in enumerate(found.findings, 1):
                    if identity not in faults:
                        say(f"{survey.name}: recording fault {number} of {len(found.findings)}")
                        faults[identity] = _fault(
                            host, found, identity, source, survey, Path(out), effort, limit
                        )
        except KeyboardInterrupt:
            if not effort:
                raise
            interrupted = True
    total = found.total
    slowest = sorted(total.slowest.items(), key=lambda each: each[1], reverse=True)[:5]
    names = {name.lstrip("\0") for names in total.controls.values() for name in names}
    return Report(
        *(survey.name, seed, total.ticks, took, len(found.archive.entries), total.quits),
        interrupted or bool(found.error),
        [fault for fault in faults.values() if fault],
        sorted(name for name in names if name[0] != "<"),
        *_split(total.rooms),
        *_split(total.widgets),
        [SlowTick(1000 * most, *where, tick) for where, (most, tick) in slowest],
    )


def _located(game: object) -> tuple[str, str, tuple[str, ...]]:
    """How another process finds a game: its file or module, its function, and folders to search."""
    if isinstance(game, str | os.PathLike):
        target, function = loading.split(os.fspath(game))
        return target, function or "build", ()
    module = sys.modules.get(getattr(game, "__module__", ""))
    name, file = getattr(game, "__name__", ""), getattr(module, "__file__", None)
    if not (module and file and getattr(module, name, None) is game):
        raise BadType(
            "playtest takes a function that another process can import, such as a `build` at the "
            f"top level of a file, not {game!r}"
        )
    paths = tuple(os.path.abspath(each) for each in sys.path)
    package = module.__name__.partition(".")[0]  # pytest may have made the name up
    importable = package == "tickwork" or importlib.machinery.PathFinder.find_spec(package, paths)
    in_package = importable and module.__package__ and Path(file).with_name("__init__.py").exists()
    return module.__name__ if in_package else file, name, paths


@contextmanager
def _workers(
    host: Host, jobs: int, address: str | None, source: Source, survey: Survey
) -> Iterator[tuple[Callable[[Task], "Future[Outcome]"], int]]:
    if address is None:
        with ThreadPoolExecutor(jobs) as executor, closing(host):
            yield (lambda task: executor.submit(host.explore, task)), jobs
        return
    try:
        from tickwork.testing.playtest.cluster import connected
    except ImportError as error:
        raise Refused(f"a cluster needs Dask, from the `cluster` extra ({error})") from None
    host.close()
    with connected(address, source, survey) as workers:
        yield workers


def _fault(
    host: Host,
    found: Exploration,
    identity: str,
    source: Source,
    survey: Survey,
    out: Path,
    ticks: int,
    seconds: float,
) -> Fault | None:
    finding, count = found.findings[identity], found.counts[identity]
    kind, _, message, traceback = finding.failure
    if not (finding.before or finding.moves):
        return Fault(kind, message, traceback, count, ticks=0)
    if not (proof := reproduce(host, finding, host.scratch / "trial.replay", ticks, seconds)):
        # A tick that is slow only once is the machine's doing.
        unexplained = kind == "crash" and "File" not in traceback  # killed from outside
        return None if kind == "timeout" or unexplained else Fault(kind, message, traceback, count)
    finding, (_, _, message, traceback) = proof
    path = out / f"{survey.name}-{kind}-{hashlib.sha256(identity.encode()).hexdigest()[:6]}.replay"
    out.mkdir(parents=True, exist_ok=True)
    path.write_bytes((host.scratch / "trial.replay").read_bytes())
    words = [
        "tickwork",
        "replay",
        source.target + f":{source.function}" * (source.function != "build"),
        str(path),
    ]
    words += ["--seed", str(source.seed)] * survey.takes_seed
    command = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
    return Fault(
        kind, message, traceback, count, path, command, length(finding.moves), not finding.start
    )


def _split(reached: dict[str, bool]) -> tuple[list[str], list[str]]:
    names = sorted(reached)
    return [n for n in names if reached[n]], [n for n in names if not reached[n]]
