"""Time workloads on this checkout's engine against the engine of another revision.

    python tools/engine_against.py REV                    every workload of `bench --peers`
    python tools/engine_against.py REV move swarm         some of them
    python tools/engine_against.py REV game.py:crowd tickwork.demos.horde

Both engines run this checkout's copy of a workload or a file, in a process each, taking turns. A
module of the engine, such as a demo, is each engine's own. The other engine is kept in
build/engines/, so that Numba compiles it once.
"""

import argparse
import gc
import importlib
import json
import shutil
import statistics
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BESIDE = "assets", "components", "demos", "systems"
LENT = "testing/benchmark", "testing/peers"
"""The other engine gets these from this one. Of them it imports only what needs no private name."""
GAME_TICKS, GAME_WARM_UP = 300, 30


def lay_out(revision: str) -> Path:
    """A folder from which `import tickwork` gives a revision's engine, in either layout."""
    from tickwork.testing.benchmark import revisions

    commit = revisions.commit_of(ROOT, revision)
    package = ROOT / "build" / "engines" / commit / "tickwork"
    if not package.exists():
        package.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=package.parent) as folder:
            tree = Path(folder)
            revisions.export(ROOT, commit, tree)
            engine = tree / "engine"
            engine = engine / "tickwork" if (engine / "tickwork").is_dir() else engine
            for name in BESIDE:
                (engine / name).unlink(missing_ok=True)
                (tree / name).rename(engine / name)
            engine.rename(package)
    for name in LENT:
        shutil.copytree(
            ROOT / "engine" / "tickwork" / name,
            package / name,
            ignore=shutil.ignore_patterns("__pycache__", "__init__.py"),
            dirs_exist_ok=True,
        )
        (package / name / "__init__.py").write_bytes(b"")
    return package.parent


class Host:
    """One engine's end: builds a workload and plays it."""

    side: Any = None

    def start(self, name: str, family: str | None, draw: bool) -> None:
        from tickwork.testing.peers.race import Side

        self.close()
        gc.unfreeze()
        gc.collect()
        if family:
            race = self._workload(name, family)
            self.side = race.ours(race.count, race.renderer)
            self.side.play(race.warm_up)
        else:
            game = self._build(name)()
            self.side = Side(partial(game.step, draw=draw), partial(self._state, game))
            self.side.play(GAME_WARM_UP)
        gc.freeze()

    def amount(self, name: str, family: str) -> Any:
        return self._workload(name, family).measure(None)["ours"]

    def take_turn(self, ticks: int) -> Any:
        return self.side.take_turn(ticks)

    def state(self) -> Any:
        return self.side.state()

    def close(self) -> None:
        if self.side:
            self.side.close()
        self.side = None

    def _workload(self, name: str, family: str) -> Any:
        return next(each for each in importlib.import_module(family).WORKLOADS if each.name == name)

    def _build(self, name: str) -> Any:
        target, _, function = name.rpartition(":")
        target, function = (target, function) if target and function.isidentifier() else (name, "")
        path = Path(target)
        sys.path.insert(0, str(path.resolve().parent))
        module = importlib.import_module(path.stem if path.suffix == ".py" else target)
        return getattr(module, function or "build")

    def _state(self, game: Any) -> dict[str, Any]:
        from tickwork.testing.peers.stage import positions

        return {"positions": positions(game)}


def serve() -> int:
    from tickwork.testing.benchmark import remote

    host = Host()
    remote.serve(lambda method, *arguments: getattr(host, method)(*arguments))
    return 0


