"""Time each system of a game, without a window."""

import contextlib
import gc
import json
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from types import ModuleType

from tickwork.cli.options import at_least, declare_build
from tickwork.core.errors import BadValue, Refused
from tickwork.devtools import loading, outputs, pictures
from tickwork.state.player_folder import without_player
from tickwork.testing.benchmark import baseline, comparing, machine, plotting, reporting, sweeping
from tickwork.testing.benchmark.measuring import Result, measure
from tickwork.testing.replay import Player

WARM_UP = 30
"""Ticks run before timing starts, to fill caches."""
TICKS, SWEEP_TICKS = 300, 60
ATTEMPTS = 3
"""A regression must show this many times running, since a busy machine can slow one whole run."""


def declare(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("game", nargs="?", metavar="DEMO|FILE", help="default: every demo")
    add("--ticks", type=at_least(1), metavar="N", help=f"ticks to time (default: {TICKS})")
    add("--no-draw", action="store_true", help="time the simulation alone")
    add("--json", action="store_true", help="print JSON instead of tables")
    add("--plot", type=Path, metavar="PNG", help="draw each system's share, and any sweep")
    add("--replay", type=Path, metavar="FILE", help="time a recorded play-through")
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--sweep", action="store_true", help="find the largest build(count=N) that keeps up")
    mode("--compare", type=Path, metavar="OLD.json", help="exit 1 if slower than an earlier --json")
    mode("--peers", nargs="*", metavar="NAME", help="race other libraries (default: all workloads)")
    declare_build(parser)


@without_player()
def execute(options: Namespace) -> int:
    """Carry out the command."""
    if options.peers is not None:
        return _race(options)
    if options.game is None and (options.sweep or options.plot):
        option = "--sweep" if options.sweep else "--plot PNG"
        raise BadValue(f"{option} needs one game, as in `tickwork bench swarm {option}`")
    if options.replay and (options.game is None or options.sweep):
        raise BadValue("--replay needs the game that was recorded, and cannot be used with --sweep")
    options.replay = options.replay and options.replay.absolute()  # the game may change folder
    options.plot = options.plot and outputs.checked("--plot", options.plot)
    old = options.compare and baseline.read(options.compare)
    with contextlib.redirect_stdout(sys.stderr):  # what the game prints is no part of the report
        module = None if options.game is None else loading.load_any(options.game)
    if module and options.sweep:
        return _sweep(module, options)
    if old:
        return _compare(module, old, options)
    ticks = options.ticks or (sys.maxsize if options.replay else TICKS)
    games = [module] if module else loading.demo_names()
    results = [_measure(game, ticks, options) for game in games]
    if not options.json:
        for result in results:
            reporting.show_result(result)
    _finish(options, results=results)
    _plot(results[0], options)
    return 0


def _race(options: Namespace) -> int:
    from tickwork.testing import peers  # no other command should pay for importing it

    if options.game is not None:
        raise BadValue(f"--peers runs its own workloads, named after it, and not {options.game!r}")
    for name in ("no_draw", "plot", "replay", "seed", "renderer"):
        if (value := getattr(options, name)) is not None and value is not False:
            raise BadValue(f"--peers cannot be used with --{name.replace('_', '-')}")
    return peers.run(options.peers, as_json=options.json, ticks=options.ticks)


def _sweep(module: ModuleType, options: Namespace) -> int:
    ticks = options.ticks or SWEEP_TICKS
    found = sweeping.sweep(loading.name_of(module), lambda n: _here(module, ticks, options, n))
    if not options.json:
        reporting.show_sweep(found)
    _finish(options, sweep=found)
    if options.plot:
        pictures.save(plotting.plot_sweep(found, machine.describe()), options.plot)
    return 0


def _compare(module: ModuleType | None, old: baseline.Baseline, options: Namespace) -> int:
    results, comparisons = [], []
    for before in _earlier(module, old, options):
        for _ in range(ATTEMPTS):
            result = _measure(module or before["game"], before["ticks"], options)
            if result["ticks"] != before["ticks"]:
                raise Refused(f"{result['game']} quit sooner than it did in {options.compare}")
            comparison = comparing.compare(before, result)
            if not comparison["regressed"]:
                break
        comparison["notes"] += comparing.machine_notes(old["machine"], machine.describe())
        results.append(result)
        comparisons.append(comparison)
        if not options.json:
            reporting.show_comparison(comparison)
    _finish(options, results=results, comparisons=comparisons)
    _plot(results[0], options)
    return int(any(each["regressed"] for each in comparisons))


def _earlier(module: ModuleType | None, old: baseline.Baseline, options: Namespace) -> list[Result]:
    """The old results that this command would measure again."""
    names = [loading.name_of(module)] if module else loading.demo_names()
    chosen = [each for each in old["results"] if each["game"] in names]
    prefix = f"--compare: {options.compare} measured"
    if not chosen:
        games = ", ".join(each["game"] for each in old["results"])
        wanted = names[0] if module else "a demo; name the game to measure"
        raise BadValue(f"{prefix} {games}, not {wanted}")
    for each in chosen:
        if (each["renderer"] is None) != options.no_draw:
            raise BadValue(
                f"{prefix} {'without' if options.no_draw else 'with'} --no-draw; do the same"
            )
        if options.ticks not in (None, each["ticks"]):
            raise BadValue(f"{prefix} {each['ticks']} ticks; leave out --ticks to do the same")
    return chosen


def _finish(options: Namespace, **report: object) -> None:
    if options.json:
        print(json.dumps({"machine": machine.describe(), **report}, indent=2))
    else:
        reporting.show_machine(machine.describe())


def _plot(result: Result, options: Namespace) -> None:
    if options.plot:
        pictures.save(plotting.plot_result(result, machine.describe()), options.plot)


def _measure(game: ModuleType | str, ticks: int, options: Namespace) -> Result:
    return _apart(game, ticks, options) if isinstance(game, str) else _here(game, ticks, options)


@without_player()
def _here(module: ModuleType, ticks: int, options: Namespace, count: int | None = None) -> Result:
    name, draw = loading.name_of(module), not options.no_draw
    label = name if count is None else f"{name} at count={count:,}"
    gc.collect()  # or the last game would be freed on this one's clock
    with contextlib.redirect_stdout(sys.stderr):
        game = loading.build(module, seed=options.seed, count=count, renderer=options.renderer)
        outputs.spare_assets(game, options.plot)
        player = options.replay and Player(game, options.replay, verify=False)  # checks take time
        if player and (ticks := min(ticks, player.left - WARM_UP)) < 1:
            raise BadValue(f"--replay: {options.replay} ends within {WARM_UP} ticks of warm-up")
    with (
        reporting.progress(label, WARM_UP + ticks) as advance,
        contextlib.redirect_stdout(sys.stderr),
    ):
        result = measure(game, name, ticks=ticks, warm_up=WARM_UP, draw=draw, advance=advance)
        if player:
            player.compare()
            if player.difference:
                print(f"Note: this is not the recorded play-through: {player.difference}.")
    outputs.spare_assets(game, options.plot)  # and those that it loaded in play
    if not result["ticks"]:
        raise Refused(f"{label} quit during the {WARM_UP} ticks of warm-up, so nothing was timed")
    return result


def _apart(demo: str, ticks: int, options: Namespace) -> Result:
    """Measure in a new process, so that no game's memory or garbage counts against the next."""
    command = [sys.executable, "-P", "-m", "tickwork", "bench", demo, "--json", f"--ticks={ticks}"]
    command += ["--no-draw"] * options.no_draw
    for name in ("seed", "renderer"):
        if (value := getattr(options, name)) is not None:
            command.append(f"--{name}={value}")
    child = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if child.returncode:
        raise SystemExit(child.returncode)  # it has said why
    result: Result = json.loads(child.stdout)["results"][0]
    return result