def measure(name: str, engines: tuple[Path, Path], options: argparse.Namespace) -> dict[str, Any]:
    """One row: each engine's figure, how many times faster this one is, and any difference."""
    from tickwork.testing.benchmark import turns
    from tickwork.testing.benchmark.remote import Remote
    from tickwork.testing.peers.race import Race, differences

    family, workload = workloads().get(name, (None, None))
    with ExitStack() as stack:
        # A game that saves must not find, or replace, a player's slots.
        home = stack.enter_context(TemporaryDirectory())
        plain = {"TICKWORK_NUMBA": "0"} if workload and workload.renderer == "sdl" else {}
        hosts = [
            stack.enter_context(
                Remote(
                    [__file__, "--serve"],
                    environment={"PYTHONPATH": str(engine), "XDG_DATA_HOME": f"{home}/{index}"}
                    | plain,
                )
            )
            for index, engine in enumerate(engines)
        ]
        if workload and not isinstance(workload, Race):
            old, new = (host.call("amount", name, family) for host in hosts)
            return {"name": name, "unit": "B", "old": old, "new": new, "gain": old / new}
        ticks = options.ticks or (workload.ticks if workload else GAME_TICKS)
        means: list[list[float]] = []
        longest: list[list[float]] = []
        for _ in range(options.runs):
            for host in hosts:
                host.call("start", name, family, not options.no_draw)
            sides = [partial(host.call, "take_turn") for host in hosts]
            times = turns.take_turns(sides, ticks, turn=workload.turn if workload else turns.TURN)
            means.append(list(map(statistics.fmean, times)))
            longest.append(list(map(max, times)))
        states = [host.call("state") for host in hosts]
        for host in hosts:
            host.call("close")
    old, new = zip(*means, strict=True)
    gain, low, high = turns.interval(new, old)
    return {
        "name": name,
        "unit": "ms",
        "old": turns.typical(old),
        "new": turns.typical(new),
        "worst": [statistics.median(each) for each in zip(*longest, strict=True)],
        "gain": gain,
        "low": low,
        "high": high,
        "differences": differences(states[1], states[0], workload.tolerances if workload else {}),
    }


def workloads() -> dict[str, tuple[str, Any]]:
    """Each workload by name, with the module that lists it."""
    from tickwork.testing.peers import catalogue

    modules = [each for each in vars(catalogue).values() if hasattr(each, "WORKLOADS")]
    return {each.name: (module.__name__, each) for module in modules for each in module.WORKLOADS}


def line(row: dict[str, Any]) -> str:
    """A row of the table."""
    times = "".join(f"{row[side]:>11.3f} {row['unit']:<2}" for side in ("old", "new"))
    text = f"{row['name']:<22}{times}{row['gain']:>8.2f}x"
    if "low" not in row:
        return text
    state = "; ".join(row["differences"]) or "same"
    worst = "{:6.1f} {:6.1f}".format(*row["worst"])
    return f"{text}  {row['low']:.2f} to {row['high']:.2f}  {worst}  {state}"


def main() -> int:
    sys.path.insert(0, str(ROOT / "engine"))
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("revision", metavar="REV")
    add("names", nargs="*", metavar="WORKLOAD|FILE[:FUNCTION]|MODULE")
    add("--ticks", type=int, help="default: each workload's own number")
    add("--runs", type=int, choices=range(3, 9), default=3, help="more give a narrower interval")
    add("--no-draw", action="store_true", help="for a file or a module")
    add("--json", action="store_true", help="print an object on each line")
    options = parser.parse_intermixed_args()
    from tickwork import TickworkError

    try:
        engines = lay_out(options.revision), ROOT / "engine"
    except TickworkError as error:
        parser.error(str(error))
    if not options.json:
        times = f"{'':<22}{options.revision:>14}{'now':>14}{'gain':>9}"
        print(f"{times}  95% interval    worst ticks  end state")
    status = 0
    for name in options.names or workloads():
        try:
            row = measure(name, engines, options)
        except ChildProcessError:
            print(f"{name} cannot run on both engines, for the reason above", file=sys.stderr)
            status = 1
        else:
            print(json.dumps(row) if options.json else line(row), flush=True)
    return status


if __name__ == "__main__":
    sys.exit(serve() if sys.argv[1:] == ["--serve"] else main())
